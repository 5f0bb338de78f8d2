//! Tables. The text holds each row as a sentence that can be quoted; these hold what it means.

use super::fact::ReportingPeriod;
use crate::Span;
use inquest_common::is_default;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub span: Span,
    #[serde(skip_serializing_if = "is_default")]
    pub caption: Option<String>,
    /// From a note such as "in millions". Each cell's value says whether it applies there.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub currency: Option<String>,
    /// The header over the rows' labels.
    #[serde(skip_serializing_if = "is_default")]
    pub stub: Vec<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// Its headers, from the top down.
    pub path: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    pub span: Span,
    /// The section rows that it stands under, then its own label.
    pub path: Vec<String>,
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cell {
    /// The cell's own text, inside its row's.
    pub span: Span,
    /// An index into the table's columns.
    pub column: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<CellValue>,
}

/// The meaning of a cell that holds one number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CellValue {
    /// As printed, with its sign: `(1,234)` is -1234, and `8.5%` is 8.5.
    pub number: f64,
    /// What it is multiplied by to give whole units, unless that is 1.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<f64>,
    /// A currency's code, `%`, or a physical unit.
    #[serde(skip_serializing_if = "is_default")]
    pub unit: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<ReportingPeriod>,
}

impl Table {
    pub(super) fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let rows = self.rows.iter_mut().flat_map(|Row { span, cells, .. }| {
            std::iter::once(span).chain(cells.iter_mut().map(|cell| &mut cell.span))
        });
        std::iter::once(&mut self.span).chain(rows)
    }
}

impl CellValue {
    /// In whole units.
    pub fn amount(&self) -> f64 {
        self.number * self.scale.unwrap_or(1.0)
    }
}
