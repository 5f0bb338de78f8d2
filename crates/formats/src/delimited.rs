//! CSV, TSV and the like. The parser is fed line by line, because a quote that is never closed
//! must cost only its row, which takes going back to the line after it.

use super::fields::{Vocabulary, is_prose};
use super::lines::{Line, Lines, MAX_RECORD_BYTES, is_fence};
use super::records::gather;
use super::rows::{self, BAD_QUOTE, Row, SAMPLE_ROWS, USUAL_TITLE_ROWS, header};
use super::{Format, HEAD_BYTES, Outcome, Reading, sheet};
use csv_core::{ReadFieldResult, ReaderBuilder};
use inquest_common::regex;
use std::collections::VecDeque;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] =
    &[Format::Text { fits: |head| delimiter(head).is_some(), read }];

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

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
    let rows = Rows::new(lines, ahead, delimiter);
    gather(reading, |records| sheet::read(rows, None, records));
    Ok(())
}

/// What a spreadsheet's `sep=;` line declares.
fn declared(line: &str) -> Option<char> {
    line.trim_start_matches('"')
        .to_ascii_lowercase()
        .strip_prefix("sep=")?
        .chars()
        .next()
        .filter(char::is_ascii)
}

/// The delimiter that makes a table of this text, if any does.
fn delimiter(head: &str) -> Option<char> {
    let is_markdown = regex!(r"(?m)^```|^#{2,6} \S.*\n\n").is_match(head);
    let fit = |delimiter: char| {
        let mut bytes = head.as_bytes();
        let (lines, ahead) = (Lines::new(&mut bytes), VecDeque::new());
        let rows = Rows::new(lines, ahead, delimiter);
        let rows = rows::top(&mut rows::without_blanks(rows));
        let (at, known) = header(&rows, Vocabulary::usual())?;
        let (header, body) = (&rows[at], &rows[at + 1..rows.len().min(at + SAMPLE_ROWS)]);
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
            // So far down, it may be an example in a document.
            _ if at >= USUAL_TITLE_ROWS
                && (is_prose || is_markdown || aligned * 10 < body.len() * 8) =>
            {
                false
            }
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
        let has_figures =
            || !is_markdown && !line.starts_with('|') && has_figures(&rows, head, delimiter);
        (is_table || has_figures()).then_some((
            delimiter,
            header.number,
            if is_table { known } else { 0 },
        ))
    };
    if let Some(declared) = head.lines().next().and_then(declared) {
        return Some(declared);
    }
    // The sniffer finds a table in any text, so it only chooses among delimiters that give a
    // header with the most known columns.
    let mut tables = Vec::from_iter(DELIMITERS.into_iter().filter_map(fit));
    let most_known = tables.iter().map(|it| it.2).max()?;
    tables.retain(|it| it.2 == most_known);
    if let [(only, ..)] = tables[..] {
        return Some(only);
    }
    let header_line = tables.iter().map(|it| it.1).min()?;
    let table = String::from_iter(head.split_inclusive('\n').skip(header_line - 1));
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(table.as_bytes()).ok();
    let sniffed = sniffed.map(|it| char::from(it.dialect.delimiter));
    tables.iter().map(|it| it.0).min_by_key(|&it| Some(it) != sniffed)
}

/// Whether the rows are mostly figures from some header on, though tables of several widths or
/// long notes above them keep the rows from lining up.
fn has_figures(rows: &[Row], head: &str, delimiter: char) -> bool {
    let is_figures = |row: &Row| row.filled().skip(1).any(|cell| rows::is_amount(cell));
    let is_header = |pair: &[Row]| {
        pair[0].is_labels()
            && !is_figures(&pair[0])
            && is_figures(&pair[1])
            && pair[0].cells.len() == pair[1].cells.len()
    };
    let Some(at) = rows.windows(2).position(is_header) else { return false };
    let mut lines = head.lines().skip(rows[at].number - 1).take(2);
    let figures = rows[at..].iter().filter(|row| is_figures(row)).count();
    // A report may end in a table, and its sentences must not be cut at their commas.
    let sentences = rows[..at].iter().filter(|row| is_prose(&row.cells.join(" "))).count();
    let is_report = (delimiter == '\t' || sentences > 2) && at > figures;
    !lines.any(|line| line.contains(&format!("{delimiter} ")))
        && !is_report
        && figures > 1
        && figures * 2 >= rows.len() - at
}

