//! A writer's reply, taken apart into the units that are checked.

use super::{MAX_SENTENCE_BYTES, REMARK_BYTES, section_id};
use crate::citation_check::Offer;
use crate::llm::exhibits::clipped;
use inquest_core::record::*;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::HashSet;

/// The most sentences, and the most items and cells, that one section may offer.
const MAX_SENTENCES: usize = 40;
const MAX_ENTRIES: usize = 80;

/// Nearly flat, so that a reply that is cut off keeps what is whole.
#[derive(Deserialize, JsonSchema)]
pub struct Text {
    sentences: Vec<Said>,
    lists: Vec<List>,
    tables: Vec<Grid>,
}

#[derive(Deserialize, JsonSchema)]
struct Said {
    section: String,
    new_paragraph: bool,
    kind: SentenceKind,
    text: String,
    claims: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct List {
    section: String,
    title: String,
    items: Vec<Entry>,
}

#[derive(Deserialize, JsonSchema)]
struct Entry {
    text: String,
    claims: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Grid {
    section: String,
    title: String,
    rows_are: String,
    cells: Vec<Cell>,
}

#[derive(Deserialize, JsonSchema)]
struct Cell {
    row: String,
    column: String,
    text: String,
    claims: Vec<String>,
}

/// A sentence, an item or a cell.
#[derive(Clone)]
pub struct Unit {
    /// The answer is in no section.
    pub section: Option<usize>,
    pub slot: Slot,
    pub offer: Offer,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Sentence { opens_paragraph: bool },
    Item { list: String },
    Cell { table: String, corner: String, row: String, column: String },
}

impl Text {
    /// What names none of the `sections` that were assigned goes to the first of them.
    pub fn units(self, sections: &[Option<usize>]) -> Vec<Unit> {
        let unit = |section: &str, slot, kind, text: &str, cites| {
            let named = sections.iter().find(|it| section_id(**it) == section.trim());
            let offer = Offer { kind, text: clipped(text, MAX_SENTENCE_BYTES), cites };
            Unit { section: named.or(sections.first()).copied().flatten(), slot, offer }
        };
        let label = |text: &str| clipped(text, REMARK_BYTES);
        let mut units = Vec::new();
        for (at, it) in self.sentences.into_iter().enumerate() {
            let slot = Slot::Sentence { opens_paragraph: it.new_paragraph || at == 0 };
            units.push(unit(&it.section, slot, it.kind, &it.text, it.claims));
        }
        for List { section, title, items } in self.lists {
            for Entry { text, claims } in items {
                let slot = Slot::Item { list: label(&title) };
                units.push(unit(&section, slot, SentenceKind::Fact, &text, claims));
            }
        }
        for Grid { section, title, rows_are, cells } in self.tables {
            for Cell { row, column, text, claims } in cells {
                let [table, corner, row, column] =
                    [&title, &rows_are, &row, &column].map(|it| label(it));
                let slot = Slot::Cell { table, corner, row, column };
                units.push(unit(&section, slot, SentenceKind::Fact, &text, claims));
            }
        }
        bounded(units)
    }
}

/// Without blanks and repeats, and with no more than a section may have.
fn bounded(units: Vec<Unit>) -> Vec<Unit> {
    let is_sentence = |it: &Unit| matches!(it.slot, Slot::Sentence { .. });
    let (mut kept, mut seen) = (Vec::<Unit>::new(), HashSet::new());
    for unit in units.into_iter().filter(|it| it.offer.text.contains(char::is_alphanumeric)) {
        let is_like =
            |it: &&Unit| it.section == unit.section && is_sentence(it) == is_sentence(&unit);
        let most = if is_sentence(&unit) { MAX_SENTENCES } else { MAX_ENTRIES };
        let place = (!is_sentence(&unit)).then(|| unit.slot.clone());
        let Offer { text, cites, .. } = unit.offer.clone();
        if kept.iter().filter(is_like).count() < most
            && seen.insert((unit.section, place, text, cites))
        {
            kept.push(unit);
        }
    }
    kept
}

impl Unit {
    /// Its words with those of its headers, as a log shows it.
    pub fn in_full(&self) -> String {
        let text = &self.offer.text;
        match &self.slot {
            Slot::Item { list } if !list.is_empty() => format!("{list}: {text}"),
            Slot::Cell { row, column, .. } => format!("{row} — {column}: {text}"),
            _ => text.clone(),
        }
    }
}
