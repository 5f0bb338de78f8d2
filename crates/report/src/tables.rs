//! Shows the recorded tables of a brief.

use super::blocks::{Block, Line};
use super::composer::Composer;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::structure::SectionRole;
use std::collections::HashSet;

pub const EMPTY: &str = "–";

impl<'a> Composer<'a> {
    pub fn brief_table(&mut self, table: &Table) {
        if table.rows.iter().flat_map(|row| &row.cells).all(Vec::is_empty) {
            return;
        }
        self.heading(3, &table.title);
        // Once a model has worded its entries, a table of quotes fits in cells.
        let items = || table.rows.iter().flat_map(|row| row.cells.iter().flatten());
        let is_worded = items().any(|it| it.is_written);
        match table.layout {
            Layout::Quotes if !is_worded => {
                table.rows.iter().for_each(|row| self.quote_list(table, row))
            }
            _ => {
                let mut rows = Vec::new();
                for Row { name, cells } in &table.rows {
                    let cells = cells.iter().map(|items| self.cell(items));
                    rows.push([Line::new().text(name)].into_iter().chain(cells).collect());
                }
                self.blocks.push(Block::Table(table.columns.clone(), rows));
            }
        }
        let note = Line::new().text(table.note.clone().unwrap_or_default());
        let places = if table.layout == Layout::Opening { self.places(table) } else { Line::new() };
        self.paragraph(note.then(places));
    }

    /// Where in their sources a table's figures stand, for a reader who checks them.
    fn places(&mut self, table: &Table) -> Line {
        let items = table.rows.iter().flat_map(|row| row.cells.iter().flatten());
        let (mut line, mut seen) = (Line::new(), HashSet::new());
        for claim in self.claims(items.map(|it| &it.claim)) {
            let Some(place) = place(self.state, claim, "") else { continue };
            if seen.insert((&claim.source, place.clone())) {
                let joint = if seen.len() == 1 { " Read from: " } else { "; " };
                line = line.text(format!("{joint}{place} ")).with(self.cite_claim(claim));
            }
        }
        line.text(if seen.is_empty() { "" } else { "." })
    }

    fn quote_list(&mut self, table: &Table, row: &Row) {
        if table.rows.len() > 1 && !row.name.is_empty() {
            self.paragraph(Line::new().strong(&row.name));
        }
        let mut lines = Vec::new();
        for (items, column) in row.cells.iter().zip(table.columns.iter().skip(1)) {
            for claim in self.claims(items.iter().map(|it| &it.claim)) {
                // An annual report's age is told once, on the first page.
                if !is_filed(self.state, claim) {
                    lines.push(self.marked_quote(claim));
                    continue;
                }
                let who = if column.is_empty() { String::new() } else { format!("{column}: ") };
                let place = place(self.state, claim, &row.name)
                    .map(|it| format!(" ({it})"))
                    .unwrap_or_default();
                let quote = one_line(claim.quote.trim_start_matches(['•', ' ']));
                let line = Line::new().text(format!("{who}“{quote}”{place} "));
                lines.push(line.with(self.cite_claim(claim)));
            }
        }
        self.bullets(lines);
    }

    pub fn cell(&mut self, items: &[CellItem]) -> Line {
        let mut line = Line::new().text(if items.is_empty() { EMPTY } else { "" });
        for (at, item) in items.iter().enumerate() {
            let Some(claim) = self.state.claim(item.claim) else { continue };
            let is_same = |other: &&CellItem| other.value == item.value;
            line = match &item.value {
                None => line.text(" ").then(self.marked_quote(claim)),
                Some(_) if items[..at].iter().any(|it| is_same(&it)) => line,
                Some(value) => {
                    let claims = Vec::from_iter(items.iter().filter(is_same).map(|it| it.claim));
                    let joint = if item.is_written { " " } else { "; " };
                    let marks =
                        if item.is_written { marks(self.state, claim) } else { String::new() };
                    let line = line.text(if at == 0 { "" } else { joint }).text(value).text(marks);
                    line.then(self.cites(&claims))
                }
            };
        }
        line
    }

    /// A quote in full wherever it stands, with what counts against it.
    pub fn marked_quote(&mut self, claim: &'a Claim) -> Line {
        let marks = marks(self.state, claim);
        Line::new().text(format!("“{}”{marks} ", claim.quote)).with(self.cite_claim(claim))
    }
}

fn marks(state: &State, claim: &Claim) -> String {
    let mut checks = state.fact_check.checks.iter().filter(|it| it.claims.contains(&claim.id));
    let marks = [
        (checks.any(|it| it.verdict == Confirmation::Conflicting), " (disputed)"),
        (claim.stance == Stance::Contradiction, " (against)"),
        (state.stale.contains_key(&claim.source), " (stale)"),
    ];
    marks.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// Whether a claim is of a form that a company filed.
pub fn is_filed(state: &State, claim: &Claim) -> bool {
    let filing = state.sources.get(&claim.source).and_then(|it| it.meta.filing.as_ref());
    filing.is_some_and(|it| it.is_form())
}

/// A claim's section and page. The section is left out if it is the one that is `shown` already.
fn place(state: &State, claim: &Claim, shown: &str) -> Option<String> {
    let place = &claim.place;
    let own =
        state.sources.get(&claim.source).and_then(|it| it.structure.section_at(claim.span.start));
    // One risk's heading may have been taken for that of the risks after it.
    let is_risk = own.is_some_and(|it| it.role == SectionRole::RiskFactors);
    let section = if is_risk { Some("Risk factors".into()) } else { place.section_name() };
    let section = section.filter(|_| place.section.iter().all(|it| it != shown));
    section.into_iter().chain(place.page_name()).reduce(|a, b| format!("{a}, {b}"))
}
