//! `policies/knowledge/columns.toml`, and the columns that a study's record fills.

use inquest_core::record::{Design, GridCell, GridRequest, Meta};
use inquest_document::words;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The file says what each field is for.
#[derive(Deserialize)]
pub struct Columns {
    pub counted: String,
    pub people: String,
    pub places: String,
    pub row: String,
    pub questions: BTreeMap<String, String>,
    record: BTreeMap<StudyColumn, String>,
    pub topic: TopicWords,
}

#[derive(Deserialize)]
pub struct TopicWords {
    pub studies: String,
    pub generic: String,
    pub designs: Vec<(String, Vec<Design>)>,
}

pub static COLUMNS: LazyLock<Columns> = LazyLock::new(|| {
    toml::from_str(include_str!("../../columns.toml")).expect("the built-in words are valid")
});

static NAMES: LazyLock<BTreeMap<Vec<String>, StudyColumn>> = LazyLock::new(|| {
    let lists = COLUMNS.record.iter();
    lists.flat_map(|(&column, list)| list.split(',').map(move |it| (key(it), column))).collect()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StudyColumn {
    Design,
    Participants,
    Population,
    Intervention,
    Comparator,
    Outcome,
    Effect,
}

impl StudyColumn {
    pub fn named(column: &str) -> Option<Self> {
        NAMES.get(&key(column)).copied()
    }

    /// Set if the cell's row is a source that may be a study, as no filing is.
    pub fn of(grid: &GridRequest, cell: &GridCell, source: &Meta) -> Option<Self> {
        cell.source.as_ref().filter(|_| source.filing.is_none())?;
        Self::named(grid.columns.get(cell.column)?)
    }

    /// The question of a cell that the record answers.
    pub fn question(self) -> String {
        super::question::question(&self.name(), None)
    }

    pub(super) fn is_question(text: &str) -> bool {
        COLUMNS.record.keys().any(|it| it.question() == text)
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// In lower case and the singular. Stems would confuse "effect" with "effectiveness".
fn key(name: &str) -> Vec<String> {
    let words = words::spans(name).map(|it| it.of(name).to_lowercase());
    let words = words.skip_while(|it| words::listed("the its their", it));
    words
        .map(|it| it.strip_suffix('s').unwrap_or(&it).to_owned())
        .filter(|it| !it.is_empty())
        .collect()
}
