//! A grid's answers.

use super::Answer;
use inquest_core::state::State;

/// The answers of an [`Investigation`](crate::Investigation) that has columns.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Grid {
    /// As they were given.
    pub columns: Vec<String>,
    /// Named rows keep their order.
    pub rows: Vec<Row>,
}

/// One row of a [`Grid`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The name that was given, or the source's title.
    pub name: String,
    /// If the row is a source, its own id, or else its DOI, URL or path.
    pub source_key: Option<String>,
    /// One for each column, `None` where there is no answer.
    pub cells: Vec<Option<Answer>>,
}

impl Grid {
    pub(super) fn of(state: &State) -> Option<Self> {
        let rows = state.grid_rows().into_iter().map(|row| Row {
            name: row.name.into(),
            source_key: row.source.and_then(|it| Some(state.sources.get(it)?.meta.key.clone())),
            cells: row.cells.iter().map(|cell| state.answer(cell.id).map(Answer::new)).collect(),
        });
        Some(Self { columns: state.grid()?.columns.clone(), rows: rows.collect() })
    }
}
