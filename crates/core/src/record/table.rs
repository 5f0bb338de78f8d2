//! The tables of a market brief.

use super::{ClaimId, Item, SubId, is_default};
use serde::{Deserialize, Serialize};

/// The market, company and theme that a part of a brief is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MarketScope {
    /// Without the word "market": `heat pump dryer`.
    pub market: String,
    /// The company that the brief is written for.
    pub company: Option<String>,
    pub theme: Option<Theme>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Size,
    Competitors,
    Buyers,
    Trends,
    Risks,
    Strategy,
}

/// The heading of a brief's last section, and how many recommendations it holds.
pub const CLOSING: &str = "Strategic implications";
pub const RECOMMENDATIONS: usize = 3;

/// The tables for the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub tables: Vec<Table>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub digest: Digest,
}

/// What a brief's tables come to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Digest {
    /// Its first lines.
    pub findings: Vec<Item>,
    /// What was left out for want of evidence, as sentences.
    pub missing: Vec<String>,
    /// Those of the sentences that name rows, columns or tables, which a model may yet fill.
    #[serde(skip_serializing_if = "is_default")]
    pub blanks: Vec<Blank>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blank {
    /// Empty if the labels are those of whole tables.
    pub table: String,
    pub labels: Vec<String>,
    /// How `missing` says it.
    pub line: String,
}

impl Blank {
    pub fn new(table: &str, labels: Vec<String>) -> Self {
        let line = match table {
            "" => format!("Tables with no evidence: {}.", labels.join("; ")),
            _ => format!("{table}, nothing found for: {}.", labels.join("; ")),
        };
        Self { table: table.into(), labels, line }
    }
}

impl Digest {
    pub fn add_blank(&mut self, blank: Blank) {
        if !blank.labels.is_empty() {
            self.missing.push(blank.line.clone());
            self.blanks.push(blank);
        }
    }

    /// Stops saying that a table lacks this row or column.
    pub fn mark_found(&mut self, table: &str, label: &str) {
        let is_label = |it: &String| it.eq_ignore_ascii_case(label);
        let has_it = |it: &Blank| it.table == table && it.labels.iter().any(is_label);
        let Some(at) = self.blanks.iter().position(has_it) else { return };
        let Blank { mut labels, line, .. } = self.blanks.remove(at);
        labels.retain(|it| !is_label(it));
        self.missing.retain(|it| *it != line);
        self.add_blank(Blank::new(table, labels));
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// The part of the request that it belongs under.
    pub subquestion: Option<SubId>,
    /// The first is the heading over the rows' names.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
    /// What a reader must know to use it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Columns,
    /// The same, on the first page.
    Opening,
    /// Each row as a list, since its quotes are too long for cells.
    Quotes,
}

impl Table {
    pub fn new(
        title: &str,
        columns: impl IntoIterator<Item = impl ToString>,
        rows: Vec<Row>,
    ) -> Self {
        let columns = columns.into_iter().map(|it| it.to_string()).collect();
        Self {
            title: title.into(),
            subquestion: None,
            columns,
            rows,
            layout: Layout::Columns,
            note: None,
        }
    }

    /// Removes the rows and the columns that have no evidence, and returns their names.
    pub fn prune(&mut self) -> (Vec<String>, Vec<String>) {
        let empty = self.rows.extract_if(.., |row| row.cells.iter().all(Vec::is_empty));
        let (rows, mut columns) = (empty.map(|row| row.name).collect(), Vec::new());
        for at in (1..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.cells[at - 1].is_empty()) {
                columns.insert(0, self.columns.remove(at));
                self.rows.iter_mut().for_each(|row| _ = row.cells.remove(at - 1));
            }
        }
        (rows, columns)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    /// An empty cell has no evidence.
    pub cells: Vec<Vec<CellItem>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellItem {
    pub claim: ClaimId,
    /// A figure from the claim with its period; without one, the quote is shown.
    pub value: Option<String>,
    /// Whether the value is a language model's checked words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_written: bool,
}

impl CellItem {
    pub fn new(claim: ClaimId, value: Option<String>) -> Self {
        Self { claim, value, is_written: false }
    }
}
