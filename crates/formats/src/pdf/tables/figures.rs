//! Finds the rows and columns of a table of figures.

use super::geometry::{Extent, distance, nearest, step};
use super::headers;
use super::table::{Row, Table, append};
use crate::pdf::cells::{Cells, MAX_COLUMNS, is_cut, is_figure, is_in_brackets};
use crate::pdf::line::Line;
use crate::pdf::message::Run;
use inquest_common::regex;
use std::ops::Range;

/// Between two rows, this many lines may name a section or start a long label.
const MAX_LABEL_LINES: usize = 6;
/// In ems. Lines of one cell are closer than the first, and rows closer than the second.
const WRAP_STEP: f32 = 1.45;
const MAX_STEP: f32 = 4.5;

/// The table whose first row of figures is `first`, and the lines that it takes.
pub fn table(lines: &[Line], cells: &[Cells], first: usize, page: u32) -> (Table, Range<usize>) {
    let end = end(lines, cells, first);
    let mut body = with_labels(&cells[first..end]);
    let columns = columns(&body);
    let left = lines[first..end].iter().map(|line| line.cells[0].left).fold(f32::MAX, f32::min);
    let is_above = |&at: &usize| {
        is_label(&lines[at], columns[0].0) && step(&lines[at], &lines[at + 1]) < MAX_STEP
    };
    let labels =
        (0..first).rev().take(MAX_LABEL_LINES).take_while(is_above).last().unwrap_or(first);
    let top = headers::top(&lines[..=labels], &columns, left);
    // With no header above them, they may be the end of a paragraph, or a heading.
    let is_own = |&at: &usize| {
        let text = &lines[at].cells[0].text;
        top < labels
            || labels == 0
                && !text.ends_with('.')
                && !regex!(r"^(Table|Note|NOTE|Item|ITEM|[0-9])").is_match(text)
    };
    let start = (labels..first).rev().take_while(is_own).last().unwrap_or(first);
    body.splice(
        ..0,
        lines[start..first]
            .iter()
            .map(|line| Cells { label: Some(line.joined()), values: Vec::new() }),
    );
    let (stub, headers) = headers::read(&lines[top..labels], &columns);
    let rows = rows(body, &columns, page);
    (Table { columns, stub, headers, rows }, if top < labels { top } else { start }..end)
}

/// A line with nothing over the values.
fn is_label(line: &Line, edge: f32) -> bool {
    let (first, last) = (&line.cells[0], &line.cells[line.cells.len() - 1]);
    last.right < edge
        || line.cells.len() == 1
            && first.left < edge - first.size * 12.0
            && names_section(&first.text)
}

/// A section's name may run under the values, but it does not introduce them as prose does.
fn names_section(text: &str) -> bool {
    text.len() < 130
        && !text.ends_with('.')
        && !regex!(r"(?i)follow|below|\btable\b|\b(is|are|was|were)\b|\. ").is_match(text)
}

/// The line after the table's last.
fn end(lines: &[Line], cells: &[Cells], first: usize) -> usize {
    let (mut known, mut end) = (Vec::new(), first + 1);
    widen(&mut known, &cells[first].values);
    let is_aligned = |known: &[Extent], values: &[Run]| {
        let aligned = values.iter().filter(|it| distance(known[nearest(known, it)], it) < it.size);
        aligned.count() * 2 > values.len()
    };
    for at in first + 1..lines.len() {
        let (line, step) = (&cells[at], step(&lines[at - 1], &lines[at]));
        let edge = known
            .iter()
            .map(|it| it.0)
            .filter(|&x| x > lines[first].cells[0].right)
            .fold(f32::MAX, f32::min);
        let is_next = at == end;
        let is_taken = if step > MAX_STEP || at > end + MAX_LABEL_LINES {
            break;
        } else if line.is_row() {
            // A section may fill columns that the rows before it left empty.
            is_next
                || is_aligned(&known, &line.values)
                || at == end + 1 && step < WRAP_STEP * 1.5 && end == first + 1
        } else if is_label(&lines[at], edge) {
            let is_wrapped = is_next && step < WRAP_STEP && continues(&lines[at].cells[0].text);
            end += usize::from(is_wrapped);
            continue;
        } else if line.figures() > 0 {
            is_aligned(&known, &line.values)
        } else {
            is_next && step < 2.0 && is_words(&lines[at], &lines[at - 1], step)
        };
        if !is_taken {
            break;
        }
        widen(&mut known, &line.values);
        end = at + 1;
    }
    end
}

