//! Finds the tables on a sheet, stacked or side by side, and the lines of text around them.

use crate::rows::{Row, is_amount};
use inquest_common::regex;
use std::collections::HashSet;
use std::ops::Range;

/// Each costs a pass over the rows.
const MAX_SIDE_BY_SIDE: usize = 32;
/// A header is this near to the first figures under it.
pub const MAX_HEADER_ROWS: usize = 6;

/// The part of a row that lies in some columns, if it has any text.
#[derive(Clone)]
pub struct Line<'a> {
    pub row: &'a Row,
    /// From its first cell with text to its last.
    pub columns: Range<usize>,
    filled: usize,
    follows_gap: bool,
}

/// A table, which may have no rows, with its titles and notes.
#[derive(Default)]
pub struct Block<'a> {
    pub above: Vec<Line<'a>>,
    pub table: Vec<Line<'a>>,
    pub below: Vec<Line<'a>>,
}

impl<'a> Line<'a> {
    fn new(row: &'a Row, within: Range<usize>, follows_gap: bool) -> Option<Self> {
        let mut columns = (within.start..within.end.min(row.cells.len())).filter(|&at| row.has(at));
        let first = columns.next()?;
        let (filled, last) = columns.fold((1, first), |(count, _), at| (count + 1, at));
        Some(Self { row, columns: first..last + 1, filled, follows_gap })
    }

    /// Each cell that has text, with its column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let row = self.row;
        self.columns.clone().filter(|&at| row.has(at)).map(|at| (at, &*row.cells[at]))
    }

    pub fn cell(&self, column: usize) -> &'a str {
        if self.columns.contains(&column) { &self.row.cells[column] } else { "" }
    }

    pub fn text(&self) -> String {
        self.cells().fold(String::new(), |text, (_, cell)| {
            // A title in CSV may have no quotes, so that "$1,000s" is two cells.
            let is_cut = self.row.details.is_empty()
                && text.ends_with(|c: char| c.is_ascii_digit())
                && regex!(r"\A[0-9]{3}(?:[^0-9]|\z)").is_match(cell);
            let separator = if is_cut { "," } else { " " };
            if text.is_empty() { cell.into() } else { text + separator + cell }
        })
    }

    /// The cells to the right of the rows' labels.
    pub fn values(&self, stub: usize) -> impl Iterator<Item = (usize, &'a str)> {
        self.cells().filter(move |it| it.0 > stub)
    }

    pub fn has_amounts(&self, stub: usize) -> bool {
        self.values(stub).any(|it| is_amount(it.1))
    }

    pub fn is_bold(&self) -> bool {
        self.cells().all(|it| self.row.detail(it.0).is_bold)
    }

    /// Whether its cells could head columns. Years could, if they are in sequence.
    pub fn is_labels(&self, stub: usize) -> bool {
        let is_missing = regex!(
            r"(?i)\A(?:[^\p{L}\d%]*|n[./ ]*[admsr]\.?|nil|none|null|nan|tb[acd]|#.*|[a-z])\z"
        );
        let is_sentence = |text: &str| text.ends_with('.') && text.split(' ').count() > 8;
        let years = Vec::from_iter(self.values(stub).filter_map(|it| it.1.parse::<i64>().ok()));
        let in_sequence = years.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 10);
        !self.has_amounts(stub)
            && in_sequence
            && self.values(stub).any(|it| !is_missing.is_match(it.1))
            && !self.values(stub).any(|it| is_sentence(it.1))
    }
}

pub fn blocks(rows: &[Row]) -> Vec<Block<'_>> {
    let lines = rows.iter().filter_map(|row| Line::new(row, 0..usize::MAX, row.follows_gap));
    // A wide table may lie under two narrow ones, and hide the empty column between them.
    let parts = side_by_side(lines.collect()).into_iter().flat_map(stacked).flat_map(side_by_side);
    parts.flat_map(stacked).map(block).collect()
}

pub fn left_edge(lines: &[Line]) -> usize {
    let wide = lines.iter().filter(|line| line.filled > 1);
    wide.map(|line| line.columns.start).min().unwrap_or_default()
}

