//! Tables whose cells hold paragraphs, and other tables.

use super::blocks::{Block, Paragraph};
use crate::table::{Grid, GridCell};
use std::collections::HashMap;

#[derive(Default)]
pub struct Table {
    /// The number of rows that the file marks as headers.
    pub header_rows: usize,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Default)]
pub struct Cell {
    pub blocks: Vec<Block>,
    /// How many columns and rows it covers. 0 counts as 1.
    pub width: usize,
    pub height: usize,
    /// Word gives no height, and marks each cell that continues the one above.
    pub is_continuation: bool,
}

impl Table {
    /// A table that has one column, or holds another, only lays out the page.
    pub fn push_onto(self, blocks: &mut Vec<Block>) {
        let mut inner = self.rows.iter().flatten().flat_map(|cell| &cell.blocks);
        let is_layout = self.rows.iter().all(|row| row.len() < 2)
            || inner.any(|block| matches!(block, Block::Table(_)));
        match is_layout {
            true => blocks.extend(self.rows.into_iter().flatten().flat_map(|cell| cell.blocks)),
            false => blocks.push(Block::Table(self.into_grid())),
        }
    }

    fn into_grid(self) -> Grid {
        let mut rows: Vec<Vec<GridCell>> = Vec::new();
        // For each column, the row and place of the last cell that starts in it.
        let mut origins = HashMap::<usize, (usize, usize)>::new();
        for cells in self.rows {
            let (mut row, mut column) = (Vec::new(), 0usize);
            for cell in cells {
                let origin = origins.get(&column).filter(|&&(top, at)| {
                    cell.is_continuation
                        && rows.get(top).is_some_and(|it| top + it[at].height == rows.len())
                });
                match origin {
                    Some(&(top, at)) => rows[top][at].height += 1,
                    None => {
                        origins.insert(column, (rows.len(), row.len()));
                        row.push(cell.to_grid_cell());
                    }
                }
                column = column.saturating_add(cell.width.max(1));
            }
            rows.push(row);
        }
        Grid { header_rows: self.header_rows, rows, ..Grid::default() }
    }
}

impl Cell {
    fn to_grid_cell(&self) -> GridCell {
        let paragraphs: Vec<&Paragraph> = self.blocks.iter().filter_map(Block::paragraph).collect();
        GridCell {
            width: self.width.max(1),
            height: self.height.max(1),
            indent: paragraphs.first().map_or(0.0, |it| it.indent),
            is_bold: !paragraphs.is_empty() && paragraphs.iter().all(|it| it.is_bold),
            ..GridCell::new(Vec::from_iter(paragraphs.iter().map(|it| &*it.text)).join(" "))
        }
    }
}
