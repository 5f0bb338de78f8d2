//! Shows the recorded tables of a brief.

use super::blocks::{Block, Line};
use super::composer::Composer;
use inquest_core::record::*;

const NO_EVIDENCE: &str = "no evidence";

impl<'a> Composer<'a> {
    pub fn brief_table(&mut self, table: &Table) {
        // A competitor's name is a finding, though its cells are empty. A framework's rows are not.
        let has_items = table.rows.iter().flat_map(|row| &row.cells).any(|it| !it.is_empty());
        if table.rows.is_empty() || table.columns.len() <= 2 && !has_items {
            return self.paragraph(
                Line::new().strong(format!("{}:", table.title)).text(format!(" {NO_EVIDENCE}.")),
            );
        }
        self.heading(3, &table.title);
        let mut rows = Vec::new();
        for Row { name, cells } in &table.rows {
            let cells = cells.iter().map(|items| self.cell(items));
            rows.push([Line::new().text(name)].into_iter().chain(cells).collect());
        }
        self.blocks.push(Block::Table(table.columns.clone(), rows));
    }

    pub fn cell(&mut self, items: &[CellItem]) -> Line {
        let mut line = Line::new().text(if items.is_empty() { NO_EVIDENCE } else { "" });
        for (at, item) in items.iter().enumerate() {
            let Some(claim) = self.state.claim(item.claim) else { continue };
            let is_same = |other: &&CellItem| other.value == item.value;
            line = match &item.value {
                None => line.text(" ").then(self.marked_quote(claim)),
                Some(_) if items[..at].iter().any(|it| is_same(&it)) => line,
                Some(value) => {
                    let claims = Vec::from_iter(items.iter().filter(is_same).map(|it| it.claim));
                    line.text(if at == 0 { "" } else { "; " }).text(value).then(self.cites(&claims))
                }
            };
        }
        line
    }

    /// A quote in full wherever it stands, with what counts against it.
    pub fn marked_quote(&mut self, claim: &'a Claim) -> Line {
        let state = self.state;
        let mut checks = state.fact_check.checks.iter().filter(|it| it.claims.contains(&claim.id));
        let marks = [
            (checks.any(|it| it.verdict == Confirmation::Conflicting), " (disputed)"),
            (claim.stance == Stance::Contradiction, " (against)"),
            (state.stale.contains_key(&claim.source), " (stale)"),
        ];
        let marks = String::from_iter(marks.into_iter().filter(|it| it.0).map(|it| it.1));
        Line::new().text(format!("“{}”{marks} ", claim.quote)).with(self.cite_claim(claim))
    }
}