/// A row of words such as "yes", or more of the words in the row above, and no new header.
fn is_words(line: &Line, above: &Line, step: f32) -> bool {
    let is_under = |cell: &Run, is_text: bool| {
        above.cells.iter().take(MAX_COLUMNS).any(|it| {
            distance((it.left, it.right), cell) < 0.0 && !(is_text && is_figure(&it.text))
        })
    };
    let is_plain =
        |cell: &Run| !cell.is_bold && !regex!(r"(19|20)[0-9]{2}|^\(").is_match(&cell.text);
    let wraps =
        |cell: &Run| {
            above.cells.iter().take(MAX_COLUMNS).any(|it| {
                (it.left - cell.left).abs() < 1.0 && it.right + it.size * 6.0 > cell.right
            })
        };
    let is_full = line.cells.len() == above.cells.len() && line.cells.len() > 2;
    line.cells.len() <= MAX_COLUMNS
        && (is_full && line.cells.iter().all(|it| is_plain(it) && is_under(it, false))
            || step < WRAP_STEP && line.cells.iter().all(|it| is_under(it, true) && wraps(it)))
}

/// Makes a label of a figure that stands in the labels' column, and the reverse for words.
fn with_labels(lines: &[Cells]) -> Vec<Cells> {
    let labelled = lines.iter().filter(|it| it.label.is_some() && it.is_row());
    let edge = labelled.map(|it| it.values[0].left).reduce(f32::min).unwrap_or_else(|| {
        // With no labels in words, a first column of plain numbers serves.
        let is_plain = |it: &&Run| lines.len() > 1 && !it.text.contains(['$', '€', '£', '%']);
        let firsts = lines.iter().filter(|it| it.is_row()).map(|it| &it.values[0]);
        let first = firsts.min_by(|a, b| a.left.total_cmp(&b.left));
        first.map_or(0.0, |it| if is_plain(&it) { it.right + it.size } else { it.left })
    });
    let left = lines.iter().flat_map(|it| &it.label).map(|it| it.left).fold(edge, f32::min);
    let place = |line: &Cells| {
        let mut all = Vec::from_iter(line.label.iter().chain(&line.values).cloned());
        let is_label = match &line.label {
            Some(label) => label.left < edge - 1.0 || line.is_row(),
            None => all.len() > 1 && all[0].right < edge && all[0].left < left + all[0].size * 3.0,
        };
        Cells { label: is_label.then(|| all.remove(0)), values: all }
    };
    lines.iter().map(place).collect()
}

/// The stretches that values cover, from left to right.
fn columns(body: &[Cells]) -> Vec<Extent> {
    let mut rows = Vec::from_iter(body);
    rows.sort_by_key(|row| std::cmp::Reverse(row.values.len()));
    let mut columns = Vec::new();
    rows.iter().for_each(|row| widen(&mut columns, &row.values));
    columns.sort_by(|a, b| a.0.total_cmp(&b.0));
    columns
}

/// Adds a row's values to the columns that they fall in, or as new ones.
fn widen(columns: &mut Vec<Extent>, values: &[Run]) {
    let known = columns.len();
    for value in values.iter().take(MAX_COLUMNS) {
        let at = nearest(&columns[..known], value);
        let overlaps = columns.iter().filter(|it| distance(**it, value) < 0.0).count();
        if known == 0
            || distance(columns[at], value) > value.size * 0.8 && columns.len() < MAX_COLUMNS
        {
            columns.push((value.left, value.right));
        } else if overlaps < 2 {
            columns[at] = (columns[at].0.min(value.left), columns[at].1.max(value.right));
        }
    }
}

