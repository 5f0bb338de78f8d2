//! A grid as a workbook: a sheet of values, and a sheet of the quotes behind them.

use crate::cells::{self, status};
use crate::format::{Content, Render, ReportFormat};
use crate::gist::clipped;
use crate::grid::{RUN_COLUMN, claims, first_column, row_name, source_name};
use crate::markdown::flat;
use crate::workbook::{Cell as Entry, Value, fill, new_workbook, plain, text};
use inquest_core::Workflow;
use inquest_core::record::{CellValue, Claim};
use inquest_core::state::{Cell, CellOutcome, State};
use rust_xlsxwriter::XlsxError;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["xlsx"],
    help: "A grid as a workbook, with a sheet of its quotes",
    extension: "xlsx",
    media_type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    render: Render {
        only_for: Some(Workflow::Grid),
        write: |state, _, _| {
            Content::Binary(workbook(state).expect("text is cut to fit, and sheets are bounded"))
        },
    },
};

const MAX_UNIT_CHARS: usize = 20;
const QUOTE_COLUMNS: [(&str, u8); 17] = [
    ("Row", 24),
    ("Column", 24),
    ("Answer", 24),
    ("Status", 13),
    ("Confidence", 12),
    ("Quote", 70),
    ("Source", 36),
    ("Place", 36),
    ("File or link", 30),
    ("Note", 50),
    ("Question", 40),
    ("Claim", 8),
    ("Checked by", 16),
    ("Checker's note", 30),
    ("Machine's answer", 24),
    ("Machine's quote", 50),
    (RUN_COLUMN, 12),
];

fn workbook(state: &State) -> Result<Vec<u8>, XlsxError> {
    let mut book = new_workbook(state);
    let columns = state.grid().map_or(&[][..], |grid| &grid.columns);
    let head = [(first_column(state), 32)].into_iter().chain(columns.iter().map(|it| (&**it, 24)));
    let head = Vec::from_iter(head.chain([(RUN_COLUMN, 12)]));
    let (mut values, mut quotes) = (Vec::new(), Vec::new());
    for row in state.grid_rows() {
        let mut line = vec![text(&row_name(state, &row))];
        for (cell, column) in row.cells.iter().map(|it| state.cell(it)).zip(columns) {
            line.push(value(&cell));
            let mut cited = Vec::from_iter(claims(state, cell.cited()).into_iter().map(Some));
            cited.resize(cited.len().max(1), None);
            for claim in cited {
                let mut quote = vec![text(row.name), text(column)];
                quote.extend(evidence(state, &cell, claim));
                let id = claim.map(|it| it.id.to_string()).unwrap_or_default();
                quote.extend([text(&cell.sub.topic.ask), text(&id)]);
                quote.extend(check(state, &cell));
                quote.push(text(&state.short_id()));
                quotes.push(quote);
            }
        }
        line.push(text(&state.short_id()));
        values.push(line);
    }
    fill(book.add_worksheet().set_name("Grid")?, &head, values)?;
    fill(book.add_worksheet().set_name("Quotes")?, &QUOTE_COLUMNS, quotes)?;
    book.save_to_buffer()
}

/// A check shows as a colour, and as a word in the format, so that the cell holds only its value.
fn value(cell: &Cell) -> Entry {
    let mark = cell.check.map_or(String::new(), |_| format!("\" ({})\"", status(cell)));
    let is_doubtful = status(cell) == "probably";
    let (value, format) = match cell.value() {
        Some(value @ CellValue { number: Some(number), .. }) => {
            let (number, shown) = amount(number, &value, cell.is_corrected());
            let doubt = if is_doubtful { "\"probably \"" } else { "" };
            // Literals that touch are joined, as two quotation marks may be read as one.
            let shown = format!("{doubt}{shown}{mark};{doubt}-{shown}{mark}").replace("\"\"", "");
            (Value::Number(number, shown), plain())
        }
        value => {
            let (words, mut format) = text(&cells::text(cell));
            if cell.check.is_some() {
                format = format.set_num_format(format!("General;General;General;@{mark}"));
            }
            (words, if value.is_some() { format } else { format.set_font_color(0x767676) })
        }
    };
    let format = match cell.check {
        Some(_) if cell.is_corrected() => format.set_background_color(0xFFF2CC),
        Some(_) => format.set_background_color(0xE2F0D9),
        None if is_doubtful => format.set_italic(),
        None => format,
    };
    (value, format)
}

