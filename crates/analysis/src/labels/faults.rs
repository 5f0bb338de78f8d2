//! Names the faulty lines of a labels file.

use inquest_common::error::{Error, Result};
use std::path::Path;

/// An error names this many lines, and quotes this many characters of a cell.
const LINES_NAMED: usize = 10;
const CHARS_QUOTED: usize = 60;

pub fn quoted(cell: &str) -> String {
    let start = String::from_iter(cell.chars().take(CHARS_QUOTED));
    format!("`{start}{}`", if start.len() < cell.len() { "…" } else { "" })
}

/// The faulty lines of a file: how many, and what is wrong with the first few.
#[derive(Default)]
pub struct Faults {
    count: usize,
    named: String,
}

impl Faults {
    pub fn add(&mut self, line: usize, cause: impl FnOnce() -> String) {
        self.count += 1;
        if self.count <= LINES_NAMED {
            self.named += &format!("\n  line {line}: {}", cause());
        }
    }

    /// An error, if any line is faulty. `what` completes "3 lines of the file …".
    pub fn refuse(self, path: &Path, what: &str, next: &str) -> Result<()> {
        let Self { count, named } = self;
        let lines = match count {
            0 => return Ok(()),
            1 => "1 line".into(),
            _ => format!("{count} lines"),
        };
        let more = match count.saturating_sub(LINES_NAMED) {
            0 => String::new(),
            more => format!("\n  and {more} more"),
        };
        Err(Error::new(format!("{lines} of {} {what}:{named}{more}", path.display()), next))
    }
}
