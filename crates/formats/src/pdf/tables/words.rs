//! Finds a table of words, by a header that is bold or ruled and the cells that line up under it.

use super::geometry::{Extent, distance, nearest, step};
use super::headers::Header;
use super::table::{Row, Table, append};
use crate::pdf::cells::{Cells, MAX_COLUMNS, is_marker};
use crate::pdf::line::Line;
use crate::pdf::message::Run;
use std::ops::Range;

/// The table whose header is the line `top`, and the lines that it takes.
pub fn table(
    lines: &[Line],
    cells: &[Cells],
    top: usize,
    page: u32,
) -> Option<(Table, Range<usize>)> {
    let head = &lines[top].cells;
    let is_bold = |cells: &[Run]| cells.iter().all(|cell| cell.is_bold);
    let is_first = top == 0 || lines[top - 1].cells.len() == 1;
    let is_header = (2..=MAX_COLUMNS).contains(&head.len())
        && (is_bold(head) || is_first && head.iter().all(|cell| cell.underline.is_some()))
        && head.iter().all(|cell| cell.text.len() < 60 && cell.text.contains(char::is_alphabetic))
        && !is_marker(&head[0].text);
    let columns = Vec::from_iter(is_header.then_some(head)?.iter().map(|it| (it.left, it.right)));
    let fits = |&at: &usize| {
        let (line, step) = (&lines[at].cells, step(&lines[at - 1], &lines[at]));
        let is_alone = line.len() == 1 && nearest(&columns, &line[0]) == 0;
        step < if is_alone { 1.4 } else { 3.5 } && !is_bold(line) && is_aligned(line, &columns)
    };
    let end = (top + 1..lines.len()).take_while(fits).last()? + 1;
    let mut rows: Vec<Row> = Vec::new();
    for line in &lines[top + 1..end] {
        let (label, values) =
            line.cells.split_at(usize::from(nearest(&columns, &line.cells[0]) == 0));
        let is_new = label.iter().any(|it| {
            !it.text.starts_with(char::is_lowercase) || values.len() + 1 == columns.len()
        }) && !values.is_empty();
        match rows.last_mut().filter(|_| !is_new) {
            Some(row) => {
                label.iter().for_each(|label| append(&mut row.label, label));
                row.add(values, &columns[1..]);
            }
            None => rows.push(Row::new(page, label.first().cloned(), values, &columns[1..])),
        }
    }
    let of_figures = cells[top + 1..end].iter().filter(|line| line.is_row()).count();
    let is_full = |row: &&Row| {
        row.label.is_some() && row.values.iter().flatten().count() * 2 > row.values.len()
    };
    let full = rows.iter().filter(is_full).count();
    // A paper's authors stand in columns too.
    let has_addresses =
        lines[top..end].iter().flat_map(|it| &it.cells).any(|it| it.text.contains('@'));
    if full < 2
        || full * 3 < rows.len() * 2
        || of_figures * 2 >= rows.len()
        || has_addresses
        || rows[0].label.is_none()
    {
        return None;
    }
    let header = |(at, run): (usize, &Run)| Header {
        text: run.text.clone(),
        columns: at..at + 1,
        run: run.clone(),
    };
    let headers = vec![head[1..].iter().enumerate().map(header).collect()];
    Some((
        Table { columns: columns[1..].into(), stub: head[0].text.clone(), headers, rows },
        top..end,
    ))
}

/// Whether each cell stands under a header of its own.
fn is_aligned(cells: &[Run], columns: &[Extent]) -> bool {
    let overlaps = |cell: &Run| columns.iter().filter(|it| distance(**it, cell) < 0.0).count();
    cells.iter().all(|cell| overlaps(cell) < 2)
        && cells.iter().map(|cell| nearest(columns, cell)).is_sorted_by(|a, b| a < b)
}
