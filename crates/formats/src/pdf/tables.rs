//! Finds tables of figures by where their cells stand, and labels each value.

use super::columns::Line;
use super::message::Run;
use crate::table::{is_amount, sentence, short};
use inquest_common::regex;
use std::ops::Range;

const MAX_COLUMNS: usize = 64;
const MAX_HEADER_LINES: usize = 8;
/// Between two rows, this many lines may name a group or start a long label.
const MAX_LABEL_LINES: usize = 4;

struct Row {
    label: Option<Run>,
    values: Vec<Run>,
}

/// Each line as one run, and whether it is a table's row. Header lines go into the rows.
pub fn flatten(lines: &[Line]) -> Vec<(Run, bool)> {
    let rows: Vec<_> = lines.iter().map(row).collect();
    let (mut out, mut done) = (Vec::new(), 0);
    while let Some(first) = (done..lines.len()).find(|&at| rows[at].is_some()) {
        let starts = rows[first].iter().map(|row| row.values[0].left);
        let edge = starts.fold(f32::MAX, f32::min);
        let is_label = |at: usize| lines[at].cells.iter().all(|cell| cell.right < edge);
        let next = |&last: &usize| {
            let mut ahead = (last + 1..lines.len()).take(MAX_LABEL_LINES + 1);
            ahead.find(|&at| rows[at].is_some() || !is_label(at)).filter(|&at| rows[at].is_some())
        };
        let end = std::iter::successors(Some(first), next).last().unwrap_or(first) + 1;
        let columns = columns(&rows[first..end]);
        let labels = (done..first).rev().take(MAX_LABEL_LINES).take_while(|&at| is_label(at));
        let mut start = labels.last().unwrap_or(first);
        let is_header = |&at: &usize| is_header(&lines[at], &lines[at + 1], &columns);
        let top = (done..start).rev().take(MAX_HEADER_LINES).take_while(is_header).last();
        if top.is_none() {
            start = first;
        }
        let top = top.unwrap_or(start);
        out.extend(lines[done..top].iter().map(plain));
        let (mut names, mut unit) = (vec![String::new(); columns.len()], unit(&lines[done..first]));
        let mut corner = String::new();
        for line in &lines[top..start] {
            let rest = name_columns(line, &columns, &mut names);
            // Beside periods, it often says whose figures these are.
            if let [only] = &rest[..]
                && regex!(r"\b(19|20)\d\d$").is_match(&line.joined().text)
                && !only.text.starts_with('(')
                && unit_note(only).is_none()
            {
                corner = format!("{}: ", short(only.text.trim_end_matches(':')));
            }
            out.extend(rest.into_iter().map(|run| (run, true)));
        }
        if unit.is_empty() && top == done {
            unit = self::unit(&lines[..first]);
        }
        let table = Table { corner, columns, names, unit };
        out.extend(table.write(&lines[start..end], &rows[start..end]).map(|run| (run, true)));
        done = end;
    }
    out.extend(lines[done..].iter().map(plain));
    out
}

/// Words in cells far apart are a row too, though nothing tells which row is the header.
fn plain(line: &Line) -> (Run, bool) {
    let wide = line.cells.windows(2).filter(|it| it[1].left - it[0].right > it[0].size * 2.0);
    let is_row = wide.count() > usize::from(line.cells[0].text.chars().count() < 5);
    let texts: Vec<_> = line.cells.iter().map(|cell| cell.text.as_str()).collect();
    (Run { text: texts.join(if is_row { "; " } else { " " }), ..line.joined() }, is_row)
}

