//! Turns the lines of one table into a grid, with its header rows and merged cells.

use super::layout::{Line, MAX_HEADER_ROWS, left_edge};
use crate::rows::is_amount;
use crate::table::{Grid, GridCell};
use std::collections::BTreeSet;

/// The number of header rows, or 0 where the layout does not say.
pub fn header_rows(table: &[Line], is_csv: bool) -> usize {
    let (stub, Some(first)) = (left_edge(table), table.first()) else { return 0 };
    let body = table.iter().skip(1).take(MAX_HEADER_ROWS).find(|line| line.has_amounts(stub));
    let is_set_apart = table
        .get(1)
        .is_some_and(|next| first.is_bold() && !next.is_bold() || first.cell(stub).is_empty());
    if !(is_set_apart || !first.has_amounts(stub) && (is_csv || !is_list(table))) {
        return 0;
    }
    let continues = |pair: &[Line]| {
        let (above, line) = (&pair[0], &pair[1]);
        let has_groups = above.values(stub).any(|it| above.row.detail(it.0).width > 1);
        let heads_amounts = |column| body.is_some_and(|body| is_amount(body.cell(column)));
        let adds_labels = line.values(stub).any(|(column, _)| {
            heads_amounts(column) && (above.cell(column).is_empty() || line.cell(stub).is_empty())
        });
        line.is_labels(stub) && (has_groups || adds_labels)
    };
    1 + table[..table.len() - 1]
        .windows(2)
        .take(MAX_HEADER_ROWS - 1)
        .take_while(|it| continues(it))
        .count()
}

/// Two columns, of names and their values of any kind, have no header.
pub fn is_list(table: &[Line]) -> bool {
    let stub = left_edge(table);
    let is_words = |line: &&Line| line.is_labels(stub);
    table.iter().all(|line| line.values(stub).count() < 2)
        && table.iter().skip(1).filter(is_words).count() * 4 >= table.len()
}

pub fn grid(table: &[Line], header_rows: usize, notes: &[Line]) -> Grid {
    let columns = BTreeSet::from_iter(table.iter().flat_map(|line| line.cells().map(|it| it.0)));
    let columns = Vec::from_iter(columns);
    // For each column, the first row that no merged cell above reaches.
    let mut free_from = vec![0; columns.len()];
    let mut rows = Vec::new();
    for (at, line) in table.iter().enumerate() {
        let (mut cells, mut index) = (Vec::new(), 0);
        while columns.get(index).is_some_and(|&column| column < line.columns.end) {
            let column = columns[index];
            if free_from[index] > at {
                index += 1;
                continue;
            }
            let (text, detail) = (line.cell(column), line.row.detail(column));
            let is_free =
                |&next: &usize| free_from[next] <= at && line.cell(columns[next]).is_empty();
            let reach = match detail.width {
                // CSV has no merged cells: a group's label stands over its first column alone.
                0 | 1 if at + 1 < header_rows && index > 0 && !text.is_empty() => {
                    group_end(&table[..header_rows], at, column, &columns[index..])
                }
                width => column + width as usize,
            };
            let covered = (index + 1..columns.len())
                .take_while(|next| columns[*next] < reach && is_free(next));
            let width = 1 + covered.count();
            let bottom = line.row.number + detail.height as usize;
            let is_covered = |it: &&Line| it.row.number < bottom && it.cell(column).is_empty();
            let height = 1 + table[at + 1..].iter().take_while(is_covered).count();
            free_from[index..index + width].fill(at + height);
            let (indent, is_bold) = (detail.indent.into(), detail.is_bold);
            cells.push(GridCell { width, height, indent, is_bold, ..GridCell::new(text) });
            index += width;
        }
        rows.push(cells);
    }
    Grid { header_rows, rows, notes: notes.iter().map(Line::text).collect(), ..Grid::default() }
}

/// Where the group ends that a label in a header's upper row starts.
fn group_end(header: &[Line], at: usize, start: usize, columns: &[usize]) -> usize {
    let is_inside = |&&column: &&usize| {
        header[..=at].iter().all(|line| line.cell(column).is_empty())
            && header[at + 1..].iter().any(|line| !line.cell(column).is_empty())
    };
    let has_labels_below = header[at + 1..].iter().any(|line| !line.cell(start).is_empty());
    let last = columns[1..].iter().take_while(is_inside).last().filter(|_| has_labels_below);
    last.unwrap_or(&start) + 1
}
