//! Distances between cells, columns and lines.

use crate::pdf::line::Line;
use crate::pdf::message::Run;

/// A stretch of the page's width: its left and right edge.
pub type Extent = (f32, f32);

/// Negative where they overlap.
pub fn distance((left, right): Extent, cell: &Run) -> f32 {
    left.max(cell.left) - right.min(cell.right)
}

pub fn nearest(columns: &[Extent], cell: &Run) -> usize {
    let gap = |at: &usize| distance(columns[*at], cell);
    (0..columns.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
}

/// From one line's baseline down to another's, in ems.
pub fn step(upper: &Line, lower: &Line) -> f32 {
    let (depth, upper, lower) = (upper.depth, &upper.cells[0], &lower.cells[0]);
    (upper.y - depth - lower.y) / upper.size.max(lower.size)
}
