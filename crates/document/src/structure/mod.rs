//! A document's sections, tables and tagged facts, as ranges of its text. These types are stored
//! in the ledger.

mod fact;
pub mod outline;
mod section;
mod table;

pub use fact::{Fact, ReportingPeriod};
pub use section::{Section, SectionRole};
pub use table::{Cell, CellValue, Column, Row, Table};

use crate::Span;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

/// Each list is in the order of the text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Structure {
    #[serde(skip_serializing_if = "is_default")]
    pub sections: Vec<Section>,
    #[serde(skip_serializing_if = "is_default")]
    pub tables: Vec<Table>,
    #[serde(skip_serializing_if = "is_default")]
    pub facts: Vec<Fact>,
    /// The openings of paragraphs, or whole ones, that are bold or italic and yet no headings.
    #[serde(skip_serializing_if = "is_default")]
    pub lead_ins: Vec<Span>,
    /// The pages whose text was recognised from an image.
    #[serde(skip_serializing_if = "is_default")]
    pub ocr_pages: Vec<u32>,
}

impl Structure {
    pub fn section_at(&self, at: usize) -> Option<&Section> {
        containing(&self.sections, at, |section| section.span)
    }

    pub fn row_at(&self, at: usize) -> Option<(&Table, &Row)> {
        let table = containing(&self.tables, at, |table| table.span)?;
        Some((table, containing(&table.rows, at, |row| row.span)?))
    }

    /// Every range, for moving or checking them all.
    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let sections = self.sections.iter_mut().map(|section| &mut section.span);
        let facts = self.facts.iter_mut().map(|fact| &mut fact.span);
        let tables = self.tables.iter_mut().flat_map(Table::spans_mut);
        sections.chain(tables).chain(facts).chain(&mut self.lead_ins)
    }
}

fn containing<T>(items: &[T], at: usize, span: impl Fn(&T) -> Span) -> Option<&T> {
    let next = items.partition_point(|item| span(item).end <= at);
    items.get(next).filter(|item| span(item).contains(at))
}
