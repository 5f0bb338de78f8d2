//! Finds the section rows and indented parents that each row stands under.

use super::headers::Stub;
use super::layout::Placed;
use super::limits::MAX_LABEL_BYTES;
use super::{is_value, period, scale, values};
use foldhash::HashMap;
use inquest_common::pattern;

const MAX_DEPTH: usize = 6;
const MAX_ROWS_TO_TOTAL: usize = 24;

pub enum Entry<'a> {
    /// A line that is neither a section nor a row of values, such as a footnote.
    Text(&'a Placed),
    Row(Row<'a>),
}

pub struct Row<'a> {
    pub sections: Vec<&'a str>,
    /// The last note such as "(in millions)" that had a row to itself.
    pub note: Option<&'a str>,
    pub opens_section: bool,
    /// The first line of a label that wraps over two rows.
    pub wrapped: Option<&'a str>,
    pub label: Option<&'a Placed>,
    pub cells: &'a [Placed],
}

struct Section<'a> {
    cell: &'a Placed,
    /// Whether its rows are indented. `None` until the first is seen.
    indents: Option<bool>,
}

pub fn entries(body: &[Vec<Placed>], stub: Stub, is_accounts: bool) -> Vec<Entry<'_>> {
    let is_numeric = body.iter().flatten().any(|cell| is_value(&cell.text));
    let alone = |row| alone(row, stub, is_numeric);
    let end = body.iter().rposition(|row| alone(row).is_none()).map_or(0, |last| last + 1);
    let mut label_counts = HashMap::<&str, usize>::default();
    body.iter().for_each(|row| *label_counts.entry(&row[0].text).or_default() += 1);
    let is_sectioned = body.first().and_then(|row| alone(row)).is_some()
        && body[..end].iter().filter(|row| alone(row).is_some()).count() > 1;
    // A plain label with nothing beside it may be a row whose values are missing.
    let heads = |cell: &Placed, below: &[Vec<Placed>]| {
        let Some(next) = below.first().map(|row| &row[0]) else { return false };
        let mut totals = below.iter().take(MAX_ROWS_TO_TOTAL).map(|row| &row[0]);
        is_sectioned
            || stub.reaches_values(cell)
            || is_deeper(next, cell)
            || emphasis(cell).into_iter().zip(emphasis(next)).any(|(own, other)| own && !other)
            || period::is_period(&cell.text) && !period::is_period(&next.text)
            || label_counts[&*next.text] > 1
            || totals.any(|label| label.text.contains(' ') && is_total_of(label, cell))
    };
    let (mut entries, mut open) = (Vec::new(), Vec::<Section>::new());
    let (mut note, mut wrapped, mut opens_section) = (None, None, true);
    for (at, row) in body.iter().enumerate() {
        let next = body.get(at + 1);
        if let Some(cell) = alone(row) {
            let next_alone = next.and_then(|row| alone(row));
            if at >= end || cell.text.len() > MAX_LABEL_BYTES {
                entries.push(Entry::Text(cell));
            } else if scale::is_note(&cell.text) {
                (note, opens_section) = (Some(&*cell.text), true);
                entries.push(Entry::Text(cell));
            } else if next_alone.is_none() && next.is_some_and(|next| wraps(cell, &next[0])) {
                wrapped = Some(&*cell.text);
            } else if next_alone.is_some_and(|next| !can_hold(cell, next))
                || !heads(cell, &body[at + 1..])
            {
                entries.push(Entry::Text(cell));
            } else {
                close_before_section(&mut open, cell);
                let excess = open.drain(..open.len().saturating_sub(MAX_DEPTH - 1));
                entries.extend(excess.map(|section| Entry::Text(section.cell)));
                open.push(Section { cell, indents: None });
                opens_section = true;
            }
            continue;
        }
        let (label, cells) = stub.split(row);
        if let Some(label) = label {
            let has_left = |it: &Section| it.indents == Some(true) && !is_deeper(label, it.cell);
            open.truncate(open.iter().position(has_left).unwrap_or(open.len()));
            let mut inner = label;
            for section in open.iter_mut().rev() {
                section.indents.get_or_insert(is_deeper(inner, section.cell));
                inner = section.cell;
            }
        }
        let sections = open.iter().map(|section| &*section.cell.text).collect();
        let (wrapped, opens_section) = (wrapped.take(), std::mem::take(&mut opens_section));
        entries.push(Entry::Row(Row { sections, note, opens_section, wrapped, label, cells }));
        let Some(label) = label else { continue };
        if open.len() < MAX_DEPTH && is_parent(label, cells, &body[at + 1..], stub, is_accounts) {
            open.push(Section { cell: label, indents: Some(true) });
        } else if open.last().is_some_and(|section| is_total_of(label, section.cell)) {
            open.pop();
        }
    }
    entries
}