/// A label, then cells that are mostly figures.
fn row(line: &Line) -> Option<Row> {
    let mut values: Vec<Run> = Vec::new();
    let mut sign = String::new();
    for mut cell in line.cells.iter().flat_map(figures) {
        match (cell.text.as_str(), values.last_mut()) {
            ("$" | "€" | "£" | "¥", _) => sign = cell.text,
            ("%" | ")" | ")%", Some(last)) => last.append("", &cell),
            _ => {
                cell.text.insert_str(0, &std::mem::take(&mut sign));
                values.push(cell);
            }
        }
    }
    let label = (!is_amount(&values.first()?.text)).then(|| values.remove(0));
    let amounts = values.iter().filter(|cell| is_amount(&cell.text)).count();
    let is_labelled = label.as_ref().is_some_and(|it| it.text.contains(char::is_alphanumeric));
    let is_row = amounts > usize::from(!is_labelled) && amounts * 2 >= values.len();
    (is_row && values.len() <= MAX_COLUMNS).then_some(Row { label, values })
}

/// Parts figures that stand so close that they came as one run.
fn figures(cell: &Run) -> Vec<Run> {
    let words: Vec<_> = cell.text.split(' ').collect();
    let is_figure = |word: &&str| is_amount(word) || ["$", "€", "£", "¥", "%", ")"].contains(word);
    // Three digits after a space may be the thousands of one figure.
    if !words.iter().all(is_figure) || regex!(r"^-?\d{1,3}( \d{3})+(,\d+)?$").is_match(&cell.text) {
        return vec![cell.clone()];
    }
    let (step, mut left) = ((cell.right - cell.left) / cell.text.len() as f32, cell.left);
    let part = |word: &str| {
        let run = Run { text: word.into(), left, right: left + step * word.len() as f32, ..*cell };
        left = run.right + step;
        run
    };
    words.into_iter().map(part).collect()
}

/// The left and right edge of each column: the stretches that values cover.
fn columns(rows: &[Option<Row>]) -> Vec<(f32, f32)> {
    let rows = || rows.iter().flatten();
    let fullest = rows().max_by_key(|row| row.values.len());
    let mut columns: Vec<_> =
        fullest.iter().flat_map(|row| &row.values).map(|it| (it.left, it.right)).collect();
    for value in rows().flat_map(|row| &row.values) {
        let at = nearest(&columns, value);
        if distance(columns[at], value) > value.size && columns.len() < MAX_COLUMNS {
            columns.push((value.left, value.right));
        }
    }
    columns.sort_by(|a, b| a.0.total_cmp(&b.0));
    columns
}

/// Negative where they overlap.
fn distance((left, right): (f32, f32), cell: &Run) -> f32 {
    left.max(cell.left) - right.min(cell.right)
}

