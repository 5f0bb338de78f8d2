//! One flow of RTF text: the body, a footnote or a text box. RTF has no element for a table,
//! only paragraphs that say how deep in tables they are, and marks that end a cell or a row.

use crate::office::blocks::{Block, Kind};
use crate::office::line::Line;
use crate::office::table::{Cell, Table};
use std::mem::take;

/// Cell edges this near, in twips, are one edge.
const EDGE_TOLERANCE: i32 = 40;

#[derive(Clone, Copy, Default)]
pub struct CellFormat {
    pub right_edge: i32,
    pub continues_left: bool,
    pub continues_above: bool,
}

#[derive(Default)]
pub struct RowFormat {
    pub is_header: bool,
    pub cells: Vec<CellFormat>,
    /// The cell whose edge has not been given yet.
    pub next: CellFormat,
}

#[derive(Default)]
struct OpenTable {
    header_rows: usize,
    rows: Vec<Vec<(CellFormat, Vec<Block>)>>,
    row: Vec<Vec<Block>>,
    cell: Vec<Block>,
}

#[derive(Default)]
pub struct Story {
    pub line: Line,
    /// What the text of the paragraph so far shows it to be, whatever its style.
    pub kind: Option<Kind>,
    /// Text boxes follow the paragraph that anchors them.
    pub boxes: Vec<Block>,
    blocks: Vec<Block>,
    /// The outermost comes first.
    tables: Vec<OpenTable>,
}

impl Story {
    pub fn end_paragraph(&mut self, kind: Kind, indent: f32, depth: usize) {
        self.set_depth(depth);
        let kind = match self.kind.take() {
            Some(Kind::ListItem) if kind != Kind::Body => kind,
            shown => shown.unwrap_or(kind),
        };
        let mut paragraph = take(&mut self.line).finish(kind);
        paragraph.indent = indent;
        let boxes = take(&mut self.boxes);
        paragraph.push_onto(self.target());
        self.target().extend(boxes);
    }

    /// Follows the end of the cell's last paragraph.
    pub fn end_cell(&mut self) {
        if let Some(table) = self.tables.last_mut() {
            table.row.push(take(&mut table.cell));
        }
    }

    pub fn end_row(&mut self, format: &RowFormat) {
        let Some(table) = self.tables.last_mut().filter(|it| !it.row.is_empty()) else { return };
        if format.is_header && table.header_rows == table.rows.len() {
            table.header_rows += 1;
        }
        let formats = format.cells.iter().copied().chain(std::iter::repeat(CellFormat::default()));
        table.rows.push(formats.zip(take(&mut table.row)).collect());
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_paragraph(Kind::Body, 0.0, 0);
        self.blocks
    }

    fn target(&mut self) -> &mut Vec<Block> {
        self.tables.last_mut().map_or(&mut self.blocks, |table| &mut table.cell)
    }

    fn set_depth(&mut self, depth: usize) {
        while self.tables.len() > depth {
            self.end_row(&RowFormat::default());
            let Some(mut table) = self.tables.pop() else { break };
            let unended = take(&mut table.cell);
            table.finish().push_onto(self.target());
            self.target().extend(unended);
        }
        self.tables.resize_with(depth, OpenTable::default);
    }
}

impl OpenTable {
    /// A cell covers as many columns as there are edges of other rows' cells within it.
    fn finish(self) -> Table {
        let mut edges = Vec::from_iter(self.rows.iter().flatten().map(|it| it.0.right_edge));
        edges.sort_unstable();
        edges.dedup_by(|next, kept| next.saturating_sub(*kept) <= EDGE_TOLERANCE);
        // Rows of equal length line up even where their edges do not.
        let is_regular = self.rows.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let row = |row: Vec<(CellFormat, Vec<Block>)>| {
            let (mut cells, mut column) = (Vec::<Cell>::new(), 0);
            for (format, blocks) in row {
                let end = edges.partition_point(|&edge| edge <= format.right_edge);
                let width = if is_regular { 1 } else { end.saturating_sub(column).max(1) };
                column += width;
                let is_continuation = format.continues_above;
                match cells.last_mut() {
                    Some(left) if format.continues_left => left.width += width,
                    _ => cells.push(Cell { blocks, width, height: 1, is_continuation }),
                }
            }
            cells
        };
        let header_rows = self.header_rows % self.rows.len().max(1);
        Table { header_rows, rows: self.rows.into_iter().map(row).collect() }
    }
}