/// The number as the sheet holds it, and the format that shows its unit.
fn amount(value: f64, CellValue { text, unit, .. }: &CellValue, is_typed: bool) -> (f64, String) {
    let unit = unit.as_deref().unwrap_or_default();
    let is_whole = value.fract() == 0.0 || value.abs() >= 1e5;
    let digits = match () {
        // A year that was typed gains no comma, and a ratio loses no digit.
        () if is_typed && unit.is_empty() && value.abs() < 1e4 && !text.contains(',') => "General",
        () if is_whole => "#,##0",
        () if is_typed || value.abs() < 0.01 => "0.00####",
        () => "#,##0.00",
    };
    let unit = clipped(&flat(unit).replace(['"', '\\', ';'], ""), MAX_UNIT_CHARS);
    let (code, rest) = unit.split_at(unit.find(' ').unwrap_or(unit.len()));
    let literal = |text: &str| if text.is_empty() { String::new() } else { format!("\"{text}\"") };
    match code {
        "%" => (value / 100.0, format!("0.0#%{}", literal(rest))),
        "USD" => (value, format!("\"$\"{digits}{}", literal(rest))),
        "EUR" => (value, format!("\"€\"{digits}{}", literal(rest))),
        "GBP" => (value, format!("\"£\"{digits}{}", literal(rest))),
        "" => (value, digits.into()),
        _ => (value, format!("{digits}\" {unit}\"")),
    }
}

/// From the answer to the note, as `QUOTE_COLUMNS` has them.
fn evidence(state: &State, cell: &Cell, claim: Option<&Claim>) -> [Entry; 8] {
    let answer = cell.value().map(|it| it.text).unwrap_or_default();
    let (confidence, note) = match cell.machine {
        _ if cell.is_corrected() => (text(""), None),
        CellOutcome::Answered(answer) => {
            ((Value::Number(answer.confidence, "0.00".into()), plain()), answer.working.as_deref())
        }
        CellOutcome::NotFound(missing) => (text(""), missing),
        CellOutcome::NotSearched => (text(""), None),
    };
    let place = claim.into_iter().flat_map(|Claim { place, .. }| {
        [place.page_name(), place.section_path().or(place.heading.clone()), place.speaker.clone()]
    });
    let meta = claim.and_then(|it| state.sources.get(&it.source)).map(|source| &source.meta);
    let link = meta.map(|it| it.url.as_ref().or(it.file.as_ref()).unwrap_or(&it.key).as_str());
    [
        text(&answer),
        text(status(cell)),
        confidence,
        text(claim.map_or("", |it| &it.quote)),
        text(&claim.map(|it| source_name(state, it)).unwrap_or_default()),
        text(&Vec::from_iter(place.flatten()).join(", ")),
        text(link.unwrap_or_default()),
        text(note.unwrap_or_default()),
    ]
}

/// Who checked a cell, and what a correction replaced.
fn check(state: &State, cell: &Cell) -> [Entry; 4] {
    let replaced = cell.machine_answer().filter(|_| cell.is_corrected());
    let quotes = Vec::from_iter(claims(state, replaced).into_iter().map(|it| it.quote.as_str()));
    [
        text(cell.check.map_or("", |it| &it.by)),
        text(cell.check.map_or("", |it| &it.note)),
        text(&replaced.map(|it| CellValue::of(it).text).unwrap_or_default()),
        text(&quotes.join(" | ")),
    ]
}