fn nearest(columns: &[(f32, f32)], cell: &Run) -> usize {
    let gap = |at: &usize| distance(columns[*at], cell);
    (0..columns.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
}

fn is_above(cell: &Run, columns: &[(f32, f32)]) -> bool {
    cell.centre() > columns[0].0 - cell.size * 4.0
}

fn is_header(line: &Line, below: &Line, columns: &[(f32, f32)]) -> bool {
    let (first, last) = (&line.cells[0], &line.cells[line.cells.len() - 1]);
    first.y - below.cells[0].y < first.size * 3.2
        && is_above(last, columns)
        && last.text.split(' ').count() <= 8
        && last.left > columns[0].0 - last.size * 8.0
        && unit(std::slice::from_ref(line)).is_empty() | (line.cells.len() > 1)
}

/// Adds a header line's cells to the names of the columns under them. Returns the others.
fn name_columns(line: &Line, columns: &[(f32, f32)], names: &mut [String]) -> Vec<Run> {
    let (cells, mut rest): (Vec<_>, Vec<_>) =
        line.cells.iter().cloned().partition(|cell| is_above(cell, columns));
    let groups = groups(&cells, columns);
    for (index, cell) in cells.into_iter().enumerate() {
        let is_under = |at: usize| match &groups {
            Some(groups) => groups[index].contains(&at),
            None => {
                let gap = distance(columns[at], &cell);
                gap < 0.0 || at == nearest(columns, &cell) && gap < cell.size * 3.0
            }
        };
        let under: Vec<_> = (0..columns.len()).filter(|&at| is_under(at)).collect();
        for &at in &under {
            names[at] = short(format!("{} {}", names[at], short(&cell.text)).trim_start()).into();
        }
        rest.extend(under.is_empty().then_some(cell));
    }
    rest
}

/// The columns that each header spans, if the headers share them evenly and each stands in
/// the middle of its share. Uneven shares are not guessed: a wrong label is worse than none.
fn groups(cells: &[Run], columns: &[(f32, f32)]) -> Option<Vec<Range<usize>>> {
    let extent = |group: &Range<usize>| (columns[group.start].0, columns[group.end - 1].1);
    let offset = |cell: &Run, group: &Range<usize>| {
        let (left, right) = extent(group);
        (cell.centre() - left.midpoint(right)).abs()
    };
    let slack = if cells.len() > 1 { 0.25 } else { 0.125 };
    let is_centred = |(cell, group): (&Run, &Range<usize>)| {
        let (left, right) = extent(group);
        offset(cell, group)
            < (right - left) * slack + cell.size * if group.len() == 1 { 4.0 } else { 1.0 }
    };
    let fits = |groups: &Vec<Range<usize>>| {
        groups.last().is_some_and(|last| last.end == columns.len())
            && cells.iter().zip(groups).all(is_centred)
    };
    let width = columns.len().checked_div(cells.len()).filter(|&width| width > 0)?;
    let even = (0..cells.len()).map(|at| at * width..(at + 1) * width).collect();
    Some(even).filter(fits)
}

/// A note such as "in millions" just above a table, without which its figures mislead.
fn unit(above: &[Line]) -> String {
    let mut cells = above.iter().rev().take(MAX_HEADER_LINES + 2).flat_map(|line| &line.cells);
    cells.find_map(unit_note).map_or(String::new(), |note| format!(" ({note})"))
}

fn unit_note(cell: &Run) -> Option<&str> {
    let note =
        regex!(r"(?i)(?:[$€£] (?:and \w+ )?)?\bin (?:thousands|millions|billions)\b[^():;.]{0,60}");
    Some(note.find(&cell.text)?.as_str().trim())
}

struct Table {
    corner: String,
    columns: Vec<(f32, f32)>,
    names: Vec<String>,
    unit: String,
}

impl Table {
    fn write(&self, lines: &[Line], rows: &[Option<Row>]) -> impl Iterator<Item = Run> + use<> {
        let mut out: Vec<Run> = Vec::new();
        // The last line without values, and whether it stands just above.
        let (mut group, mut is_adjacent): (Option<Run>, bool) = (None, false);
        for (line, row) in lines.iter().zip(rows) {
            let whole = line.joined();
            let Some(Row { label, values }) = row else {
                out.push(whole.clone());
                (group, is_adjacent) = (Some(whole), true);
                continue;
            };
            let mut label = label.as_ref().map_or(String::new(), |label| label.text.clone());
            let wraps = is_adjacent && (label.is_empty() || label.starts_with(char::is_lowercase));
            if let Some(start) = group.take_if(|_| wraps) {
                out.pop();
                label = format!("{} {label}", start.text);
            }
            group = group
                .filter(|it| whole.left > it.left + 1.0 || is_adjacent && it.text.ends_with(':'));
            if let Some(group) = &group {
                label = format!("{}, {label}", short(group.text.trim_end_matches(':')));
            }
            is_adjacent = false;
            let name = |value: &Run| self.names[nearest(&self.columns, value)].clone();
            let values: Vec<_> = values.iter().map(|it| (name(it), it.text.clone())).collect();
            let is_exempt = values.iter().all(|(_, value)| value.contains('%'))
                || self.unit.contains("except")
                    && regex!(r"(?i)\bper (\w+ )?share").is_match(&label);
            let label = label.trim_end_matches([' ', '.', ',']).to_string()
                + if is_exempt { "" } else { &self.unit };
            out.push(Run { text: sentence(&format!("{}{label}", self.corner), &values), ..whole });
        }
        out.into_iter()
    }
}
