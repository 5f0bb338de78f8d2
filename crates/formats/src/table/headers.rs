//! Tells a table's headers from its body, and finds the headers over each column.

use super::layout::Placed;
use super::limits::MAX_LABEL_BYTES;
use super::{is_value, period, scale};
use inquest_common::regex;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const MAX_HEADER_ROWS: usize = 12;

type Line = [Placed];

/// Rows that share their headers. A table has several blocks if new headers stand in its body.
pub struct Block<'a> {
    /// The text over the rows' labels.
    pub corner: Vec<&'a str>,
    /// The header rows, without the corner.
    pub head: Vec<&'a Line>,
    pub body: &'a [Vec<Placed>],
}

/// Where the rows' labels end and their values begin.
#[derive(Clone, Copy)]
pub struct Stub {
    left: usize,
    values_left: usize,
}

impl Stub {
    pub fn of(rows: &[Vec<Placed>]) -> Self {
        let left = rows.iter().map(|row| row[0].left).min().unwrap_or(0);
        let values_left = rows.iter().filter_map(|row| Some(row.get(1)?.left)).min();
        let firsts = || rows.iter().filter(|row| row.len() > 1).map(|row| &*row[0].text);
        // Years over a row of amounts have no labels beside them.
        let is_unlabelled = firsts().any(is_value)
            && firsts().all(|text| is_value(text) || period::is_period(text))
            && (firsts().next().is_some_and(period::is_period)
                || firsts().any(|text| text.starts_with(['$', '€', '£'])));
        Self {
            left,
            values_left: if is_unlabelled { 0 } else { values_left.unwrap_or(usize::MAX) },
        }
    }

    /// A row's label, if it has one, and its other cells.
    pub fn split(self, row: &Line) -> (Option<&Placed>, &Line) {
        let first = &row[0];
        let is_label = match is_value(&first.text) {
            true => first.left == self.left && first.left < self.values_left,
            false => first.left < self.values_left,
        };
        if is_label { (Some(first), &row[1..]) } else { (None, row) }
    }

    pub fn reaches_values(self, cell: &Placed) -> bool {
        cell.right > self.values_left
    }

    fn has_values(self, row: &Line) -> bool {
        self.split(row).1.iter().any(|cell| is_value(&cell.text))
    }

    /// Whether it has nothing that could name a row of values.
    fn is_unlabelled(self, row: &Line) -> bool {
        let label = self.split(row).0;
        label.is_none_or(|label| label.is_copy || scale::is_note(&label.text))
    }
}

/// The titles above the headers, and the blocks. The file marks the grid's first `marked` rows as
/// headers.
pub fn split(rows: &[Vec<Placed>], marked: usize, stub: Stub) -> (Vec<&Placed>, Vec<Block<'_>>) {
    let alone = rows.iter().take_while(|row| stub.split(row).1.is_empty()).count();
    let mut depth = header_depth(&rows[alone..], marked, stub);
    // With no headers, the last line above the values is their section.
    let is_section = depth == 0 && alone < rows.len();
    let (titles, mut rest) = rows.split_at(alone.saturating_sub(is_section.into()));
    let mut blocks: Vec<Block> = Vec::new();
    while !rest.is_empty() {
        let (head, body) = rest.split_at(depth);
        let labels = head.iter().filter_map(|row| stub.split(row).0);
        let corner = labels.filter(|label| !label.is_copy).map(|label| &*label.text).collect();
        let head = head.iter().map(|row| stub.split(row).1).filter(|row| !row.is_empty());
        let mut block = Block { corner, head: head.collect(), body };
        if let Some(last) = blocks.last() {
            block.fill_from(last);
        }
        let next = (1..body.len()).find_map(|at| Some((at, block.new_depth(&body[at..], stub)?)));
        let (end, next_depth) = next.unwrap_or((body.len(), 0));
        (block.body, rest) = body.split_at(end);
        depth = next_depth;
        blocks.push(block);
    }
    (titles.iter().map(|row| &row[0]).collect(), blocks)
}

