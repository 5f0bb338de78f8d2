//! What a language model wrote for a report, as far as it passed the citation check.

use super::{ClaimId, Sentence, SentenceKind, is_default};
use serde::{Deserialize, Serialize};

/// It belongs to the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub answer: Vec<Sentence>,
    /// The lists and tables that follow the answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: Vec<TextBlock>,
    pub sections: Vec<Section>,
    /// The findings behind refused sentences of the answer that may not stand in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set_apart: Vec<ClaimId>,
    /// Whether the entailment model read each sentence.
    pub entailed: bool,
    /// How many refused sentences gave way to their quotes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaced: usize,
    pub left_out: usize,
    /// Why some or all of it is missing.
    pub trouble: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub heading: String,
    /// Format 1 has only paragraphs.
    #[serde(rename = "paragraphs")]
    pub blocks: Vec<TextBlock>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TextBlock {
    Paragraph(Vec<Sentence>),
    List { title: String, items: Vec<Sentence> },
    Table(WrittenTable),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WrittenTable {
    pub title: String,
    /// The heading over the rows' names.
    pub corner: String,
    pub cells: Vec<WrittenCell>,
    /// Whether its cells go into the brief's table of the same title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fills: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WrittenCell {
    pub row: String,
    pub column: String,
    #[serde(flatten)]
    pub value: Sentence,
}

impl Prose {
    /// All that follows the answer's sentences.
    pub fn blocks(&self) -> impl Iterator<Item = &TextBlock> {
        self.details.iter().chain(self.sections.iter().flat_map(|section| &section.blocks))
    }

    /// Items and cells are among them.
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.answer.iter().chain(self.blocks().flat_map(TextBlock::sentences))
    }

    /// Whether any words are the model's own.
    pub fn is_written(&self) -> bool {
        self.sentences().any(|it| it.kind != SentenceKind::Quote)
    }
}

impl TextBlock {
    pub fn sentences(&self) -> Vec<&Sentence> {
        match self {
            Self::Paragraph(items) | Self::List { items, .. } => items.iter().collect(),
            Self::Table(table) => table.cells.iter().map(|cell| &cell.value).collect(),
        }
    }
}

impl WrittenTable {
    /// The names of its rows or of its columns, in the order in which they were first used.
    pub fn names(&self, of: fn(&WrittenCell) -> &String) -> Vec<&String> {
        let mut seen = std::collections::HashSet::new();
        self.cells.iter().map(of).filter(|name| seen.insert(*name)).collect()
    }
}
