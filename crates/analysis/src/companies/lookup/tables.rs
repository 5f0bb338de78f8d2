//! Figures of the whole company from table cells.

use super::candidate::{Candidate, Place, Source, best_of_each_period};
use super::labels::{Coverage, Line, TableLabels};
use super::target::Target;
use super::{Basis, cells};
use crate::companies::measures::{Kind, Statement, Words};
use inquest_document::structure::Table;

/// `tagged` are the same document's tags for the target. They are returned with what is found.
pub fn read(source: &Source, target: &Target, tagged: Vec<Candidate>) -> Vec<Candidate> {
    let own = target.measure.and_then(|it| it.statement);
    let is_primary = |sheet: &TableLabels| match sheet.statement {
        // A free label may be an asset, a liability and a cash flow at once, so those are rivals.
        Some(statement) if target.measure.is_none() => {
            statement == Statement::Income && target.basis == Basis::Reported
        }
        Some(statement) => target.basis == Basis::Reported && own.is_none_or(|it| it == statement),
        None => false,
    };
    let mut found = tagged;
    for (table, sheet) in source.sheets().filter(|it| is_primary(it.1) && may_hold(target, it.1)) {
        for at in 0..table.rows.len() {
            found.extend(row(source, target, table, sheet, at, Place::Statement));
        }
    }
    let known =
        Vec::from_iter(best_of_each_period(&found).into_iter().filter(|it| it.fit.degree == 1.0));
    let mut others = Vec::new();
    for (table, sheet) in source.sheets().filter(|it| !is_primary(it.1) && may_hold(target, it.1)) {
        for (at, line) in sheet.lines.iter().enumerate() {
            let read = row(source, target, table, sheet, at, Place::Unchecked);
            let place = check(&read, &known, sheet, line);
            others
                .extend(read.into_iter().filter_map(|it| Some(Candidate { place: place?, ..it })));
        }
    }
    found.extend(others);
    found
}

/// A cash flow statement has a row for inventories, and it is their change.
fn may_hold(target: &Target, sheet: &TableLabels) -> bool {
    match (sheet.statement, target.measure) {
        (None, _) | (_, None) => true,
        (Some(Statement::BalanceSheet), Some(measure)) => measure.kind == Kind::Balance,
        (Some(Statement::Income), Some(measure)) => measure.kind == Kind::Flow,
        (Some(Statement::CashFlow), Some(measure)) => {
            measure.kind == Kind::Flow && measure.statement != Some(Statement::Income)
        }
    }
}

/// A row outside the primary statements is of the whole company if it agrees with them in some
/// period, and is not if it only differs.
fn check(
    row: &[Candidate],
    known: &[&Candidate],
    sheet: &TableLabels,
    line: &Line,
) -> Option<Place> {
    if row.is_empty() {
        return None;
    }
    let pairs = row.iter().flat_map(|cell| known.iter().map(move |known| (cell, *known)));
    let pairs = Vec::from_iter(pairs.filter(|(cell, known)| cell.is_contemporary(known)));
    if !pairs.is_empty() {
        let agrees = |(cell, known): &(&Candidate, &Candidate)| cell.agrees_with(known);
        return pairs.iter().all(agrees).then_some(Place::Checked);
    }
    match sheet.coverage {
        _ if sheet.statement.is_some() => Some(Place::Checked),
        Coverage::Part => None,
        _ if sheet.is_aside(line) => None,
        Coverage::Whole => Some(Place::Checked),
        Coverage::Unknown => Some(Place::Unchecked),
    }
}

/// The cells of a row that is labelled as the target, or of a total under a header that is.
fn row(
    source: &Source,
    target: &Target,
    table: &Table,
    sheet: &TableLabels,
    at: usize,
    place: Place,
) -> Vec<Candidate> {
    let (row, line) = (&table.rows[at], &sheet.lines[at]);
    let is_primary = place == Place::Statement;
    let by_row = target.fit_row(&line.names, is_primary);
    let is_total =
        !is_primary && line.is_bare_total() && line.sections.is_empty() && !row.path.is_empty();
    let may_be_marked = target.basis != Basis::Reported;
    if by_row.is_none() && !is_total && !may_be_marked {
        return Vec::new();
    }
    let is_under = |cue: &str| line.sections.iter().any(|it| it.has(&Words::of(cue)));
    let is_adjusted = || {
        let marks = ["adjusted", "constant currency"];
        marks.iter().any(|it| is_under(it) || sheet.context[0].has(&Words::of(it)))
    };
    let is_change = || {
        sheet.statement == Some(Statement::CashFlow)
            && target.measure.is_none()
            && is_under("change")
    };
    if by_row.is_some()
        && (!may_be_marked && !is_primary && target.measure.is_some() && is_adjusted()
            || is_change())
    {
        return Vec::new();
    }
    let mut found = Vec::new();
    for cell in &row.cells {
        let Some(column) = sheet.columns.get(cell.column) else { continue };
        let fit = match by_row {
            Some(fit) => Some(fit).filter(|_| target.is_plain_column(column, line.label())),
            None if is_total && column.is_empty() => sheet.context[..2]
                .iter()
                .find_map(|it| target.fit(it))
                .filter(|_| line.label().is_total),
            None if is_total => target.fit(column),
            None => target.fit(&line.label().under(column)),
        };
        let Some(fit) = fit else { continue };
        let Some(mut reading) = cells::read(source, target, table, row, cell) else { continue };
        reading.value = cells::signed(target, table, at, reading.value);
        let is_named = target.fit_row(&line.names[..1], is_primary).is_some();
        let label = row.path.last().filter(|_| is_named).unwrap_or(&target.name);
        found.push(source.candidate(target, label, reading, place, fit));
    }
    found
}
