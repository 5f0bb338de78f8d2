//! Finds the rows or columns of a table that add up to a figure of the whole company. Whatever
//! their headers say, they are parts of that figure.

use super::candidate::{Candidate, Place, Source};
use super::cells;
use super::labels::TableLabels;
use super::target::{Fit, Target};
use crate::companies::measures::{CUES, Words};
use inquest_document::periods;
use inquest_document::structure::{Cell, Row, Table};

/// A total stands under no more rows than this.
const MAX_PARTS: usize = 40;

pub struct Breakdown<'a> {
    pub sheet: &'a TableLabels,
    /// Each with its name as its scope.
    pub parts: Vec<Candidate>,
    /// Which of the parts add up to the whole. The rest are parts of those.
    pub top: Vec<usize>,
    /// Its parts are columns.
    pub is_across: bool,
    /// The row of its total is labelled as the measure, as "Third party" is not.
    pub is_labelled: bool,
}

struct Entry<'a> {
    row: &'a Row,
    cell: &'a Cell,
    name: String,
    amount: f64,
    /// It is indented under the entry before it, which holds it.
    is_inner: bool,
}

pub fn find<'a>(source: &'a Source, target: &Target, wholes: &[&Candidate]) -> Vec<Breakdown<'a>> {
    let (mut found, carried) = (Vec::new(), target.own_words());
    for (table, sheet) in source.sheets() {
        for (at, row) in table.rows.iter().enumerate() {
            for cell in &row.cells {
                let Some(total) = amount(cell).filter(|it| *it != 0.0) else { continue };
                let is_same =
                    |it: &&&Candidate| (it.figure.value.abs() - total.abs()).abs() <= it.slack;
                let Some(whole) = wholes.iter().find(is_same) else { continue };
                let is_labelled = target.fit_row(&sheet.lines[at].names, false).is_some();
                let both =
                    [(false, above(table, at, cell, &carried)), (true, beside(table, row, cell))];
                for (is_across, entries) in both {
                    let Some((start, top)) = adding_up(&entries, total, whole.slack) else {
                        continue;
                    };
                    let part = |entry: &Entry| {
                        let mut reading =
                            cells::read(source, target, table, entry.row, entry.cell)?;
                        reading.value *= (whole.figure.value * total).signum();
                        let part = source.candidate(
                            target,
                            &whole.figure.label,
                            reading,
                            Place::Checked,
                            Fit::EXACT,
                        );
                        part.is_contemporary(whole).then(|| part.of_scope(&entry.name))
                    };
                    let parts: Option<Vec<_>> = entries[start..].iter().map(part).collect();
                    found.extend(parts.map(|parts| Breakdown {
                        sheet,
                        parts,
                        top,
                        is_across,
                        is_labelled,
                    }));
                }
            }
        }
    }
    found
}

fn amount(cell: &Cell) -> Option<f64> {
    cell.value.as_ref().filter(|it| it.unit.as_deref() != Some("%")).map(|it| it.amount())
}

/// Whether a name says only that it is a total, or what of.
fn is_generic(name: &str, carried: &Words) -> bool {
    Words::of(name).without(carried).without_any(&CUES.scope).without_any(&CUES.plain).is_empty()
}

fn above<'a>(table: &'a Table, at: usize, total: &Cell, carried: &Words) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for row in &table.rows[at.saturating_sub(MAX_PARTS)..at] {
        let cell = row.cells.iter().find(|it| it.column == total.column);
        let Some((cell, amount)) = cell.and_then(|it| Some((it, amount(it)?))) else { continue };
        // "Flexibles: Total" is the section's figure, but "Reportable segments' revenue" is not.
        let is_sum =
            |name: &str| Words::of(name).has_any(&CUES.segments) && is_generic(name, carried);
        let name = row.path.iter().rev().find(|it| is_sum(it) || !is_generic(it, carried));
        let holds =
            |it: &Entry| row.path.len() > it.row.path.len() && row.path.starts_with(&it.row.path);
        let is_inner = entries.iter().any(holds);
        let name = name.filter(|it| !is_sum(it)).cloned().unwrap_or_default();
        entries.push(Entry { row, cell, name, amount, is_inner });
    }
    entries
}

fn beside<'a>(table: &Table, row: &'a Row, total: &Cell) -> Vec<Entry<'a>> {
    let period = |cell: &Cell| cell.value.as_ref().and_then(|it| it.period.clone());
    let before =
        row.cells.iter().filter(|it| it.column < total.column && period(it) == period(total));
    let entry = |cell: &'a Cell| {
        let mut path = table.columns.get(cell.column)?.path.iter().rev();
        let name = path.find(|it| periods::years(it).next().is_none())?;
        let name = if is_generic(name, &Words::default()) { String::new() } else { name.clone() };
        Some(Entry { row, cell, name, amount: amount(cell)?, is_inner: false })
    };
    before.take(MAX_PARTS).filter_map(entry).collect()
}

/// Where the last entries that add up to the total start, and which of them are added, counted
/// from there. A subtotal with no name gives way to its parts.
fn adding_up(entries: &[Entry], total: f64, slack: f64) -> Option<(usize, Vec<usize>)> {
    let is_sum = |parts: &[(f64, Vec<usize>)], sum: f64| {
        let gap = (parts.iter().map(|it| it.0).sum::<f64>() - sum).abs();
        gap <= (slack * (parts.len() + 1) as f64).min(sum.abs() / 500.0)
    };
    (0..entries.len()).rev().find_map(|start| {
        let mut open: Vec<(f64, Vec<usize>)> = Vec::new();
        for (at, entry) in entries[start..].iter().enumerate().filter(|it| !it.1.is_inner) {
            let least = if entry.name.is_empty() { 1 } else { 2 };
            let mut firsts = (0..(open.len() + 1).saturating_sub(least)).rev();
            let first = firsts.find(|&it| entry.amount != 0.0 && is_sum(&open[it..], entry.amount));
            let inner =
                Vec::from_iter(open.drain(first.unwrap_or(open.len())..).flat_map(|it| it.1));
            let is_unnamed_sum = entry.name.is_empty() && !inner.is_empty();
            open.push((entry.amount, if is_unnamed_sum { inner } else { vec![at] }));
        }
        let top = Vec::from_iter(open.iter().flat_map(|it| it.1.clone()));
        let named = top.iter().filter(|&&it| entries[start + it].amount != 0.0).count();
        (named > 1 && is_sum(&open, total)).then_some((start, top))
    })
}
