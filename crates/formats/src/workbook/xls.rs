//! Excel workbooks before 2007. calamine gives the values but not their formats, which are read
//! here from the same records (MS-XLS, section 2.4).

use super::NumberFormat;
use super::cells::{Merges, Style, rows};
use super::errors::{PASSWORD, damaged, skip_sheet};
use super::xls_runs::{self, Font, Run};
use crate::records::gather;
use crate::{Outcome, Reading, sheet};
use calamine::{Data, DataRef, Reader, SheetType, Xls, XlsError};
use foldhash::HashMap;
use std::io::{Cursor, Read};

const BOF: u16 = 0x809;
const EOF: u16 = 0x0a;
const FONT: u16 = 0x31;
const FORMAT: u16 = 0x41e;
const XF: u16 = 0xe0;
const BOUND_SHEET: u16 = 0x85;
const SST: u16 = 0xfc;
const CONTINUE: u16 = 0x3c;
const LABEL_SST: u16 = 0xfd;
const MUL_RK: u16 = 0xbd;
/// Formula, Number, Label, RK, LabelSst and RString: each starts with its row, column and style.
const CELLS: [u16; 6] = [0x06, 0x203, 0x204, 0x27e, LABEL_SST, 0xd6];
/// Excel 97's version in the first record. Excel 95 writes its strings in another way.
const BIFF8: u16 = 0x600;

pub fn is_workbook(stream: &str) -> bool {
    stream.eq_ignore_ascii_case("Workbook") || stream.eq_ignore_ascii_case("Book")
}

pub fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(|error| match error {
        XlsError::Password => PASSWORD.into(),
        error => damaged(error),
    })?;
    let stream = stream(bytes).map_err(damaged)?;
    let Globals { fonts, styles, starts, runs } = globals(&stream);
    let (sheets, general) = (workbook.sheets_metadata().to_vec(), Default::default());
    gather(reading, |records| {
        for (sheet, start) in
            sheets.iter().zip(starts).filter(|it| it.0.typ == SheetType::WorkSheet)
        {
            let name = &sheet.name;
            let range = match workbook.worksheet_range(name) {
                Ok(range) => range,
                Err(error) => {
                    skip_sheet(name, error, records);
                    continue;
                }
            };
            let merges = Merges::new(workbook.merge_cells_by_sheet_name(name).unwrap_or_default());
            let ids = cell_ids(stream.get(start..).unwrap_or_default());
            let (top, left) = range.start().unwrap_or_default();
            let cells = range.used_cells().map(|(row, column, value)| {
                let place = (top + row as u32, left + column as u32);
                let (id, string) = ids.get(&place).copied().unzip();
                let (style, own) =
                    id.and_then(|id| styles.get(usize::from(id))).unwrap_or(&general);
                match (value, string.flatten().and_then(|it| runs.get(&it))) {
                    (Data::String(text), Some(runs)) => {
                        let text = xls_runs::shown(text, *own, runs, |id| font(&fonts, id));
                        let style = Style { is_struck: false, ..style.clone() };
                        style.cell(place, &DataRef::String(text), &merges)
                    }
                    _ => style.cell(place, &borrowed(value), &merges),
                }
            });
            sheet::read(rows(cells), Some(name), records);
        }
    });
    Ok(())
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

fn stream(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut stream)?;
    Ok(stream)
}

/// The 16 bits at this offset, or 0 past the end.
fn word(data: &[u8], at: usize) -> u16 {
    data.get(at..at + 2).map_or(0, |it| u16::from_le_bytes([it[0], it[1]]))
}

/// The kind and data of each record of one substream, without those of a chart inside it.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (kind, end) = (word(stream, 0), 4 + usize::from(word(stream, 2)));
            let data = stream.get(4..end)?;
            stream = &stream[end..];
            depth += i32::from(kind == BOF) - i32::from(kind == EOF);
            if depth <= 1 {
                return (depth == 1).then_some((kind, data));
            }
        }
    })
}

/// What a workbook says before its sheets.
struct Globals {
    fonts: Vec<Font>,
    styles: Vec<(Style, Font)>,
    /// Of each sheet, in the stream.
    starts: Vec<usize>,
    runs: HashMap<u32, Vec<Run>>,
}

/// No font has the number 4.
fn font(fonts: &[Font], id: u16) -> Font {
    fonts.get(usize::from(id - u16::from(id > 4))).copied().unwrap_or_default()
}

fn globals(stream: &[u8]) -> Globals {
    let (mut fonts, mut formats) = (Vec::new(), HashMap::default());
    let (mut styles, mut starts, mut is_biff8) = (Vec::new(), Vec::new(), true);
    for (kind, data) in records(stream) {
        match kind {
            BOF => is_biff8 = word(data, 0) == BIFF8,
            FONT => fonts.push(Font {
                is_bold: word(data, 6) >= 600,
                is_struck: word(data, 2) & 8 != 0,
                is_raised: word(data, 8) == 1,
            }),
            FORMAT => drop(formats.insert(word(data, 0), NumberFormat::new(&code(data, is_biff8)))),
            BOUND_SHEET => {
                starts.push(usize::from(word(data, 2)) << 16 | usize::from(word(data, 0)))
            }
            XF => {
                let (own, id) = (font(&fonts, word(data, 0)), word(data, 2));
                let Font { is_bold, is_struck, .. } = own;
                let number = formats.entry(id).or_insert_with(|| NumberFormat::built_in(id.into()));
                let indent = if is_biff8 { word(data, 8) as u8 & 0xf } else { 0 };
                styles.push((Style { number: number.clone(), is_bold, is_struck, indent }, own));
            }
            _ => {}
        }
    }
    let strings = records(stream).skip_while(|it| it.0 != SST);
    let strings = strings.take_while(|it| [SST, CONTINUE].contains(&it.0)).map(|it| it.1);
    Globals { fonts, styles, starts, runs: xls_runs::read(&Vec::from_iter(strings)) }
}

/// The code in a Format record.
fn code(data: &[u8], is_biff8: bool) -> String {
    let text = data.get(if is_biff8 { 5 } else { 3 }..).unwrap_or_default();
    let is_wide = is_biff8 && word(data, 4) & 1 == 1;
    let encoding = if is_wide { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
    encoding.decode_without_bom_handling(text).0.into()
}

/// The style of each cell and its shared string, by row and column.
fn cell_ids(sheet: &[u8]) -> HashMap<(u32, u32), (u16, Option<u32>)> {
    let mut ids = HashMap::default();
    for (kind, data) in records(sheet) {
        let (row, column) = (u32::from(word(data, 0)), u32::from(word(data, 2)));
        if CELLS.contains(&kind) {
            let string = u32::from(word(data, 8)) << 16 | u32::from(word(data, 6));
            ids.insert((row, column), (word(data, 4), (kind == LABEL_SST).then_some(string)));
        } else if kind == MUL_RK {
            let cells = (column..).zip(data.get(4..).unwrap_or_default().chunks_exact(6));
            ids.extend(cells.map(|(column, cell)| ((row, column), (word(cell, 0), None))));
        }
    }
    ids
}