fn header_depth(rows: &[Vec<Placed>], marked: usize, stub: Stub) -> usize {
    let [first, second, ..] = rows else { return 0 };
    let is_marked = |row: &Line| row[0].origin.0 < marked;
    let trusts_marks = !rows.last().is_some_and(|row| is_marked(row));
    let is_bold = |row: &Line| row.iter().all(|cell| cell.is_bold);
    let stands_out = is_bold(first) && !is_bold(second);
    let has_label = stub.split(first).0.is_some();
    let is_header = if is_marked(first) {
        true
    } else if stub.has_values(first) {
        // Numbers can head columns, as doses or weeks do.
        let is_plain = |cell: &Placed| !is_value(&cell.text) || cell.text.parse::<u8>().is_ok();
        first.iter().all(is_plain) && (stands_out || !has_label && stub.split(second).0.is_some())
    } else {
        // Two columns of words are a list of names and values.
        let is_list =
            first.len() == 2 && has_label && second.len() == 2 && !stub.has_values(second);
        !is_list || stands_out || stub.is_unlabelled(second) != stub.is_unlabelled(first)
    };
    let mut depth = usize::from(is_header);
    for (at, row) in rows.iter().enumerate().take(MAX_HEADER_ROWS.min(rows.len() - 1)).skip(1) {
        let cells = stub.split(row).1;
        if cells.is_empty() && depth > 0 {
            continue;
        }
        let continues = || {
            let above = &rows[depth - 1];
            let divides = |over: &Placed| overlapping(cells, over.left..over.right).len() > 1;
            let is_fuller = stub.is_unlabelled(above) && cells.len() > stub.split(above).1.len();
            let names_periods = cells.iter().all(|cell| period::is_period(&cell.text));
            let has_periods = above.iter().any(|cell| period::is_period(&cell.text));
            stub.is_unlabelled(row) && (at == depth || names_periods || cells.len() == 1)
                || stub.split(above).1.iter().any(divides)
                || at == depth
                    && (is_fuller
                        || above.iter().all(|cell| regex!(r"^\(\w\)$").is_match(&cell.text)))
                || names_periods
                    && !has_periods
                    && rows.get(at + 1).is_some_and(|it| it.len() == 1 || stub.has_values(it))
        };
        if depth == 0 || !(trusts_marks && is_marked(row) || !stub.has_values(row) && continues()) {
            break;
        }
        depth = at + 1;
    }
    depth
}

impl<'a> Block<'a> {
    /// The number of new header rows, if `rows` open with some.
    fn new_depth(&self, rows: &[Vec<Placed>], stub: Stub) -> Option<usize> {
        let cells = stub.split(&rows[0]).1;
        if cells.is_empty() || stub.has_values(&rows[0]) {
            return None;
        }
        let repeats = |head: &&Line| {
            head.len() == cells.len() && head.iter().zip(cells).all(|(a, b)| a.text == b.text)
        };
        let is_repeat = self.head.iter().any(repeats);
        if !is_repeat && !stub.is_unlabelled(&rows[0]) {
            return None;
        }
        let depth = header_depth(rows, 0, stub);
        let is_dated = rows[..depth].iter().any(|row| has_period(stub.split(row).1));
        let replaces = cells.len() > 1 || depth > 1 || self.head.iter().any(|row| has_period(row));
        let values = rows[depth..].iter().take(4).find(|row| stub.has_values(row));
        // Words over every one of the next values, with no label beside them.
        let are_words =
            cells.iter().all(|cell| cell.text.starts_with(char::is_uppercase) && !cell.is_copy);
        let names_all = are_words
            && cells.len() > 1
            && stub.split(&rows[0]).0.is_none()
            && values.is_some_and(|row| stub.split(row).1.len() <= cells.len());
        (depth > 0 && (is_repeat || names_all || is_dated && replaces && values.is_some()))
            .then_some(depth)
    }

