//! A grid's rows in the order in which the page shows them.

use super::address::Sort;
use inquest_core::record::{CellValue, SourceId};
use inquest_core::state::{Cell, CellOutcome, State};
use inquest_document::amounts;
use std::cmp::Ordering;
use std::collections::HashSet;

pub struct Row<'a> {
    /// Its place in the planned order, by which a live update knows it.
    pub number: usize,
    pub name: &'a str,
    pub source: Option<&'a SourceId>,
    /// Fewer than the columns, while a row or a column has yet to be planned.
    pub cells: Vec<Cell<'a>>,
}

/// `named` has the rows that were asked for by name, planned or not.
pub fn rows<'a>(state: &'a State, named: &'a [String], sort: Option<Sort>) -> Vec<Row<'a>> {
    let planned = state.grid_rows();
    let known = HashSet::<_>::from_iter(planned.iter().map(|row| row.name));
    let unplanned = named.iter().map(String::as_str).filter(|name| !known.contains(name));
    let all = planned
        .iter()
        .map(|row| (row.name, row.source, row.cells.iter().map(|&it| state.cell(it)).collect()))
        .chain(unplanned.map(|name| (name, None, Vec::new())));
    let rows =
        all.enumerate().map(|(number, (name, source, cells))| Row { number, name, source, cells });
    let Some(sort) = sort else { return rows.collect() };
    let mut keyed = Vec::from_iter(rows.map(|row| (key(&row, sort.column), row)));
    keyed.sort_by(|a, b| compare(&a.0, &b.0, sort.is_descending));
    keyed.into_iter().map(|(_, row)| row).collect()
}

/// Whether a run that goes on has yet to come to this cell.
pub fn is_awaited(state: &State, cell: &Cell) -> bool {
    matches!(cell.machine, CellOutcome::NotSearched)
        && cell.check.is_none()
        && !state.is_dropped(cell.sub)
}

enum Key {
    /// With its base unit.
    Amount(&'static str, f64),
    Words(String),
    Empty,
}

fn key(row: &Row, column: usize) -> Key {
    let Some(column) = column.checked_sub(1) else { return Key::Words(row.name.to_lowercase()) };
    match row.cells.get(column).and_then(Cell::value) {
        Some(CellValue { number: Some(number), unit, .. }) => {
            let (base, factor) = amounts::base_unit(unit.as_deref().unwrap_or_default());
            Key::Amount(base, number * factor)
        }
        Some(value) => Key::Words(value.text.to_lowercase()),
        None => Key::Empty,
    }
}

/// Amounts, then words, then empty cells, in either direction. Amounts that cannot be compared,
/// as in two currencies, are not mixed.
fn compare(a: &Key, b: &Key, is_descending: bool) -> Ordering {
    let ascending = match (a, b) {
        (Key::Amount(a, _), Key::Amount(b, _)) if a != b => return a.cmp(b),
        (Key::Amount(_, a), Key::Amount(_, b)) => a.total_cmp(b),
        (Key::Words(a), Key::Words(b)) => a.cmp(b),
        (Key::Empty, Key::Empty) => Ordering::Equal,
        (Key::Amount(..), _) | (_, Key::Empty) => return Ordering::Less,
        (_, Key::Amount(..)) | (Key::Empty, _) => return Ordering::Greater,
    };
    if is_descending { ascending.reverse() } else { ascending }
}
