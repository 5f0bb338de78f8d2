//! Reads a sheet: one record a row, or else tables of figures.

use super::fields::{Field, Record, Slot, Vocabulary, is_prose};
use super::records::{Records, Remark, unknown_columns};
use super::rows::{self, Row, SAMPLE_ROWS, USUAL_TITLE_ROWS, header, is_amount, is_figure};
use super::tagged::WEB_OF_SCIENCE_TAGS;
use super::{figures, own_output};
use crate::details::Detail;
use inquest_document::retractions;

/// A line above the header that is longer than this says more than a title does.
const MAX_TITLE_BYTES: usize = 300;

/// `sheet` is the name of a workbook's sheet.
pub fn read(rows: impl Iterator<Item = Row>, sheet: Option<&str>, records: &mut Records) {
    let mut rows = rows::without_blanks(rows);
    let mut top = rows::top(&mut rows);
    if top.is_empty() {
        return;
    }
    let names = Vocabulary::of_columns(records.options());
    let at = header(&top, &names).map_or(0, |it| it.0);
    let mut table = Table::new(sheet, top[at].clone(), records);
    let place = table.place(&table.header);
    if own_output::is_evidence_header(table.header.cells.iter().map(String::as_str)) {
        return records.skip(place, own_output::REASON);
    }
    let sample = &top[at + 1..top.len().min(at + SAMPLE_ROWS)];
    let prose = table.prose_column(sample);
    if table.holds_records(sample) {
        table.remark_on_columns(prose, records);
        // PubMed's CSV does not name it, and no other export has this column.
        records.database = table.header.cells.iter().any(|it| it == "NIHMS ID").then_some("PubMed");
        let body = top.split_off(at + 1);
        top.pop();
        read_above_records(top, sheet, records);
        for row in body.into_iter().chain(rows) {
            // Exports stacked on one sheet may order their columns differently.
            if row.follows_gap && rows::named_fields(&row, &names) > Some(1) {
                table = Table::new(sheet, row, records);
            } else {
                table.add(row, records);
            }
        }
    } else if prose.is_some() && table.header.is_labels() && !table.has_figures(sample) {
        records.skip(place, &unknown_columns(table.header.cells.iter()));
    } else {
        figures::read(top.into_iter().chain(rows), sheet, records);
    }
}

/// A few titles are passed over. More is reported, and a table of figures is read.
fn read_above_records(above: Vec<Row>, sheet: Option<&str>, records: &mut Records) {
    let has_figures = |row: &&Row| row.filled().filter(|cell| is_amount(cell)).count() > 1;
    if above.iter().filter(has_figures).count() > 1 {
        return figures::read(above.into_iter(), sheet, records);
    }
    for row in &above {
        let bytes: usize = row.filled().map(String::len).sum();
        if let Some(fault) = &row.fault {
            records.skip(rows::place(sheet, row), fault);
        } else if bytes > MAX_TITLE_BYTES || above.len() >= USUAL_TITLE_ROWS {
            records.stray(rows::place(sheet, row), &row.cells.join(" "));
        }
    }
}

struct Table<'a> {
    sheet: Option<&'a str>,
    header: Row,
    slots: Vec<Option<Slot>>,
    details: Vec<Option<Detail>>,
    retraction_tests: Vec<Option<retractions::Test>>,
}

/// Whether at least half of a column's values pass a test.
fn mostly(rows: &[Row], column: usize, test: fn(&str) -> bool) -> bool {
    let values = || rows.iter().filter_map(|row| row.cells.get(column)).filter(|it| !it.is_empty());
    values().filter(|value| test(value)).count() * 2 >= values().count().max(1)
}

impl<'a> Table<'a> {
    fn new(sheet: Option<&'a str>, header: Row, records: &Records) -> Self {
        let names = match ["PT", "TI"].iter().all(|tag| header.cells.iter().any(|it| it == tag)) {
            true => Vocabulary::new(WEB_OF_SCIENCE_TAGS, records.options()),
            false => Vocabulary::of_columns(records.options()),
        };
        let slots = header.cells.iter().map(|name| names.get(name)).collect();
        let tests = header.cells.iter().map(|name| retractions::field_test(name)).collect();
        let details = Detail::of_header(&header.cells);
        Self { sheet, header, slots, details, retraction_tests: tests }
    }

