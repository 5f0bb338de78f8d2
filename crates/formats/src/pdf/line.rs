//! A line of a page's text.

use super::message::Run;

/// One run or more, from left to right.
#[derive(Clone)]
pub struct Line {
    pub cells: Vec<Run>,
    /// From its first baseline to its last, if its cells have several lines.
    pub depth: f32,
}

impl Line {
    pub fn joined(&self) -> Run {
        let mut whole = self.cells[0].clone();
        self.cells[1..].iter().for_each(|cell| whole.append(" ", cell));
        whole
    }
}

pub fn is_prose(run: &Run) -> bool {
    run.right - run.left > run.size * 10.0
        && run.text.chars().filter(|c| c.is_alphabetic()).count() > 14
}
