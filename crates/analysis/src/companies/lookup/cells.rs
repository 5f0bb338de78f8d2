//! Reads one cell as a figure: its period, its unit, its scale and its sign.

use super::candidate::{Reading, Source};
use super::prepared::is_currency;
use super::target::Target;
use crate::companies::measures::Unit;
use inquest_common::pattern;
use inquest_document::periods;
use inquest_document::structure::{Cell, CellValue, Row, Table};

/// The profit after tax stands within this many rows of the tax.
const ROWS_TO_NET: usize = 4;

/// `None` if the cell is undated, or is not in the measure's unit.
pub fn read(
    source: &Source,
    target: &Target,
    table: &Table,
    row: &Row,
    cell: &Cell,
) -> Option<Reading> {
    let value = cell.value.as_ref()?;
    let stated = value.period.as_ref()?;
    let time = source.prepared.calendar.time(stated, target.kind())?;
    let header = table.columns.get(cell.column)?.path.join(" ");
    let is_another_year = |it: u16| stated.end.parse().is_ok_and(|year: u16| year != it);
    let mut years = periods::years(&header).peekable();
    if years.peek().is_some() && years.all(|it| is_another_year(it.0.year))
        || is_in_doubt(table, row, cell)
    {
        return None;
    }
    let (scale, unit) = units(source, target, table, row, value, &header)?;
    Some(Reading {
        value: value.number * scale,
        unit,
        scale,
        time,
        quote: row.span,
        cell: cell.span,
    })
}

/// Two columns that look alike and differ were not read rightly.
fn is_in_doubt(table: &Table, row: &Row, cell: &Cell) -> bool {
    let Some(own) = &cell.value else { return true };
    let is_twin = |other: &Cell| {
        table.columns.get(other.column) == table.columns.get(cell.column)
            && other.value.as_ref().is_some_and(|it| {
                (&it.period, &it.unit) == (&own.period, &own.unit) && it.number != own.number
            })
    };
    row.cells.iter().any(is_twin)
}

fn units(
    source: &Source,
    target: &Target,
    table: &Table,
    row: &Row,
    value: &CellValue,
    header: &str,
) -> Option<(f64, String)> {
    let (unit, scale) = (value.unit.as_deref(), value.scale.unwrap_or(1.0));
    let label = row.path.last().map_or("", |it| it);
    let currency = || {
        let known = table.currency.as_deref().or(source.prepared.currency.as_deref());
        unit.is_none_or(is_currency).then(|| unit.or(known).unwrap_or_default().to_string())
    };
    let is_scaled = table.scale.is_some() || source.prepared.is_scaled;
    let has_lost_scale =
        is_scaled && value.scale.is_none() && value.number != 0.0 && value.number.abs() < 1e6;
    match target.unit() {
        Some(Unit::Money) if !has_lost_scale => Some((scale, currency()?)),
        Some(Unit::PerShare) if value.number.abs() < 1e5 => {
            let cents = pattern!(r"(?i)\b(?:cents|pence)\b");
            let is_cents = cents.is_match(header) || row.path.iter().any(|it| cents.is_match(it));
            Some((if is_cents { 0.01 } else { 1.0 }, currency()?))
        }
        Some(Unit::Shares) if unit != Some("%") && !has_lost_scale => {
            Some((scale, "shares".into()))
        }
        Some(Unit::Count) if unit.is_none_or(is_currency) => {
            // A table's "in millions" and its currency are for its money.
            let is_own =
                pattern!(r"(?i)\bthousands\b").is_match(label) || value.number.fract() != 0.0;
            Some((if is_own { scale } else { 1.0 }, target.name.clone()))
        }
        Some(Unit::Percent) if unit == Some("%") => Some((1.0, "%".into())),
        Some(Unit::Ratio) if unit.is_none() => Some((1.0, String::new())),
        Some(Unit::Days) if unit.is_none_or(|it| it == "day") => Some((1.0, "days".into())),
        Some(_) => None,
        None if unit == Some("%") => {
            // Beside amounts, a percentage is their share or their change.
            let dated = row.cells.iter().filter_map(|it| it.value.as_ref());
            let mut same = dated.filter(|it| it.period == value.period);
            let is_beside_amounts = same.any(|it| it.unit.as_deref().is_some_and(is_currency));
            (!is_beside_amounts && !header.contains('%')).then(|| (1.0, "%".into()))
        }
        None => {
            let is_each = pattern!(r"(?i)\bper\b|\baverage\b").is_match(label)
                && unit.is_some_and(is_currency)
                && (value.number * 10.0).fract().abs() > 1e-6;
            Some((if is_each { 1.0 } else { scale }, unit.unwrap_or_default().into()))
        }
    }
}

/// Gives a value of the row at `at` the measure's sign.
pub fn signed(target: &Target, table: &Table, at: usize, value: f64) -> f64 {
    let row = &table.rows[at];
    let label = row.path.last().map_or("", |it| it);
    match target.measure {
        Some(measure) if measure.reverses => {
            if is_printed_negative(table, at) {
                -value
            } else {
                value
            }
        }
        Some(measure) if measure.outflow => value.abs(),
        Some(_) => {
            let is_loss = pattern!(r"(?i)\b(?:loss|deficit)\b").is_match(label)
                && !pattern!(r"(?i)\b(?:income|earnings|profit|equity)\b").is_match(label);
            if is_loss && numbers(row).all(|it| it.1 >= 0.0) { -value } else { value }
        }
        None => value,
    }
}

fn numbers(row: &Row) -> impl Iterator<Item = (usize, f64)> {
    let values = row.cells.iter().filter_map(|it| Some((it.column, it.value.as_ref()?)));
    values.filter(|it| it.1.unit.as_deref() != Some("%")).map(|(column, it)| (column, it.number))
}

/// Whether a statement adds this cost to the profit above it, and so prints it as negative.
fn is_printed_negative(table: &Table, at: usize) -> bool {
    let number = |row: &Row, column| numbers(row).find(|it| it.0 == column).map(|it| it.1);
    let is_before =
        |row: &&Row| row.path.last().is_some_and(|it| it.to_lowercase().contains("before"));
    let above = table.rows[..at].iter().rev().take(ROWS_TO_NET).find(is_before);
    let mut votes = 0;
    for (column, cost) in numbers(&table.rows[at]).filter(|it| it.1 != 0.0) {
        let before = above.and_then(|it| number(it, column));
        let gives = |sign: f64| {
            let mut after =
                table.rows[at + 1..].iter().take(ROWS_TO_NET).filter_map(|it| number(it, column));
            before.is_some_and(|before| {
                after.any(|it| (before + sign * cost - it).abs() < cost.abs() / 4.0)
            })
        };
        votes += match (gives(1.0), gives(-1.0)) {
            (true, false) => 10,
            (false, true) => -10,
            // A profit is mostly taxed, and a loss mostly relieved.
            _ if cost * before.unwrap_or(1.0) < 0.0 => 1,
            _ => -1,
        };
    }
    votes > 0
}