#[derive(Clone, Copy, Default)]
struct ColumnCounts {
    amounts: usize,
    others: usize,
}

/// Splits at each empty column that has a table on its left and new row labels on its right.
/// Other empty columns only space one table's figures out.
fn side_by_side(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut counts =
        vec![ColumnCounts::default(); lines.iter().map(|it| it.columns.end).max().unwrap_or(0)];
    for (at, text) in lines.iter().filter(|line| line.filled > 1).flat_map(Line::cells) {
        match is_amount(text) {
            true => counts[at].amounts += 1,
            false => counts[at].others += usize::from(text.contains(char::is_alphanumeric)),
        }
    }
    let used =
        Vec::from_iter((0..counts.len()).filter(|&at| counts[at].amounts + counts[at].others > 0));
    let has_amounts = |columns: &[usize]| columns.iter().any(|&at| counts[at].amounts > 0);
    let (mut cuts, mut from) = (vec![0], 0);
    for at in 2..used.len() {
        let (left, column, right) = (&used[from..at], used[at], &used[at + 1..]);
        if cuts.len() < MAX_SIDE_BY_SIDE
            && column > used[at - 1] + 1
            && left.len() > 1
            && !right.is_empty()
            && counts[column].others > counts[column].amounts.max(1)
            && (has_amounts(left) || !has_amounts(right) || left.len() > 2)
            && labels_rows(&lines, column)
        {
            cuts.push(column);
            from = at;
        }
    }
    if cuts.len() == 1 {
        return vec![lines];
    }
    // Titles that stand apart from the tables, or reach over them all, are those of each.
    let titles = lines.iter().take_while(|line| line.filled == 1).count();
    let apart = (1..=titles).rev().find(|&at| lines.get(at).is_some_and(|it| it.follows_gap));
    let part = |columns: Range<usize>| {
        let is_shared = |&(at, line): &(usize, &Line)| {
            let start = line.columns.start;
            let reach = start + line.row.detail(start).width as usize;
            start < columns.start && (Some(at) < apart || reach > columns.start)
        };
        let shared = lines[..titles].iter().enumerate().take(MAX_HEADER_ROWS).filter(is_shared);
        let (mut part, mut gap) = (Vec::from_iter(shared.map(|it| it.1.clone())), false);
        for line in &lines {
            let within = columns.start.max(line.columns.start)..columns.end.min(line.columns.end);
            let piece = Line::new(line.row, within, gap || line.follows_gap);
            gap = piece.is_none();
            part.extend(piece);
        }
        part
    };
    cuts.push(usize::MAX);
    cuts.windows(2).map(|pair| part(pair[0]..pair[1])).collect()
}

/// Row labels mostly differ from each other, unlike a column of units or remarks.
fn labels_rows(lines: &[Line], column: usize) -> bool {
    let labels = lines.iter().map(|line| line.cell(column)).filter(|it| !it.is_empty());
    let labels = Vec::from_iter(labels.take(20));
    HashSet::<_>::from_iter(&labels).len() * 4 > labels.len() * 3
}

/// Splits before each new header, and the titles above it.
fn stacked(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let stub = left_edge(&lines);
    let wide = Vec::from_iter((0..lines.len()).filter(|&at| lines[at].filled > 1));
    let (mut cuts, mut first) = (Vec::new(), 0);
    let (mut right_edge, mut has_amounts) = (0, false);
    for (nth, &at) in wide.iter().enumerate() {
        if nth > 0 {
            let start = wide[nth - 1] + 1;
            let next =
                lines[at + 1..].iter().take(MAX_HEADER_ROWS).take_while(|it| !it.follows_gap);
            let boundary = Boundary {
                header: &lines[wide[first]],
                last: &lines[start - 1],
                between: &lines[start..at],
                line: &lines[at],
                next: next.filter(|it| it.filled > 1).collect(),
                stub,
                right_edge,
                has_amounts,
            };
            if boundary.starts_table() {
                // Notes cling to the table above, and titles to the one below.
                cuts.push((start..=at).find(|&at| lines[at].follows_gap).unwrap_or(start));
                (first, right_edge, has_amounts) = (nth, 0, false);
            }
        }
        right_edge = right_edge.max(lines[at].columns.end);
        has_amounts |= lines[at].has_amounts(stub);
    }
    let mut parts = Vec::from_iter(cuts.into_iter().rev().map(|cut| lines.split_off(cut)));
    parts.push(lines);
    parts.reverse();
    parts
}

