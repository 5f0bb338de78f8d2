//! Numbered lines, whatever ends them, in bounded memory.

use std::io::BufRead;

pub const MAX_RECORD_BYTES: usize = 32 << 20;
/// A format's first record starts within this many lines that say something.
const LEADING_LINES: usize = 8;

pub fn too_long() -> String {
    let limit = MAX_RECORD_BYTES >> 20;
    format!("the record is larger than the limit of {limit} MB; save its text as a file of its own")
}

/// Whether a record starts near the top, and is not an example in some other document.
pub fn near_top(head: &str, starts_record: impl Fn(&str) -> bool) -> bool {
    let lines = head.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('%'));
    lines.take(LEADING_LINES).take_while(|line| !line.starts_with("```")).any(starts_record)
}

/// A line that opens or closes a block of code, as around data copied from a web page.
pub fn is_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// What a block of code holds, if it is all that the text is.
pub fn unfenced(text: &str) -> &str {
    let inside = || {
        let (first, rest) = text.trim().split_once('\n')?;
        rest.strip_suffix("```").filter(|inside| is_fence(first) && !inside.contains("```"))
    };
    inside().unwrap_or(text)
}

/// A line's number, and its text or why it cannot be had.
pub type Line = (usize, Result<String, String>);

pub struct Lines<'a> {
    input: &'a mut dyn BufRead,
    number: usize,
    after_return: bool,
    failed: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, number: 0, after_return: false, failed: false }
    }

    /// Keeps one byte more than the limit at most.
    fn bytes(&mut self) -> std::io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(MAX_RECORD_BYTES + 1 - line.len())]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if self.failed {
            return None;
        }
        let line = match self.bytes().transpose()? {
            Ok(bytes) if bytes.len() > MAX_RECORD_BYTES => Err(too_long()),
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                // Files joined end to end keep their byte order marks.
                Ok(text.strip_prefix('\u{feff}').unwrap_or(&text).into())
            }
            Err(error) => {
                self.failed = true;
                Err(format!("the file cannot be read from here on: {error}"))
            }
        };
        self.number += 1;
        Some((self.number, line))
    }
}