/// Joins the lines of a row whose label or values wrap.
fn rows(body: Vec<Cells>, columns: &[Extent], page: u32) -> Vec<Row> {
    let values = body.windows(2).filter(|pair| pair.iter().all(Cells::is_row));
    let mut steps = Vec::from_iter(
        values.map(|it| (it[0].values[0].y - it[1].values[0].y) / it[1].values[0].size),
    );
    steps.sort_by(f32::total_cmp);
    let row_step = steps.get(steps.len() / 4).copied().unwrap_or(0.0);
    let mut rows: Vec<Row> = Vec::new();
    for line in body {
        match rows.last_mut().filter(|row| is_same_row(row, &line, columns, row_step)) {
            Some(row) => {
                line.label.iter().for_each(|label| append(&mut row.label, label));
                row.add(&line.values, columns);
            }
            None => rows.push(Row::new(page, line.label, &line.values, columns)),
        }
    }
    rows
}

/// `row_step` is how far apart the rows usually are, in ems.
fn is_same_row(row: &Row, line: &Cells, columns: &[Extent], row_step: f32) -> bool {
    let Some(first) = line.label.as_ref().or(line.values.first()) else { return false };
    let above = row.label.iter().chain(row.values.iter().flatten());
    let step = (above.map(|it| it.y).fold(f32::MAX, f32::min) - first.y) / first.size;
    let Some(label) = row.label.as_ref().filter(|it| step < 1.7 && it.text.len() < 400) else {
        return false;
    };
    if row.has_values() {
        let closes = |it: &Run| {
            row.values[nearest(columns, it)].as_ref().is_some_and(|above| {
                is_cut(&above.text)
                    && (!is_in_brackets(&above.text)
                        || it.text.matches(')').count() > it.text.matches('(').count())
            })
        };
        if line.values.iter().any(closes) {
            return true;
        }
        // An interval or a standard error, under its estimate.
        let is_spread = |value: &Run| {
            let estimate = row.values[nearest(columns, value)].as_ref();
            value.text.starts_with(['(', '['])
                && value.text.contains(['.', '–'])
                && estimate
                    .is_some_and(|it| it.underline.is_none() && !it.text.ends_with([')', ']']))
        };
        return match (&line.label, line.figures()) {
            (Some(_), 0) if line.values.is_empty() => {
                step < 0.9 || step < WRAP_STEP && continues(&first.text)
            }
            (Some(_), 0) => step < WRAP_STEP && continues(&first.text),
            (None, 0) => true,
            (None, _) => line.values.iter().all(is_spread),
            (Some(_), _) => false,
        };
    }
    let is_cut = regex!(r"(?:[,&-]|\b(?:and|or|of|for|to|in|on|from|by|with|the|at|before|net))$")
        .is_match(&label.text)
        || is_in_brackets(&label.text);
    // The next word would not have fitted on the line.
    let word = first.text.split(' ').next().map_or(0, str::len) as f32 * first.size * 0.5;
    let is_full = label.right + word > columns[0].0 - first.size * 2.0
        && label.right - label.left > first.size * 12.0
        && label.right < columns[0].0;
    let is_alike = label.is_bold == first.is_bold && step < WRAP_STEP;
    let is_close = step < row_step * 0.88 && (label.size - first.size).abs() < 0.3;
    let wraps = is_alike && (continues(&first.text) || is_cut || is_full || is_close);
    !label.text.ends_with(':') && (line.label.is_none() || wraps)
}

/// Whether a label's line reads as more of the one before.
fn continues(text: &str) -> bool {
    regex!(r"^\(?\p{Ll}+(?:$|[^\p{Lu}\p{Ll}])").is_match(text) && !text.ends_with(':')
}