/// The one cell of a row that has no values: a label, or a line centred over the values.
fn alone(row: &[Placed], stub: Stub, is_numeric: bool) -> Option<&Placed> {
    let [cell] = row else { return None };
    let is_centred = || scale::is_note(&cell.text) || is_numeric && period::is_period(&cell.text);
    (stub.split(row).0.is_some() || is_centred()).then_some(cell)
}

fn is_deeper(cell: &Placed, other: &Placed) -> bool {
    (cell.left, cell.indent) > (other.left, other.indent)
}

/// The ways in which a section row stands out.
fn emphasis(cell: &Placed) -> [bool; 3] {
    [cell.is_bold, !cell.text.contains(char::is_lowercase), cell.text.ends_with(':')]
}

/// Of two section rows in a run, whether the second stands under the first.
fn can_hold(first: &Placed, second: &Placed) -> bool {
    is_deeper(second, first)
        || emphasis(first) != [false; 3]
        || emphasis(second) == [false; 3]
        || period::is_period(&first.text)
}

fn wraps(first: &Placed, next: &Placed) -> bool {
    let is_open = pattern!(r"(?:,|\b(?:and|of|for|to|in|from|by|on|the))$").is_match(&first.text);
    is_open && !first.is_bold && !is_value(&next.text)
}

fn close_before_section(open: &mut Vec<Section>, new: &Placed) {
    // A section with no rows yet holds the one that follows it.
    if open.last().is_some_and(|last| last.indents.is_none()) {
        return;
    }
    let is_dated = |cell: &Placed| period::is_period(&cell.text);
    let is_peer = |it: &Section| {
        !is_deeper(new, it.cell)
            && emphasis(it.cell) == emphasis(new)
            && is_dated(it.cell) == is_dated(new)
    };
    let is_outer = |it: &Section| is_deeper(new, it.cell) || is_dated(it.cell) && !is_dated(new);
    let peer = open.iter().position(is_peer);
    open.truncate(peer.or(open.iter().position(|it| !is_outer(it))).unwrap_or(open.len()));
}

fn is_total(label: &Placed) -> bool {
    pattern!(r"(?i)^(?:sub-?)?total\b|^(?:net )?cash (?:\(?used|\(?provided|generated)")
        .is_match(&label.text)
}

/// A total ends a section of items, but is only one more line in a segment's or a period's.
fn is_total_of(label: &Placed, section: &Placed) -> bool {
    if !is_total(label) || period::is_period(&section.text) {
        return false;
    }
    let (label, name) = (label.text.to_lowercase(), section.text.to_lowercase());
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
    !label.contains(' ') || { words }.any(|word| label.contains(word.trim_end_matches('s')))
}

/// A row of values with its parts indented below it. Accounts also indent costs below revenue, and
/// sums below their terms, so there the parts must add up.
fn is_parent(
    label: &Placed,
    cells: &[Placed],
    below: &[Vec<Placed>],
    stub: Stub,
    is_accounts: bool,
) -> bool {
    let rows = below.iter().take(MAX_ROWS_TO_TOTAL).map(|row| stub.split(row));
    let mut inside = rows
        .map_while(|(child, cells)| {
            Some((child.filter(|it| is_deeper(it, label))?, cells.first()?))
        })
        .peekable();
    let Some(&(first, _)) = inside.peek().filter(|it| !is_total(it.0)) else { return false };
    let parts = Vec::from_iter(inside.filter(|it| !is_deeper(it.0, first)).map(|it| it.1));
    let number = |cell: &Placed| values::amount(&cell.text, true).map(|it| it.value());
    let adds_up = || {
        let (whole, sum) =
            (number(cells.first()?)?, parts.iter().map(|it| number(it)).sum::<Option<f64>>()?);
        Some((whole - sum).abs() <= whole.abs() / 100.0)
    };
    first.text.starts_with(char::is_lowercase) && !first.text.contains(char::is_uppercase)
        || parts.len() > 1 && (!is_accounts || adds_up() == Some(true))
}
