//! Finds a table's header lines, and the columns that each header spans.

use super::geometry::{Extent, distance, nearest, step};
use crate::pdf::cells::{Cells, MAX_COLUMNS, is_figure};
use crate::pdf::line::Line;
use crate::pdf::message::Run;
use inquest_common::regex;
use std::ops::Range;

const MAX_LINES: usize = 12;

#[derive(Clone)]
pub struct Header {
    pub text: String,
    pub columns: Range<usize>,
    /// Its top line.
    pub run: Run,
}

/// The first of the header lines above the last of `lines`, or else that last line.
pub fn top(lines: &[Line], columns: &[Extent], left: f32) -> usize {
    let mut top = lines.len() - 1;
    for at in (0..lines.len() - 1).rev().take(MAX_LINES) {
        let (line, step) = (&lines[at], step(&lines[at], &lines[at + 1]));
        if step < 3.4 && is_header(line, columns, left) {
            top = at;
        } else if step > 1.0 || line.cells.iter().any(|cell| cell.right > columns[0].0) {
            // Only a line of the header over the labels may stand between the others.
            break;
        }
    }
    top
}

/// Whether a line that reads as a row of figures is a header, such as "1-3" over "years".
pub fn is_of_numbers(lines: &[Line], cells: &[Cells], at: usize) -> bool {
    let (line, Some(next)) = (&lines[at], lines.get(at + 1)) else { return false };
    let is_name = |cell: &Run| {
        !is_figure(&cell.text)
            || regex!(r"^(?:[0-9]{1,4}(?:[-–][0-9]{1,2}|[A-Z])?)? ?[*†]?$").is_match(&cell.text)
    };
    let is_wrapped = cells[at + 1].figures() == 0
        && next.cells.len() >= line.cells.len()
        && step(line, next) < 1.5;
    let is_first = at == 0 || lines[at - 1].cells.len() == 1;
    let is_ruled_off =
        || line.cells.iter().all(|it| it.underline.is_some()) && cells[at].label.is_none();
    let is_bold = line.cells.iter().all(|it| it.is_bold) && !next.cells.iter().any(|it| it.is_bold);
    line.cells.len() > 2
        && line.cells.iter().all(is_name)
        && (is_wrapped || is_first && (is_bold || is_ruled_off()))
}

fn is_header(line: &Line, columns: &[Extent], left: f32) -> bool {
    let last = &line.cells[line.cells.len() - 1];
    let is_title = || {
        let middle = left.midpoint(columns[columns.len() - 1].1);
        let is_centred = (last.centre() - middle).abs() < last.size * 1.5
            && columns[0].0 - left > last.size * 8.0;
        last.left < left + last.size * 2.0
            || regex!(r"^(?i:table|figure|exhibit) [0-9IVX]|\p{Ll}{4}\.$").is_match(&last.text)
            || is_centred
                && !is_ruled(last, columns)
                && !(names_period(&last.text) && last.left > columns[0].0)
    };
    is_over_values(last, columns)
        && last.text.split(' ').count() <= 12
        && (last.left > columns[0].0 - last.size * 8.0 || is_ruled(last, columns))
        && line.cells.len() <= MAX_COLUMNS
        && (line.cells.len() > 1 || !is_title())
}

/// A header may be centred in a wide column, far to the left of short figures.
fn is_over_values(cell: &Run, columns: &[Extent]) -> bool {
    let (left, right) = columns[0];
    let pitch = columns.get(1).map_or(0.0, |next| (next.1 - right).min(cell.size * 24.0));
    let is_ruled_over = |(from, to): Extent| {
        from < left
            && to > right - 1.0
            && cell.left - from > cell.size
            && to - from < cell.size * 30.0
    };
    cell.centre() > (left - cell.size * 2.5).min(right - pitch * 0.62)
        || cell.right > left && cell.left > left - cell.size * 8.0
        || cell.underline.is_some_and(is_ruled_over)
}

