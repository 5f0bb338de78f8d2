//! Puts a grid's cells in their places, and joins the signs that stand in cells of their own.

use super::cell_text::{is_amount, is_year, without_marks};
use super::{GridCell, MAX_SPAN, is_note, short};
use foldhash::HashSet;
use inquest_common::regex;
use inquest_common::text::one_line;

/// A cell's row in the grid, and its index in that row.
pub type Origin = (usize, usize);

/// A cell that has text.
#[derive(Clone)]
pub struct Placed {
    pub text: String,
    /// It covers the grid's columns `left..right`.
    pub left: usize,
    pub right: usize,
    pub indent: f32,
    pub is_bold: bool,
    /// It repeats a merged cell from a row above.
    pub is_copy: bool,
    pub origin: Origin,
}

/// The bytes that copies of merged cells may still take, so that a small file stays small.
pub struct CopyBudget(usize);

impl CopyBudget {
    const CELL_BYTES: usize = 8;

    pub fn of(rows: &[Vec<GridCell>]) -> Self {
        let cells = rows.iter().flatten().map(|cell| cell.text.len() + Self::CELL_BYTES);
        Self(16 * (cells.sum::<usize>() + rows.len() * Self::CELL_BYTES))
    }

    /// Whether there is room for this many copies of a text. If so, it is taken.
    pub fn allow(&mut self, count: usize, text: &str) -> bool {
        let cost = count.saturating_mul(short(text).len() + Self::CELL_BYTES);
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}

/// The rows that have text, each from left to right.
pub fn place(rows: &[Vec<GridCell>], budget: &mut CopyBudget) -> Vec<Vec<Placed>> {
    // Merged cells that reach further down, each with its last row.
    let mut hanging: Vec<(Placed, usize)> = Vec::new();
    let mut placed = Vec::new();
    for (top, cells) in rows.iter().enumerate() {
        hanging.retain(|(_, bottom)| *bottom >= top);
        hanging.sort_by_key(|(cell, _)| cell.left);
        let copy =
            |(cell, _): &(Placed, usize)| Placed { origin: (top, usize::MAX), ..cell.clone() };
        let mut above = Vec::from_iter(hanging.iter().map(copy)).into_iter().peekable();
        let (mut row, mut left) = (Vec::new(), 0);
        for (index, cell) in cells.iter().enumerate() {
            while let Some(copy) = above.next_if(|copy| copy.left <= left) {
                left = left.max(copy.right);
                row.push(copy);
            }
            let right = left + cell.width.clamp(1, MAX_SPAN * MAX_SPAN);
            let right = above.peek().map_or(right, |copy| right.min(copy.left));
            let (text, origin) = (one_line(&cell.text), (top, index));
            let GridCell { indent, is_bold, .. } = *cell;
            let new = Placed { text, left, right, indent, is_bold, is_copy: false, origin };
            let below = cell.height.clamp(1, rows.len() - top) - 1;
            if below > 0 && budget.allow(below, &new.text) {
                let copy = Placed { text: short(&new.text).into(), is_copy: true, ..new };
                hanging.push((copy, top + below));
            }
            row.push(new);
            left = right;
        }
        row.extend(above);
        row.retain(|cell| !is_blank(&cell.text));
        // A note over the values may share its line with the first section's name.
        if let [label, notes @ ..] = &row[..]
            && !notes.is_empty()
            && !placed.is_empty()
            && notes.iter().all(|cell| is_note(&cell.text))
            && !label.is_copy
            && !is_note(&label.text)
        {
            placed.push(row.split_off(1));
        }
        if row.iter().any(|cell| !cell.is_copy) {
            placed.push(row);
        }
    }
    let numbers = placed
        .iter()
        .flatten()
        .filter(|cell| cell.text.contains(|c: char| c.is_ascii_digit()) && is_amount(&cell.text));
    let number_columns = HashSet::from_iter(numbers.map(|cell| cell.left));
    placed.into_iter().map(|row| join_signs(row, &number_columns)).collect()
}

/// Empty, or a rule drawn with characters.
fn is_blank(text: &str) -> bool {
    text.is_empty() || text.len() > 3 && text.bytes().all(|byte| b"-=_".contains(&byte))
}

/// Financial tables give `$`, `%`, `)` and footnote marks cells of their own.
/// In a column of numbers, a mark stands for a missing one.
fn join_signs(row: Vec<Placed>, number_columns: &HashSet<usize>) -> Vec<Placed> {
    let prefix = regex!(r"^(?:(?:[A-Z]{0,2}\$|[€£¥₹₩]) ?\(?|\()$");
    let suffix = regex!(r"^(?:\)? ?(?:%|pts?\.?|bps)? ?\)?)$");
    let mut joined: Vec<Placed> = Vec::new();
    for mut cell in row {
        match joined.last_mut() {
            Some(last) if prefix.is_match(&last.text) && is_figure(&cell.text) => {
                cell.text.insert_str(0, &last.text);
                *last = Placed { left: last.left, ..cell };
            }
            Some(last) if suffix.is_match(&cell.text) && takes_suffix(&last.text, &cell.text) => {
                last.text.extend([if cell.text.contains('p') { " " } else { "" }, &cell.text]);
            }
            Some(last)
                if without_marks(&cell.text).is_empty()
                    && is_figure(&last.text)
                    && !number_columns.contains(&cell.left) =>
            {
                last.text.extend([" ", &cell.text]);
            }
            _ => joined.push(cell),
        }
    }
    for cell in joined.iter_mut().filter(|cell| cell.text.contains(' ') && is_amount(&cell.text)) {
        cell.text = regex!(r"([$€£¥₹₩(]) | ([)%])").replace_all(&cell.text, "$1$2").into();
    }
    joined
}

fn is_figure(text: &str) -> bool {
    let opening = regex!(r"^[(\[$€£¥₹₩+<>~±−–\- ]*\.?[0-9]");
    text.len() <= 40 && (is_amount(text) || opening.is_match(text))
}

/// Beside a year, `%` heads a column of its own.
fn takes_suffix(text: &str, suffix: &str) -> bool {
    is_figure(text) && !is_year(text) && !text.ends_with(suffix)
}
