//! A grid as a workbook: a sheet of values, and a sheet of the quotes behind them.

use crate::format::{Content, Render, ReportFormat};
use crate::gist::clipped;
use crate::grid::{RUN_COLUMN, cell_text, claims, first_column, number, source_name, status};
use crate::markdown::flat;
use crate::workbook::{Cell, Value, fill, new_workbook, plain, text};
use inquest_core::Workflow;
use inquest_core::record::{Answer, Claim};
use inquest_core::state::{CellOutcome, State};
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
const QUOTE_COLUMNS: [(&str, u8); 13] = [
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
    (RUN_COLUMN, 12),
];

fn workbook(state: &State) -> Result<Vec<u8>, XlsxError> {
    let mut book = new_workbook(state);
    let columns = state.grid().map_or(&[][..], |grid| &grid.columns);
    let head = [(first_column(state), 32)].into_iter().chain(columns.iter().map(|it| (&**it, 24)));
    let head = Vec::from_iter(head.chain([(RUN_COLUMN, 12)]));
    let (mut values, mut quotes) = (Vec::new(), Vec::new());
    for row in state.grid_rows() {
        let mut line = vec![text(row.name)];
        for (cell, column) in row.cells.iter().zip(columns) {
            let outcome = state.cell_outcome(cell);
            line.push(value(outcome));
            let cited = match outcome {
                CellOutcome::Answered(answer) => claims(state, answer).map(Some).collect(),
                _ => vec![None],
            };
            for claim in cited {
                let mut quote = vec![text(row.name), text(column)];
                quote.extend(evidence(state, outcome, claim));
                let id = claim.map(|it| it.id.to_string()).unwrap_or_default();
                quote.extend([&cell.topic.ask, &id, &state.short_id()].map(|it| text(it)));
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

fn value(outcome: CellOutcome) -> Cell {
    let CellOutcome::Answered(answer) = outcome else {
        let (value, format) = text(status(outcome));
        return (value, format.set_font_color(0x767676));
    };
    let (value, format) = match number(answer) {
        Some((value, unit)) => (amount(value, unit, answer), plain()),
        None if answer.is_sure() => text(&cell_text(answer)),
        None => text(&format!("probably {}", cell_text(answer))),
    };
    (value, if answer.is_sure() { format } else { format.set_italic() })
}

/// The unit and any "probably" are in the format, so that the cell holds only the number.
fn amount(value: f64, unit: &str, answer: &Answer) -> Value {
    let is_whole = value.fract() == 0.0 || value.abs() >= 1e5;
    let digits = match () {
        () if is_whole => "#,##0",
        () if value.abs() < 0.01 => "0.00####",
        () => "#,##0.00",
    };
    let unit = clipped(&flat(unit).replace(['"', '\\', ';'], ""), MAX_UNIT_CHARS);
    let (code, rest) = unit.split_at(unit.find(' ').unwrap_or(unit.len()));
    let literal = |text: &str| if text.is_empty() { String::new() } else { format!("\"{text}\"") };
    let (value, shown) = match code {
        "%" => (value / 100.0, format!("0.0#%{}", literal(rest))),
        "USD" => (value, format!("\"$\"{digits}{}", literal(rest))),
        "EUR" => (value, format!("\"€\"{digits}{}", literal(rest))),
        "GBP" => (value, format!("\"£\"{digits}{}", literal(rest))),
        "" => (value, digits.into()),
        _ => (value, format!("{digits}\" {unit}\"")),
    };
    let doubt = if answer.is_sure() { "" } else { "\"probably \"" };
    Value::Number(value, format!("{doubt}{shown};{doubt}-{shown}"))
}

/// From the answer to the note, as `QUOTE_COLUMNS` has them.
fn evidence(state: &State, outcome: CellOutcome, claim: Option<&Claim>) -> [Cell; 8] {
    let (answer, confidence, note) = match outcome {
        CellOutcome::Answered(answer) => {
            let confidence = (Value::Number(answer.confidence, "0.00".into()), plain());
            (cell_text(answer), confidence, answer.working.as_deref())
        }
        CellOutcome::NotFound(missing) => (String::new(), text(""), missing),
        CellOutcome::NotSearched => (String::new(), text(""), None),
    };
    let place = claim.into_iter().flat_map(|Claim { place, .. }| {
        [place.page_name(), place.section_path().or(place.heading.clone()), place.speaker.clone()]
    });
    let meta = claim.and_then(|it| state.sources.get(&it.source)).map(|source| &source.meta);
    let link = meta.map(|it| it.url.as_ref().or(it.file.as_ref()).unwrap_or(&it.key).as_str());
    [
        text(&answer),
        text(status(outcome)),
        confidence,
        text(claim.map_or("", |it| &it.quote)),
        text(claim.map_or("", |it| source_name(state, it))),
        text(&Vec::from_iter(place.flatten()).join(", ")),
        text(link.unwrap_or_default()),
        text(note.unwrap_or_default()),
    ]
}