/// The line at which a table starts far down in a text, which was not taken for CSV.
pub fn buried_table(text: &str) -> Option<usize> {
    let is_header =
        regex!(r#"\A"?[\p{L}_][^,;\t.<>{}=]{0,60}(?:[,;\t][^ ,;\t<>{}=][^,;\t<>{}=]{0,60})+\z"#);
    let mut start = 0;
    let lines = text.split_inclusive('\n').enumerate().map(|(at, line)| {
        start += line.len();
        (at, start - line.len(), line.trim_end())
    });
    let far =
        lines.filter(|it| it.0 >= USUAL_TITLE_ROWS || it.1 + it.2.len() >= HEAD_BYTES as usize);
    let mut headers = far.filter(|it| is_header.is_match(it.2)).take(10);
    let found = headers.find(|&(_, start, _)| {
        let rest = &text[start..text.floor_char_boundary(start + HEAD_BYTES as usize)];
        delimiter(rest).is_some()
    });
    found.map(|it| it.0 + 1)
}

struct Rows<'a> {
    lines: Lines<'a>,
    /// Lines to read before any more from the file.
    ahead: VecDeque<Line>,
    parser: csv_core::Reader,
    delimiter: char,
    /// A quote that is open at the end of a line before this one is known not to close well.
    unclosed_before: usize,
}

/// A cell's bytes, as the file has them and as they are parsed.
#[derive(Default)]
struct Cell {
    raw: Vec<u8>,
    value: Vec<u8>,
}

impl<'a> Rows<'a> {
    fn new(lines: Lines<'a>, ahead: VecDeque<Line>, delimiter: char) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { lines, ahead, parser, delimiter, unclosed_before: 0 }
    }

    fn line(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    /// The row that starts with this line, over as many lines as its quotes take.
    fn row(&mut self, number: usize, first: &str) -> Row {
        let (mut row, mut cell) = (Row { number, ..Row::default() }, Cell::default());
        let (mut taken, mut bytes) = (Vec::new(), 0);
        self.parser.reset();
        let mut is_whole = self.feed(first, &mut cell, &mut row);
        while !is_whole
            && !row.bad_quotes
            && number >= self.unclosed_before
            && bytes <= MAX_RECORD_BYTES
            && let Some(line) = self.line()
        {
            bytes += line.1.as_ref().map_or(MAX_RECORD_BYTES, String::len) + size_of::<Line>();
            is_whole = line.1.as_ref().is_ok_and(|line| self.feed(line, &mut cell, &mut row));
            taken.push(line);
        }
        if is_whole && (taken.is_empty() || !row.bad_quotes) {
            return row;
        }
        self.unclosed_before = taken.last().map_or(self.unclosed_before, |line| line.0);
        taken.into_iter().rev().for_each(|line| self.ahead.push_front(line));
        Row { number, fault: Some(BAD_QUOTE.into()), ..Row::default() }
    }

    /// Adds a line's cells to a row, and says whether the row has ended.
    fn feed(&mut self, line: &str, cell: &mut Cell, row: &mut Row) -> bool {
        let line = format!("{line}\n");
        let (mut rest, mut output) = (line.as_bytes(), vec![0; line.len()]);
        while !rest.is_empty() {
            // People type a space after the delimiter, which would hide an opening quote.
            while cell.raw.is_empty() && self.delimiter != ' ' && rest[0] == b' ' {
                rest = &rest[1..];
            }
            let (result, read, written) = self.parser.read_field(rest, &mut output);
            cell.raw.extend(&rest[..read]);
            cell.value.extend(&output[..written]);
            rest = &rest[read..];
            if let ReadFieldResult::Field { record_end } = result {
                std::mem::take(cell).add_to(row, self.delimiter);
                if record_end {
                    return true;
                }
            }
        }
        false
    }
}

impl Cell {
    /// The parser drops a misplaced quote in silence, so such a cell is kept as it was written.
    fn add_to(mut self, row: &mut Row, delimiter: char) {
        self.raw.pop();
        let (raw, value) =
            (String::from_utf8_lossy(&self.raw), String::from_utf8_lossy(&self.value));
        let (raw, quotes) = (trimmed(&raw), |text: &str| text.matches('"').count());
        let inside = raw.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        if !raw.starts_with('"') || inside.is_some_and(|it| quotes(it) == 2 * quotes(&value)) {
            return row.cells.push(trimmed(&value).into());
        }
        row.bad_quotes = true;
        if inside.is_none() && raw.contains(delimiter) {
            row.fault = Some(BAD_QUOTE.into());
        }
        // Tab-separated exports do not quote, so there a quote belongs to the text.
        let inside = inside.filter(|_| delimiter != '\t');
        row.cells.push(inside.map_or(raw.into(), |it| it.replace("\\\"", "\"")));
    }
}

/// Old programs end a file with Ctrl-Z.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}')
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (number, line) = self.line()?;
        let blank = Row { number, ..Row::default() };
        Some(match line {
            Err(reason) => Row { fault: Some(reason), ..blank },
            Ok(line) if number == 1 && declared(&line).is_some() => blank,
            Ok(line) if line.trim().is_empty() || is_fence(&line) => blank,
            Ok(line) => self.row(number, &line),
        })
    }
}
