//! OpenDocument spreadsheets. A cell holds both its value and the text that is shown for it.
//! calamine keeps neither that text nor merged cells, so the XML is read here, as a stream.

use super::cells::{Cell, MAX_COLUMNS, rows};
use super::errors::{PASSWORD, damaged, skip_sheet};
use super::number_format::{self, DateParts};
use crate::records::gather;
use crate::rows::Detail;
use crate::{Outcome, Reading, archive, scripts, sheet};
use inquest_common::regex;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufRead, BufReader, Read};

/// Copies of repeated cells and rows may take this much, so that a small file stays small.
const MAX_COPIED_BYTES: usize = 256 << 20;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut zip = archive::open(bytes)?;
    let mut manifest = String::new();
    if let Ok(part) = zip.by_name("META-INF/manifest.xml")
        && part.take(1 << 20).read_to_string(&mut manifest).is_ok()
        && manifest.contains("encryption-data")
    {
        return Err(PASSWORD.into());
    }
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(
        zip.by_name("content.xml").map_err(damaged)?,
    ));
    xml.config_mut().expand_empty_elements = true;
    let mut parser = Parser { xml, styles: Default::default(), copied: 0 };
    gather(reading, |records| {
        while let Some(name) = parser.next_sheet().map_err(damaged)? {
            let (mut row, mut failure) = (0, None);
            let cells = std::iter::from_fn(|| {
                parser.next_row(&mut row).map_err(|error| failure = Some(error)).ok()?
            });
            sheet::read(rows(cells.fuse().flatten()), Some(&name), records);
            if let Some(error) = failure {
                skip_sheet(&name, error, records);
                return Err("the sheets after the damage were not read".into());
            }
        }
        Ok(())
    })
}

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy, Default)]
struct TextStyle {
    is_bold: bool,
    is_struck: bool,
    is_raised: bool,
}

struct Parser<R> {
    xml: quick_xml::Reader<R>,
    styles: foldhash::HashMap<String, TextStyle>,
    copied: usize,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(html_escape::decode_html_entities(&found.value).into())
}

fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).and_then(|it| it.parse().ok()).unwrap_or(1)
}