    fn place(&self, row: &Row) -> String {
        rows::place(self.sheet, row)
    }

    fn has(&self, field: Field) -> bool {
        self.slots.iter().flatten().any(|slot| slot.field == field)
    }

    fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&column| self.slots[column].is_none())
    }

    /// The column of unknown meaning that holds the most sentences.
    fn prose_column(&self, rows: &[Row]) -> Option<usize> {
        let length = |&column: &usize| {
            rows.iter().filter_map(|row| row.cells.get(column)).map(String::len).sum::<usize>()
        };
        self.unknown().filter(|&column| mostly(rows, column, is_prose)).max_by_key(length)
    }

    /// Whether figures fill most columns beside the first.
    fn has_figures(&self, rows: &[Row]) -> bool {
        let count = self
            .unknown()
            .filter(|&column| {
                column > 0 && mostly(rows, column, |it| is_figure(it) || is_amount(it))
            })
            .count();
        count * 2 >= self.header.used().max(1)
    }

    /// "Title" or "Description" may also head the row labels of a table of figures.
    fn holds_records(&self, rows: &[Row]) -> bool {
        let is_sure = |(column, slot): (usize, &Option<Slot>)| {
            slot.is_some_and(|slot| match slot.field {
                Field::Title | Field::Text => slot.rank == 0 || mostly(rows, column, is_prose),
                field => matches!(
                    field,
                    Field::Authors | Field::Doi | Field::Pmid | Field::Url | Field::Venue
                ),
            })
        };
        (self.has(Field::Title) || self.has(Field::Text))
            && (self.slots.iter().enumerate().any(is_sure) || !self.has_figures(rows))
    }

    fn remark_on_columns(&self, prose: Option<usize>, records: &mut Records) {
        let place = self.place(&self.header);
        let is_found = |field: &str| {
            self.slots.iter().flatten().any(|slot| slot.field.name().eq_ignore_ascii_case(field))
        };
        if let Some((field, name)) = records.options().columns.iter().find(|it| !is_found(&it.0)) {
            let reason =
                || format!("there is no column `{name}`, so the records were read with no {field}");
            records.remark(Remark::UnknownColumn, place, reason);
        } else if let Some(column) = prose.filter(|_| !self.has(Field::Text)) {
            records.unknown_column(place, &self.header.cells[column]);
        }
    }

    fn add(&self, row: Row, records: &mut Records) {
        let place = self.place(&row);
        if let Some(reason) = row.misfit(&self.header) {
            return records.skip(place, &reason);
        }
        // Exports joined end to end repeat their header.
        if row.filled().eq(self.header.filled()) {
            return;
        }
        if self.sheet.is_none() && row.cells.len() == 1 && self.header.used() > 1 {
            return records.stray(place, &row.cells[0]);
        }
        let mut record = Record::default();
        let mut tested = self.retraction_tests.iter().zip(&row.cells);
        record.retracted = tested.any(|(test, cell)| test.is_some_and(|test| test(cell)));
        for (detail, cell) in self.details.iter().zip(&row.cells) {
            detail.iter().for_each(|&detail| record.details.set(detail, cell));
        }
        let mut details = row.details.into_iter();
        for (slot, cell) in self.slots.iter().zip(row.cells) {
            let plain = details.next().and_then(|detail| detail.plain);
            if let Some(slot) = slot {
                // A format that groups thousands would spoil a year or an identifier.
                let is_text = matches!(slot.field, Field::Title | Field::Text)
                    || slot.field == Field::Id && cell.starts_with('0');
                record.set(*slot, plain.filter(|_| !is_text).unwrap_or(cell));
            }
        }
        records.add(place, record);
    }
}
