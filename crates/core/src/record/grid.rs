//! What a grid was asked for, which of its cells a subquestion is, and people's checks of them.

use super::{Answer, AnswerKind, Request, SourceId, is_default};
use inquest_common::text::one_line;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GridRequest {
    pub topic: Option<String>,
    /// With none, there is a row for each source that is relevant to the topic.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The review whose included papers are the rows. The topic is then its question.
    #[serde(skip_serializing_if = "is_default")]
    pub review: Option<String>,
}

impl GridRequest {
    pub const MAX_CELLS: usize = 2000;

    pub fn max_rows(&self) -> usize {
        Self::MAX_CELLS / self.columns.len().max(1)
    }

    /// Whether every source gets a row, with no test of relevance.
    pub fn takes_every_source(&self) -> bool {
        self.rows.is_empty() && (self.topic.is_none() || self.review.is_some())
    }

    /// Whether two names of rows, or two headings, are the same but for their case or a "?".
    pub fn is_same_label(a: &str, b: &str) -> bool {
        a.trim_end_matches('?').to_lowercase() == b.trim_end_matches('?').to_lowercase()
    }

    /// With the rows and columns that these requests ask for, each once.
    pub fn with<'a>(&self, requests: impl IntoIterator<Item = &'a Request>) -> Self {
        let mut grid = self.clone();
        for request in requests {
            let (labels, label) = match request {
                Request::Row { name } if !self.rows.is_empty() => (&mut grid.rows, name),
                Request::Column { text } => (&mut grid.columns, text),
                _ => continue,
            };
            if !labels.iter().any(|it| Self::is_same_label(it, label)) {
                labels.push(label.clone());
            }
        }
        grid
    }
}

/// A grid has gained rows or columns, after those that it had.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GridExtension {
    pub grid: GridRequest,
    /// What stands for it from here on, and the limits of its budget.
    pub question: String,
    pub rounds: u32,
    pub queries: usize,
    pub sources: usize,
    pub seconds: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GridCell {
    /// The name of its row.
    pub row: String,
    /// The one source that it is read from, if its row is a source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourceId>,
    /// Counted from 0.
    pub column: usize,
}

/// What a person makes of a cell. It replaces the cell's earlier check, and never its answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellCheck {
    pub cell: GridCell,
    pub verdict: CellVerdict,
    /// The value that they confirmed or gave. Unset for an empty cell.
    pub value: Option<CellValue>,
    pub by: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// When it was made, which a later table that keeps it does not change.
    pub at: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CellVerdict {
    Confirmed,
    Corrected,
    TakenBack,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellValue {
    /// On one line.
    pub text: String,
    /// An amount, in base units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<String>,
}

impl CellValue {
    pub fn of(answer: &Answer) -> Self {
        let lines = answer.text.lines().map(one_line).filter(|line| !line.is_empty());
        let number = answer.value.filter(|it| answer.kind == AnswerKind::Amount && it.is_finite());
        let unit = answer.unit.clone().filter(|_| number.is_some());
        Self { text: Vec::from_iter(lines).join("; "), number, unit }
    }
}
