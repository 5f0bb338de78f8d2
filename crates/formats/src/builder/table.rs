//! Writes a table into a document, a sentence for each row.

use super::Builder;
use crate::table::{self, Grid};

impl Builder {
    pub fn table(&mut self, grid: Grid) {
        grid.caption.iter().for_each(|caption| self.paragraph(caption));
        let cells = |row: &Vec<table::GridCell>| {
            let copies = row.iter().flat_map(|cell| {
                std::iter::repeat_n(cell.text.clone(), cell.width.clamp(1, table::MAX_SPAN))
            });
            copies.collect()
        };
        let rows = Vec::from_iter(grid.rows.iter().map(cells));
        table::sentences(&rows, grid.header_rows).iter().for_each(|row| self.paragraph(row));
        grid.notes.iter().for_each(|note| self.paragraph(note));
    }
}
