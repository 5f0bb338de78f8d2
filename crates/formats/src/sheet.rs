//! Reads a sheet: one record a row, or else one table of figures.

use super::fields::{Field, Record, Slot, Vocabulary, is_prose};
use super::records::{Records, Remark, excerpt, unknown_columns};
use super::rows::{BAD_QUOTE, Row, SAMPLE_ROWS, header, is_figure};
use super::tagged::WEB_OF_SCIENCE_TAGS;
use super::{MAX_WHOLE_BYTES, own_output, table, too_large};
use inquest_common::text::one_line;
use inquest_document::retractions;
use inquest_document::{Document, Meta};

/// `sheet` is the name of a workbook's sheet.
pub fn read(rows: impl Iterator<Item = Row>, sheet: Option<&str>, records: &mut Records) {
    let mut rows = rows.filter(|row| !row.is_blank());
    let mut sample: Vec<_> = rows.by_ref().take(SAMPLE_ROWS).collect();
    if sample.is_empty() {
        return;
    }
    let mut names = Vocabulary::of_columns(records.options());
    let at = header(&sample, &names).map_or(0, |it| it.0);
    let body = sample.split_off(at + 1);
    let header = sample.remove(at);
    if ["PT", "TI"].iter().all(|tag| header.cells.iter().any(|cell| cell == tag)) {
        names = Vocabulary::new(WEB_OF_SCIENCE_TAGS, records.options());
    }
    let slots = header.cells.iter().map(|name| names.get(name)).collect();
    let tests = header.cells.iter().map(|name| retractions::field_test(name)).collect();
    let table = Table { sheet, header, slots, retraction_tests: tests };
    let place = table.place(&table.header);
    if own_output::is_evidence_header(table.header.cells.iter().map(String::as_str)) {
        return records.skip(place, own_output::REASON);
    }
    let prose = table.prose_column(&body);
    if table.holds_records(&body) {
        for row in sample
            .iter()
            .filter(|row| row.fault.is_some() || row.filled().map(String::len).sum::<usize>() > 300)
        {
            match &row.fault {
                Some(fault) => records.skip(table.place(row), fault),
                None => records.stray(table.place(row), &row.cells.join(" ")),
            }
        }
        table.remark_on_columns(prose, records);
        body.into_iter().chain(rows).for_each(|row| table.add(row, records));
    } else if prose.is_some() && table.header.is_labels() && !table.has_figures(&body) {
        records.skip(place, &unknown_columns(table.header.cells.iter()));
    } else {
        table.add_figures(&sample, body.into_iter().chain(rows), records);
    }
}

struct Table<'a> {
    sheet: Option<&'a str>,
    header: Row,
    slots: Vec<Option<Slot>>,
    retraction_tests: Vec<Option<retractions::Test>>,
}

/// Whether at least half of a column's values pass a test.
fn mostly(rows: &[Row], column: usize, test: fn(&str) -> bool) -> bool {
    let values = || rows.iter().filter_map(|row| row.cells.get(column)).filter(|it| !it.is_empty());
    values().filter(|value| test(value)).count() * 2 >= values().count().max(1)
}

impl Table<'_> {
    fn place(&self, row: &Row) -> String {
        match self.sheet {
            Some(sheet) => format!("sheet `{sheet}`, row {}", row.number),
            None => format!("line {}", row.number),
        }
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
        let count =
            self.unknown().filter(|&column| column > 0 && mostly(rows, column, is_figure)).count();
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

    /// Why a row's cells cannot be matched with the header.
    fn misfit(&self, row: &Row) -> Option<String> {
        let (width, used) = (self.header.cells.len(), row.used());
        if row.bad_quotes && (used > width || row.cells.len() < self.header.used()) {
            return Some(BAD_QUOTE.into());
        }
        let too_wide = || {
            format!(
                "it has {used} values for {width} columns; put quotes around a value that holds the delimiter"
            )
        };
        row.fault.clone().or_else(|| (self.sheet.is_none() && used > width).then(too_wide))
    }

    fn add(&self, row: Row, records: &mut Records) {
        let place = self.place(&row);
        if let Some(reason) = self.misfit(&row) {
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
        for (slot, cell) in self.slots.iter().zip(row.cells) {
            if let Some(slot) = slot {
                record.set(*slot, cell);
            }
        }
        records.add(place, record);
    }

    /// One paragraph a row, in which each value stands beside its column's label.
    fn add_figures(&self, above: &[Row], rows: impl Iterator<Item = Row>, records: &mut Records) {
        let line = |row: &Row| one_line(&row.cells.join(" "));
        let mut paragraphs: Vec<_> = above.iter().map(line).collect();
        let (mut bytes, titles) = (0, paragraphs.len());
        for row in rows {
            if let Some(reason) = self.misfit(&row) {
                records.skip(self.place(&row), &reason);
                continue;
            }
            let cells = row.cells.iter().enumerate().filter(|it| !it.1.is_empty());
            let labelled = cells.map(|(column, value)| match self.header.cells.get(column) {
                Some(label) if !label.is_empty() && row.filled().nth(1).is_some() => {
                    format!("{}: {value}", table::short(label))
                }
                _ => value.clone(),
            });
            let paragraph = one_line(&labelled.collect::<Vec<_>>().join("; "));
            bytes += paragraph.len() as u64;
            if bytes > MAX_WHOLE_BYTES {
                return records.skip(self.place(&row), &format!("the table is {}", too_large()));
            }
            paragraphs.push(format!("{}.", paragraph.trim_end_matches('.')));
        }
        if paragraphs.len() == titles || self.header.filled().count() == 1 {
            paragraphs.insert(titles, line(&self.header));
        }
        let file = records.file();
        let key = self.sheet.map_or(file.into(), |sheet| format!("{file}#{sheet}"));
        let title = above.first().map_or(key.clone(), |row| excerpt(&line(row)));
        let meta = Meta { key, title, ..Meta::default() };
        records.document(Document { meta, text: paragraphs.join("\n\n"), ..Document::default() });
    }
}