fn is_ruled(cell: &Run, columns: &[Extent]) -> bool {
    cell.underline.is_some_and(|(left, right)| {
        let is_centred = (cell.centre() - left.midpoint(right)).abs() < cell.size;
        is_centred && right > cell.right + cell.size && left > columns[0].0 - cell.size * 14.0
    })
}

fn names_period(text: &str) -> bool {
    regex!(r"(?i)\b(?:end(?:ed|ing)|as of|fiscal|years?|quarters?|months|weeks|(?:19|20)[0-9]{2}|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]* [0-9])").is_match(text)
}

/// The header over the labels, and the rows of headers over the values.
pub fn read(lines: &[Line], columns: &[Extent]) -> (String, Vec<Vec<Header>>) {
    // Both from the bottom up.
    let (mut stub, mut rows): (Vec<&str>, Vec<Vec<Header>>) = (Vec::new(), Vec::new());
    let mut lines = Vec::from_iter(lines);
    // Some tables put each group's period under its last column's header, not over the group.
    let values = |line: &Line| line.cells.iter().filter(|it| is_over_values(it, columns)).count();
    if let [.., above, last] = lines[..]
        && (2..=columns.len() / 2).contains(&values(last))
        && values(above) == columns.len()
        && last.cells.iter().rev().take(values(last)).all(|it| names_period(&it.text))
    {
        lines.rotate_right(1);
    }
    for line in lines.iter().rev() {
        let labels = line.cells.iter().take_while(|cell| !is_over_values(cell, columns)).count();
        stub.extend(line.cells[..labels].iter().rev().map(|cell| &*cell.text));
        let mut row: Vec<Header> = Vec::new();
        let cells = &line.cells[labels..];
        for (cell, span) in cells.iter().zip(spans(cells, columns, &rows)) {
            let below = rows.iter_mut().rev().flatten().find(|it| overlap(&it.columns, &span));
            let is_note = |text: &str| text.starts_with('(') && span.len() > 1;
            match (row.last_mut(), below) {
                (Some(last), _) if span.start < last.columns.end => {
                    last.text = format!("{} {}", last.text, cell.text)
                }
                // The lines of one header.
                (_, Some(below))
                    if below.columns == span && !is_note(&below.text) && !is_note(&cell.text) =>
                {
                    let space = if cell.text.ends_with('-') { "" } else { " " };
                    (below.text, below.run) =
                        (format!("{}{space}{}", cell.text, below.text), cell.clone());
                }
                _ => row.push(Header { text: cell.text.clone(), columns: span, run: cell.clone() }),
            }
        }
        rows.extend((!row.is_empty()).then_some(row));
    }
    stub.reverse();
    rows.reverse();
    (stub.join(" "), rows)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The columns of each cell of a header line, by the best evidence that there is. `below` holds
/// the rows under it, from the bottom up.
fn spans(cells: &[Run], columns: &[Extent], below: &[Vec<Header>]) -> Vec<Range<usize>> {
    let repeated = repeated_groups(cells, columns, below);
    let even = even_groups(cells, columns);
    // A line of groups has few cells, and not all of them are the first lines of headers below.
    let is_group = |cell: &Run| {
        let covered = covered(cell, columns);
        let under = below.iter().rev().flatten().find(|it| overlap(&it.columns, &covered));
        under.is_some_and(|it| {
            !is_stacked(cell, it, &covered) || regex!("^(19|20)[0-9]{2}$").is_match(&it.text)
        })
    };
    let shares = shares(cells, columns)
        .filter(|_| cells.len() * 2 <= columns.len() && cells.iter().any(is_group));
    let span = |(at, cell): (usize, &Run)| {
        let covered = covered(cell, columns);
        let under = below.iter().rev().flatten().find(|it| overlap(&it.columns, &covered));
        let stacked = under.filter(|under| is_stacked(cell, under, &covered));
        let is_period = names_period(&cell.text);
        let wrapped = stacked.filter(|under| {
            !is_period || under.columns.len() > 1 || is_whole_date(cell, under, cells)
        });
        ruled(cell, cells, columns)
            .or(wrapped.map(|it| it.columns.clone()).filter(|span| span.len() > 1))
            .or_else(|| Some(repeated.as_ref()?[at].clone()))
            .or_else(|| Some(shares.as_ref()?[at].clone()))
            .or(wrapped.map(|it| it.columns.clone()))
            .or_else(|| Some(even.as_ref()?[at].clone()))
            .or_else(|| centred(cell, cells, columns).filter(|_| !below.is_empty()))
            .unwrap_or(covered)
    };
    cells.iter().enumerate().map(span).collect()
}

/// Each of several dates over its own year.
fn is_whole_date(cell: &Run, under: &Header, cells: &[Run]) -> bool {
    cells.len() > 1
        && cell.text.ends_with(',')
        && regex!("^(19|20)[0-9]{2}").is_match(&under.text)
        && cell.text.split(' ').count() == 2
}

/// The columns that a cell overlaps, or else the nearest.
fn covered(cell: &Run, columns: &[Extent]) -> Range<usize> {
    let is_under = |column: &Extent| distance(*column, cell) < -cell.size * 0.5;
    let nearest = nearest(columns, cell);
    columns.iter().position(is_under).unwrap_or(nearest)
        ..columns.iter().rposition(is_under).unwrap_or(nearest) + 1
}

fn is_stacked(cell: &Run, under: &Header, covered: &Range<usize>) -> bool {
    let run = &under.run;
    let offsets = [cell.centre() - run.centre(), cell.left - run.left, cell.right - run.right];
    cell.y - run.y < cell.size * 1.6
        && offsets.iter().any(|offset| offset.abs() < cell.size * 0.6)
        && under.columns.start <= covered.start
        && covered.end <= under.columns.end
}

/// The columns under a rule that underlines this cell alone.
fn ruled(cell: &Run, cells: &[Run], columns: &[Extent]) -> Option<Range<usize>> {
    let (left, right) = cell.underline?;
    let is_under = |column: &Extent| (left..right).contains(&column.0.midpoint(column.1));
    let span = columns.iter().position(is_under)?..columns.iter().rposition(is_under)? + 1;
    let is_own = cells.iter().filter(|it| (left..right).contains(&it.centre())).count() == 1;
    // A rule as long as the text is only emphasis, and one that is far longer is the table's.
    let is_emphasis = right - left < cell.right - cell.left + cell.size * 0.3;
    let is_centred = (cell.centre() - left.midpoint(right)).abs() < cell.size * 1.5;
    let is_tables = left < columns[0].0 - cell.size * if is_centred { 24.0 } else { 10.0 }
        || !is_centred && span.len() == columns.len() && !names_period(&cell.text);
    (is_own && !is_emphasis && !is_tables).then_some(span)
}

/// The groups of columns whose headers repeat, such as "n, %, n, %", if each has one cell over it.
fn repeated_groups(
    cells: &[Run],
    columns: &[Extent],
    below: &[Vec<Header>],
) -> Option<Vec<Range<usize>>> {
    let name = |at: usize| {
        let header = below
            .iter()
            .flatten()
            .find(|it| it.columns.contains(&at) && it.columns.len() < columns.len())?;
        Some(header.text.as_str())
    };
    let names = Vec::from_iter((0..columns.len()).map(name));
    let groups = |(start, width): (usize, usize)| {
        let groups =
            Vec::from_iter((0..cells.len()).map(|at| start + at * width..start + (at + 1) * width));
        let first = names.get(groups[0].clone())?;
        let fits = |(cell, group): (&Run, &Range<usize>)| {
            names.get(group.clone()) == Some(first) && group.contains(&nearest(columns, cell))
        };
        (first.iter().all(Option::is_some)
            && (start == 0 || names[start - 1] != first[width - 1])
            && first[0] != first[1]
            && cells.iter().zip(&groups).all(fits))
        .then_some(groups)
    };
    let widths = (2..=columns.len() / cells.len().max(2)).rev().filter(|_| cells.len() > 1);
    let found =
        widths.flat_map(|width| (0..3).map(move |start| (start, width))).find_map(groups)?;
    // The same word in each, such as "Net" over "income", is a line of the header under it.
    cells.iter().any(|cell| cell.text != cells[0].text).then_some(found)
}

/// An even share of the columns for each cell, if each stands in the middle of its share.
fn even_groups(cells: &[Run], columns: &[Extent]) -> Option<Vec<Range<usize>>> {
    let slack = if cells.len() > 1 { 0.2 } else { 0.125 };
    let is_centred = |(cell, group): (&Run, &Range<usize>)| {
        let (left, right) = (columns[group.start].0, columns[group.end - 1].1);
        let room = (right - left) * slack + cell.size * if group.len() == 1 { 4.0 } else { 1.0 };
        (cell.centre() - left.midpoint(right)).abs() < room
    };
    let width =
        columns.len().checked_div(cells.len()).filter(|it| it * cells.len() == columns.len())?;
    let groups = Vec::from_iter((0..cells.len()).map(|at| at * width..(at + 1) * width));
    cells.iter().zip(&groups).all(is_centred).then_some(groups)
}

/// Shares of any width that take up all the columns, if each cell stands in the middle of its own.
fn shares(cells: &[Run], columns: &[Extent]) -> Option<Vec<Range<usize>>> {
    let mut start = 0;
    let share = |cell: &Run| {
        let left = columns.get(start)?.0;
        let offset = |end: &usize| (left.midpoint(columns[end - 1].1) - cell.centre()).abs();
        let end = (start + 1..=columns.len()).min_by(|a, b| offset(a).total_cmp(&offset(b)))?;
        (offset(&end) < cell.size * 1.5).then(|| std::mem::replace(&mut start, end)..end)
    };
    let shares: Vec<_> = cells.iter().map(share).collect::<Option<_>>()?;
    (start == columns.len()).then_some(shares)
}

/// The fewest columns that a cell stands in the middle of.
fn centred(cell: &Run, cells: &[Run], columns: &[Extent]) -> Option<Range<usize>> {
    let covered = covered(cell, columns);
    let is_own = |at: usize| {
        let gap = |it: &Run| (it.centre() - columns[at].0.midpoint(columns[at].1)).abs();
        cells.iter().all(|other| gap(other) >= gap(cell))
    };
    let starts = covered.start.saturating_sub(2)..=covered.start;
    let spans = starts.flat_map(|start| {
        (covered.end..=columns.len().min(covered.end + 2)).map(move |end| start..end)
    });
    let is_centred = |span: &Range<usize>| {
        (columns[span.start].0.midpoint(columns[span.end - 1].1) - cell.centre()).abs()
            < cell.size * 1.2
    };
    spans
        .filter(|span| is_centred(span) && is_own(span.start) && is_own(span.end - 1))
        .min_by_key(Range::len)
}

/// What a header means that stands directly under another table with the same columns.
pub enum Relation {
    Unrelated,
    /// It takes the place of one row of the other's headers, which gives these.
    Replaces(Vec<Vec<Header>>),
    /// It names the rows that follow.
    Section(String),
}

pub fn relation(upper: &[Vec<Header>], lower: &[Vec<Header>]) -> Relation {
    let [row] = lower else { return Relation::Unrelated };
    let ([new], true) = (&row[..], upper.iter().any(|row| row.len() > 1)) else {
        return Relation::Unrelated;
    };
    let is_period = |header: &Header| names_period(&header.text);
    let is_like = |row: &Vec<Header>| {
        row.len() == 1
            && is_period(&row[0]) == is_period(new)
            && row[0].text.starts_with('(') == new.text.starts_with('(')
    };
    match upper.iter().rposition(is_like) {
        Some(at) => {
            let mut headers = upper.to_vec();
            headers[at][0].text = new.text.clone();
            Relation::Replaces(headers)
        }
        None => Relation::Section(new.text.clone()),
    }
}
