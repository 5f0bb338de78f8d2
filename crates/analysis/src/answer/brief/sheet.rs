//! Collects a brief's tables, findings and gaps, with a claim behind each entry.

use inquest_core::record::*;

/// A span of one of the reports, by that report's index.
pub type Spot = (usize, Span);

/// Gives a spot's claim under a theme, unless it may not be quoted.
pub type Admit<'a> = &'a mut dyn FnMut(Theme, Spot) -> Option<ClaimId>;

pub struct Sheet<'a> {
    pub tables: Vec<(Theme, Table)>,
    pub digest: Digest,
    /// That of the least sure figure in the findings.
    pub confidence: f64,
    admit: Admit<'a>,
}

/// How sure it is that a quote from the right section says what a finding takes it to.
const QUOTED: f64 = 0.9;

impl<'a> Sheet<'a> {
    pub(super) fn new(admit: Admit<'a>) -> Self {
        Self { tables: Vec::new(), digest: Digest::default(), confidence: QUOTED, admit }
    }

    /// All of them, or none.
    fn claims(&mut self, theme: Theme, spots: &[Spot]) -> Vec<ClaimId> {
        let all: Option<Vec<_>> = spots.iter().map(|spot| (self.admit)(theme, *spot)).collect();
        let mut all = all.unwrap_or_default();
        all.dedup();
        all
    }

    /// A cell that shows a value.
    pub(super) fn value(&mut self, theme: Theme, text: &str, spots: &[Spot]) -> Vec<CellItem> {
        let item = |claim| CellItem::new(claim, Some(text.into()));
        self.claims(theme, spots).into_iter().map(item).collect()
    }

    pub(super) fn quotes(&mut self, theme: Theme, spots: &[Spot]) -> Vec<CellItem> {
        let claims = spots.iter().filter_map(|spot| (self.admit)(theme, *spot));
        claims.map(|claim| CellItem::new(claim, None)).collect()
    }

    pub(super) fn finding(&mut self, theme: Theme, text: String, spots: &[Spot]) {
        let claims = self.claims(theme, spots);
        if !claims.is_empty() {
            self.digest.findings.push(Item { text, claims, ..Item::default() });
        }
    }

    /// Adds what is left of a table without its empty rows and columns.
    pub(super) fn table(&mut self, theme: Theme, mut table: Table) {
        table.prune();
        self.tables.extend((!table.rows.is_empty()).then_some((theme, table)));
    }

    pub(super) fn lacks(&mut self, text: String) {
        self.digest.missing.push(text);
    }
}

/// "A, B and C"
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref));
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn quotes(
    title: &str,
    columns: impl IntoIterator<Item = impl ToString>,
    rows: Vec<Row>,
) -> Table {
    Table { layout: Layout::Quotes, ..Table::new(title, columns, rows) }
}
