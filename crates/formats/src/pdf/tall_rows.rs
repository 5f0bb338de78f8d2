//! Joins the lines of a table's row whose cells are centred vertically. A cell of two lines and
//! one of three then stand half a line apart, closer than lines of text ever do.

use super::cells::{MAX_COLUMNS, is_cut, is_figure};
use super::line::{Line, is_prose};
use super::message::Run;

/// In ems.
const HALF_LINE: f32 = 0.86;
const MAX_LINES: usize = 11;

pub fn join(lines: Vec<Line>) -> Vec<Line> {
    let is_interleaved = |upper: &Line, lower: &Line| {
        let (upper, lower) = (&upper.cells[0], &lower.cells[0]);
        upper.y - lower.y < upper.size * HALF_LINE && (upper.size - lower.size).abs() < 0.3
    };
    let join = |lines: &[Line]| row(lines).map_or_else(|| lines.to_vec(), |row| vec![row]);
    lines.chunk_by(is_interleaved).flat_map(join).collect()
}

/// `None` for lines that are something else, such as a header over several columns, or two rows
/// that share a label.
fn row(lines: &[Line]) -> Option<Line> {
    let runs = || lines.iter().flat_map(|line| &line.cells);
    if !(3..=MAX_LINES).contains(&lines.len()) || runs().count() > MAX_COLUMNS * 2 {
        return None;
    }
    let (top, bottom) = (lines[0].cells[0].y, lines[lines.len() - 1].cells[0].y);
    let mut cells: Vec<Run> = Vec::new();
    for run in runs() {
        let mut above = cells.iter_mut().filter(|it| it.left < run.right && run.left < it.right);
        let Some(cell) = above.next() else {
            cells.push(run.clone());
            continue;
        };
        let is_next_figure = is_figure(&cell.text)
            && is_figure(&run.text)
            && !is_cut(&cell.text)
            && !run.text.starts_with(['(', '[', '±']);
        let is_next_label = !is_figure(&cell.text)
            && (is_figure(&run.text) && !is_prose(cell) || cell.text.ends_with(':'));
        if above.next().is_some() || is_next_figure || is_next_label || cell.y - run.y < run.size {
            return None;
        }
        cell.append(if cell.text.ends_with('-') { "" } else { " " }, run);
        (cell.left, cell.y) = (cell.left.min(run.left), run.y);
    }
    cells.sort_by(|a, b| a.left.total_cmp(&b.left));
    cells.iter_mut().for_each(|cell| cell.y = top);
    cells.iter().any(|cell| is_figure(&cell.text)).then_some(Line { cells, depth: top - bottom })
}