    /// New headers may give only a new period, and leave the rest as it was.
    fn fill_from(&mut self, last: &Self) {
        if self.corner.is_empty() {
            self.corner = last.corner.iter().copied().filter(|it| !period::is_period(it)).collect();
        }
        let dated = last.head.iter().position(|row| has_period(row));
        if let ([new], Some(at)) = (&self.head[..], dated)
            && has_period(new)
        {
            let new: &'a Line = new;
            self.head.clone_from(&last.head);
            self.head[at] = new;
        }
    }

    /// The grid's columns that hold values, from left to right. The narrowest cells mark them out,
    /// which leaves spacer columns aside.
    pub fn columns(&self, stub: Stub) -> Vec<Range<usize>> {
        let cells = self.body.iter().map(|row| stub.split(row).1);
        let cells = cells.filter(|cells| !matches!(cells, [only] if scale::is_note(&only.text)));
        let by_width = BTreeSet::from_iter(cells.flatten().map(|it| (it.right - it.left, it.left)));
        let mut columns = BTreeMap::new();
        for (width, left) in by_width {
            if columns.range(..left + width).next_back().is_none_or(|(_, right)| *right <= left) {
                columns.insert(left, left + width);
            }
        }
        columns.into_iter().map(|(left, right)| left..right).collect()
    }

    /// The headers over each of these columns, from the top down.
    pub fn paths(&self, columns: &[Range<usize>]) -> Vec<Vec<&'a str>> {
        let mut paths = vec![Vec::new(); columns.len()];
        for (level, &row) in self.head.iter().enumerate() {
            let below = self.head.get(level + 1).copied().unwrap_or_default();
            let reaches_right = names_groups(row, below);
            for (at, column) in columns.iter().enumerate() {
                // A header may stand over the currency sign alone.
                let before = at.checked_sub(1).map_or(0, |before| columns[before].end);
                let sign = column.start.saturating_sub(1).max(before)..column.start;
                let covering = overlapping(row, column.clone());
                // Every value in the column is merged over several headers.
                let others = covering.iter().rev().skip(1).take(MAX_HEADER_ROWS).rev();
                paths[at].extend(others.map(|cell| &*cell.text));
                let over = covering.last();
                let over =
                    over.or_else(|| overlapping(row, sign).last().filter(|it| it.left >= before));
                let group = || {
                    let passed = row.partition_point(|cell| cell.left <= column.start);
                    let has_header = !overlapping(below, column.clone()).is_empty();
                    row.get(passed.saturating_sub(1))
                        .filter(|_| reaches_right && has_header && (passed > 0 || row.len() == 1))
                };
                paths[at].extend(over.or_else(group).map(|cell| &*cell.text));
            }
        }
        paths.iter_mut().for_each(Vec::dedup);
        paths
    }
}

/// A format with no merged cells names a group only over its first column.
fn names_groups(row: &Line, below: &Line) -> bool {
    if row.len() >= below.len()
        || row.iter().any(|cell| overlapping(below, cell.left..cell.right).len() > 1)
    {
        return false;
    }
    let names = BTreeSet::from_iter(below.iter().map(|cell| &cell.text));
    row.len() > 1 && names.len() < below.len() && !below.iter().any(|cell| cell.is_copy)
        || row.len() == 1
            && !row[0].is_copy
            && below.iter().all(|cell| period::is_period(&cell.text))
}

fn has_period(cells: &Line) -> bool {
    cells.iter().any(|cell| period::is_period(&cell.text))
}

fn overlapping(row: &Line, range: Range<usize>) -> &Line {
    if range.is_empty() {
        return &[];
    }
    let rest = &row[row.partition_point(|cell| cell.right <= range.start)..];
    &rest[..rest.partition_point(|cell| cell.left < range.end)]
}

/// A path is repeated on every row, so its longest parts are cut to fit.
pub fn shortened(path: &[&str]) -> Vec<String> {
    let mut lengths = Vec::from_iter(path.iter().map(|part| part.len()));
    lengths.sort_unstable();
    let (mut room, mut most) = (MAX_LABEL_BYTES, 0);
    for (done, length) in lengths.into_iter().enumerate() {
        most = length.min(room / (path.len() - done));
        room -= most;
    }
    path.iter().map(|part| part[..part.floor_char_boundary(most)].trim_end().into()).collect()
}
