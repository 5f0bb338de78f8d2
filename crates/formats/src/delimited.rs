//! CSV and its kin. Rows are split here because a quote that is never closed must cost one
//! row, which takes going back to the line after it.

use super::fields::Vocabulary;
use super::lines::{Line, Lines, MAX_RECORD_BYTES, is_fence};
use super::records::gather;
use super::rows::{Row, SAMPLE_ROWS, header};
use super::{Format, HEAD_BYTES, Outcome, Reading, sheet};
use std::collections::VecDeque;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] =
    &[Format::Text { fits: |head| delimiter(head).is_some(), read }];

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    let (mut lines, mut ahead, mut head) = (Lines::new(input), VecDeque::new(), String::new());
    // Decoding may have made the head that this format was chosen by up to three times as long.
    while head.len() < 3 * HEAD_BYTES as usize
        && let Some(line) = lines.next()
    {
        head.extend([line.1.as_deref().unwrap_or_default(), "\n"]);
        ahead.push_back(line);
    }
    let delimiter =
        delimiter(&head).ok_or("its rows do not line up as a table; save it again as CSV")?;
    let rows = Rows { lines, ahead, delimiter, unclosed_before: 0 };
    gather(reading, |records| sheet::read(rows, None, records));
    Ok(())
}

/// What a spreadsheet's `sep=;` line declares.
fn declared(line: &str) -> Option<char> {
    line.trim_start_matches('"').to_ascii_lowercase().strip_prefix("sep=")?.chars().next()
}

/// The delimiter that makes a table of this text, if any does.
fn delimiter(head: &str) -> Option<char> {
    let fit = |delimiter: char| {
        let mut bytes = head.as_bytes();
        let (lines, ahead) = (Lines::new(&mut bytes), VecDeque::new());
        let rows = Rows { lines, ahead, delimiter, unclosed_before: 0 };
        let rows: Vec<_> = rows.filter(|row| !row.is_blank()).take(SAMPLE_ROWS).collect();
        let (at, known) = header(&rows, Vocabulary::usual())?;
        let (header, body) = (&rows[at], &rows[at + 1..]);
        let width = header.cells.len();
        let aligned = body
            .iter()
            .filter(|row| {
                (header.used()..=width + 1).contains(&row.cells.len()) && row.used() <= width
            })
            .count();
        let line = head.lines().nth(header.number - 1)?;
        // Prose puts a space after its commas, and Markdown starts a table's rows with a bar.
        let is_prose = delimiter != '\t'
            && line.contains(&format!("{delimiter} "))
            && !(aligned > 1 && body.iter().all(Row::ends_in_figure));
        let is_table = match known {
            _ if width < 2 || line.starts_with(['|', '#']) && delimiter == '|' => false,
            0 => {
                !is_prose
                    && aligned > at.max(1)
                    && aligned * 10 >= body.len() * 8
                    && header.is_labels()
            }
            1 => !is_prose && aligned > 0 && aligned * 2 >= body.len(),
            _ => {
                (!is_prose || aligned > 0)
                    && (aligned * 2 >= body.len() || known > 2 || at == 0 && !is_prose)
            }
        };
        is_table.then_some(((known, aligned, width), delimiter))
    };
    let declared = head.lines().next().and_then(declared);
    declared.or_else(|| {
        ['|', ';', ',', '\t'].into_iter().filter_map(fit).max_by_key(|it| it.0).map(|it| it.1)
    })
}

struct Rows<'a> {
    lines: Lines<'a>,
    /// Lines to read before any more from the file.
    ahead: VecDeque<Line>,
    delimiter: char,
    /// A quote that is open at the end of a line before this one is known not to close well.
    unclosed_before: usize,
}

impl Rows<'_> {
    fn line(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    /// The cells of a row that keeps the rules of quoting, over as many lines as it takes.
    fn quoted(&mut self, number: usize, first: &str) -> Option<Vec<String>> {
        let (mut cells, mut taken, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut is_open = split(first, self.delimiter, false, &mut cells);
        while is_open == Some(true)
            && number >= self.unclosed_before
            && bytes <= MAX_RECORD_BYTES
            && let Some(line) = self.line()
        {
            bytes += line.1.as_ref().map_or(0, String::len) + size_of::<Line>();
            is_open =
                line.1.as_ref().ok().and_then(|line| split(line, self.delimiter, true, &mut cells));
            taken.push(line);
        }
        if is_open == Some(false) {
            return Some(cells);
        }
        self.unclosed_before = taken.last().map_or(self.unclosed_before, |line| line.0);
        taken.into_iter().rev().for_each(|line| self.ahead.push_front(line));
        None
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (number, line) = self.line()?;
        let mut row = Row { number, ..Row::default() };
        match line {
            Err(reason) => row.fault = Some(reason),
            Ok(line) if number == 1 && declared(&line).is_some() || is_fence(&line) => {}
            Ok(line) => match self.quoted(number, &line) {
                Some(cells) => row.cells = cells,
                None => (row.cells, row.bad_quotes) = (split_loosely(&line, self.delimiter), true),
            },
        }
        for cell in &mut row.cells {
            *cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}').into();
        }
        Some(row)
    }
}

/// Adds a line's cells, and says whether it ends inside quotes. `None` for a misplaced quote.
fn split(
    mut rest: &str,
    delimiter: char,
    mut is_open: bool,
    cells: &mut Vec<String>,
) -> Option<bool> {
    if is_open {
        cells.last_mut()?.push('\n');
    }
    loop {
        if is_open {
            let cell = cells.last_mut()?;
            let Some((text, after)) = rest.split_once('"') else {
                cell.push_str(rest);
                return Some(true);
            };
            cell.push_str(text);
            if let Some(after) = after.strip_prefix('"') {
                cell.push('"');
                rest = after;
                continue;
            }
            match after.trim_start_matches(' ') {
                "" => return Some(false),
                after => (rest, is_open) = (after.strip_prefix(delimiter)?, false),
            }
        } else if let Some(after) = rest.trim_start_matches(' ').strip_prefix('"') {
            cells.push(String::new());
            (rest, is_open) = (after, true);
        } else {
            let (cell, after) = rest.split_once(delimiter).unzip();
            cells.push(cell.unwrap_or(rest).into());
            let Some(after) = after else { return Some(false) };
            rest = after;
        }
    }
}

/// For one line whose quotes break the rules: a quote encloses a cell only if another ends it.
fn split_loosely(line: &str, delimiter: char) -> Vec<String> {
    let pieces: Vec<_> = line.split(delimiter).collect();
    let (mut cells, mut at) = (Vec::new(), 0);
    while let Some(piece) = pieces.get(at) {
        // Tab-separated exports do not quote, so there a quote belongs to the text.
        let opens = delimiter != '\t' && piece.starts_with('"');
        let mut inside = pieces[at..]
            .iter()
            .enumerate()
            .take_while(|(n, it)| opens && (*n == 0 || !it.starts_with('"')));
        let end = inside.position(|(n, it)| it.ends_with('"') && (n > 0 || it.len() > 1));
        cells.push(end.map_or(piece.to_string(), |end| {
            let cell = pieces[at..=at + end].join(&delimiter.to_string());
            cell[1..cell.len() - 1].replace("\\\"", "\"").replace("\"\"", "\"")
        }));
        at += end.unwrap_or(0) + 1;
    }
    cells
}