/// A row of several cells, and what is known of the table above it.
struct Boundary<'a> {
    header: &'a Line<'a>,
    last: &'a Line<'a>,
    /// The lines of one cell since `last`.
    between: &'a [Line<'a>],
    line: &'a Line<'a>,
    /// The next few rows, up to a gap.
    next: Vec<&'a Line<'a>>,
    stub: usize,
    right_edge: usize,
    has_amounts: bool,
}

impl Boundary<'_> {
    fn starts_table(&self) -> bool {
        let Self { line, stub, .. } = *self;
        let has_gap = line.follows_gap || self.between.iter().any(|it| it.follows_gap);
        if !has_gap && !self.has_amounts {
            return false;
        }
        let right_edge =
            self.next.iter().map(|it| it.columns.end).fold(line.columns.end, usize::max);
        let has_other_width = right_edge != self.right_edge && !self.next.is_empty();
        if !line.is_labels(stub) {
            // A blank row alone parts the sections of a statement, or a header from its rows.
            return has_gap
                && has_other_width
                && (self.has_amounts && right_edge > self.right_edge || !self.between.is_empty());
        }
        let heads_amounts = |other: &&Line| line.values(stub).any(|it| is_amount(other.cell(it.0)));
        let (is_over, is_under) = (self.next.iter().any(heads_amounts), heads_amounts(&self.last));
        match has_gap {
            true => {
                is_over
                    || is_under && !self.next.is_empty()
                    || has_other_width
                    || self.is_marked_as_header()
            }
            false => {
                is_under && is_over && (self.is_marked_as_header() || self.has_distinct_names())
            }
        }
    }

    fn is_marked_as_header(&self) -> bool {
        let corner = self.line.cell(self.stub);
        !self.between.is_empty() && !std::ptr::eq(self.last, self.header)
            || self.line.is_bold() && self.next.first().is_some_and(|next| !next.is_bold())
            || corner == self.header.cell(self.stub)
    }

    /// "Staff" and "Vans" are headers; "closed" and "closed" are values.
    fn has_distinct_names(&self) -> bool {
        let names = Vec::from_iter(self.line.values(self.stub).map(|it| it.1));
        let is_name = |name: &&str| name.starts_with(char::is_uppercase);
        names.len() > 1
            && names.iter().all(is_name)
            && HashSet::<_>::from_iter(&names).len() == names.len()
    }
}

/// Parts a table from the lines above and below it.
fn block(mut lines: Vec<Line>) -> Block {
    let stub = left_edge(&lines);
    let Some(last) = lines.iter().rposition(|line| line.filled > 1) else {
        return Block { above: lines, ..Block::default() };
    };
    let below = lines.split_off(last + 1);
    // Names with values, such as "Source:" and "Survey", may stand above a wider table.
    let header = lines.iter().position(|line| line.filled > 2).filter(|&at| {
        let amounts = lines[at + 1..].iter().take(MAX_HEADER_ROWS).any(|it| it.has_amounts(stub));
        lines[at].is_labels(stub) && !lines[at].cell(stub).is_empty() && amounts
    });
    let mut start = header.or(lines.iter().position(|line| line.filled > 1)).unwrap_or_default();
    // A line over the figures' columns, such as "Year ended June 30", heads them.
    while start > 0 && !lines[start].follows_gap && heads_columns(&lines[start - 1], stub) {
        start -= 1;
    }
    let table = lines.split_off(start);
    Block { above: lines, table, below }
}

fn heads_columns(line: &Line, stub: usize) -> bool {
    let is_merged = || line.values(stub).any(|it| line.row.detail(it.0).width > 1);
    line.is_labels(stub)
        && (line.columns.start > stub || is_merged() && !line.cell(stub).ends_with(':'))
}