impl<R: BufRead> Parser<R> {
    fn event(&mut self) -> Fallible<Event<'static>> {
        Ok(self.xml.read_event_into(&mut Vec::new())?.into_owned())
    }

    /// The name of the next sheet. Styles are noted on the way to it.
    fn next_sheet(&mut self) -> Fallible<Option<String>> {
        let mut style = String::new();
        loop {
            let tag = match self.event()? {
                Event::Eof => return Ok(None),
                Event::Start(tag) => tag,
                _ => continue,
            };
            let value = |name| attribute(&tag, name).unwrap_or_default();
            match tag.local_name().as_ref() {
                "table" => return Ok(Some(value("name"))),
                "style" => style = value("name"),
                "text-properties" => {
                    let found = TextStyle {
                        is_bold: value("font-weight") == "bold",
                        is_struck: !["", "none"].contains(&&*value("text-line-through-style")),
                        is_raised: regex!(r"\A(?:super|[1-9])").is_match(&value("text-position")),
                    };
                    self.styles.insert(std::mem::take(&mut style), found);
                }
                _ => {}
            }
        }
    }

    fn style(&self, tag: &BytesStart) -> TextStyle {
        let name = attribute(tag, "style-name");
        name.and_then(|name| self.styles.get(&name).copied()).unwrap_or_default()
    }

    /// The cells of the next row and of its repeats, or nothing at the sheet's end.
    fn next_row(&mut self, row: &mut u32) -> Fallible<Option<Vec<Cell>>> {
        let (mut cells, mut column, mut repeats) = (Vec::<Cell>::new(), 0u32, 1);
        loop {
            match self.event()? {
                Event::Eof => return Err("it is cut short".into()),
                Event::End(tag) if tag.local_name().as_ref() == "table" => return Ok(None),
                Event::End(tag) if tag.local_name().as_ref() == "table-row" => break,
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "table-row" => repeats = count(&tag, "number-rows-repeated"),
                    "shapes" => {
                        self.xml.read_to_end_into(tag.name(), &mut Vec::new())?;
                    }
                    kind @ ("table-cell" | "covered-table-cell") => {
                        let end = column.saturating_add(count(&tag, "number-columns-repeated"));
                        let cell = self.cell(&tag, *row, column)?;
                        if !cell.text.is_empty() && kind == "table-cell" {
                            for column in column + 1..end.min(MAX_COLUMNS as u32) {
                                cells.push(self.copy(&cell, *row, column)?);
                            }
                            cells.push(cell);
                        }
                        column = end.min(MAX_COLUMNS as u32);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        let (width, end) = (cells.len(), row.saturating_add(repeats));
        for row in (row.saturating_add(1)..end).take_while(|_| width > 0) {
            for at in 0..width {
                cells.push(self.copy(&cells[at], row, cells[at].column)?);
            }
        }
        *row = end;
        Ok(Some(cells))
    }

    fn copy(&mut self, cell: &Cell, row: u32, column: u32) -> Fallible<Cell> {
        self.copied += size_of::<Cell>() + cell.text.len();
        if self.copied > MAX_COPIED_BYTES {
            let limit = MAX_COPIED_BYTES >> 20;
            return Err(format!("its repeated cells expand past the limit of {limit} MB").into());
        }
        Ok(Cell { row, column, text: cell.text.clone(), detail: cell.detail.clone() })
    }

    fn cell(&mut self, tag: &BytesStart, row: u32, column: u32) -> Fallible<Cell> {
        let (style, shown) = (self.style(tag), self.text()?);
        let number = attribute(tag, "value").and_then(|it| it.parse::<f64>().ok());
        let (text, plain) = match (number, attribute(tag, "date-value")) {
            _ if style.is_struck => (String::new(), None),
            (Some(number), _) => {
                (number_format::faithful(&shown, number), Some(number_format::plain(number)))
            }
            (_, Some(value)) => date(&value, &shown),
            _ if shown.is_empty() => (attribute(tag, "string-value").unwrap_or_default(), None),
            _ => (shown, None),
        };
        let (width, height) =
            (count(tag, "number-columns-spanned"), count(tag, "number-rows-spanned"));
        let detail = Detail { plain, is_bold: style.is_bold, indent: 0, width, height };
        Ok(Cell { row, column, text, detail })
    }

    /// The text up to the end of the open cell.
    fn text(&mut self) -> Fallible<String> {
        // Where each open element's text starts, and its style.
        let (mut text, mut open) = (String::new(), Vec::<(usize, TextStyle)>::new());
        loop {
            match self.event()? {
                Event::Eof => return Err("it is cut short".into()),
                Event::Text(part) if !open.is_empty() => text.push_str(&part.xml10_content()),
                Event::GeneralRef(name) => {
                    text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)));
                }
                Event::Start(tag) => {
                    match tag.local_name().as_ref() {
                        "annotation" | "frame" => {
                            self.xml.read_to_end_into(tag.name(), &mut Vec::new())?;
                            continue;
                        }
                        "p" | "line-break" => text.push('\n'),
                        "s" | "tab" => text.push(' '),
                        _ => {}
                    }
                    open.push((text.len(), self.style(&tag)));
                }
                Event::End(_) => match open.pop() {
                    None => return Ok(text.trim().into()),
                    Some((start, style)) if style.is_struck => text.truncate(start),
                    Some((start, style)) if style.is_raised => {
                        let raised = scripts::superscript(&text.split_off(start));
                        text.push_str(&raised);
                    }
                    Some(_) => {}
                },
                _ => {}
            }
        }
    }
}

/// A date to the precision that it is shown with, and in full.
fn date(value: &str, shown: &str) -> (String, Option<String>) {
    let (day, time) = value.split_once('T').unwrap_or((value, ""));
    let mut clock = time.split(':').map(|it| it.parse().unwrap_or_default());
    let parts = match () {
        () if shown.contains(':') => DateParts::Minute,
        () if regex!(r"\A[0-9]{4}\z").is_match(shown) => DateParts::Year,
        () if regex!(r"\A(?:\p{L}+|[0-9]{1,2})\W+[0-9]{4}\z|\A[0-9]{4}\W[0-9]{2}\z")
            .is_match(shown) =>
        {
            DateParts::Month
        }
        () => DateParts::Day,
    };
    let (hour, minute) = (clock.next().unwrap_or_default(), clock.next().unwrap_or_default());
    (parts.show(day, hour, minute), Some(day.into()))
}
