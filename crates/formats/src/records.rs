//! Takes the records of one file, in any format: dates them, keys them, and says what was lost.

use super::fields::{Field, Record};
use super::lines::is_fence;
use super::{Options, Reading, values};
use inquest_common::text::one_line;
use inquest_document::Document;
use inquest_document::dates::{self, Order};
use std::collections::BTreeMap;
use std::fmt::Display;

/// So many records, or so much text, may wait for a date that shows the order of day and month.
const MAX_WAITING: usize = 10_000;
const MAX_WAITING_BYTES: usize = 32 << 20;
/// Bad records of one file are listed up to this many, and counted after that.
const MAX_LISTED: usize = 1000;

/// A fault that tends to recur through a file, and is reported once with its count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    StrayText,
    CutShort,
    UnknownColumn,
    DoubtfulDate,
    BadDate,
    BadField,
    Unlisted,
}

struct Waiting {
    document: Document,
    database: Option<String>,
    /// Its place and its date as written, if that can be read in two ways.
    doubt: Option<(String, String)>,
}

pub struct Records<'r, 'a> {
    reading: &'r mut Reading<'a>,
    /// The database whose own format this is, for records that name none.
    pub database: Option<&'static str>,
    count: usize,
    skipped: usize,
    /// The orders of day and month that the file's dates have shown.
    orders: Vec<Order>,
    waiting: Vec<Waiting>,
    waiting_bytes: usize,
    /// The first place, what was said of it, and how many more there were.
    remarks: BTreeMap<Remark, (String, String, usize)>,
}

/// Runs a reader, then hands over what was held back.
pub fn gather<T>(reading: &mut Reading, read: impl FnOnce(&mut Records) -> T) -> T {
    let mut records = Records {
        reading,
        database: None,
        count: 0,
        skipped: 0,
        orders: Vec::new(),
        waiting: Vec::new(),
        waiting_bytes: 0,
        remarks: BTreeMap::new(),
    };
    let outcome = read(&mut records);
    records.release();
    for (place, reason, more) in records.remarks.into_values() {
        let place = if more == 0 { place } else { format!("{place} and {more} more") };
        records.reading.skip(&place, &reason);
    }
    if records.count + records.skipped == 0 {
        records.reading.skip("the whole file", "it holds no records");
    }
    outcome
}

impl<'a> Records<'_, 'a> {
    pub fn options(&self) -> &'a Options {
        self.reading.options
    }

    pub fn file(&self) -> &'a str {
        self.reading.name
    }

    pub fn add(&mut self, place: impl Display, mut record: Record) {
        let database = record.details.database.take();
        let Some(mut document) = values::document(&mut record) else {
            return self.skip(place, "a blank record: it has no title and no text");
        };
        if document.meta.key.is_empty() {
            document.meta.key = format!("{}#{}", self.file(), self.count + self.skipped + 1);
        }
        let doubt = self.date(&place, &mut record, &mut document);
        self.queue(document, database, doubt.map(|date| (place.to_string(), date)));
    }

    pub fn document(&mut self, document: Document) {
        self.queue(document, None, None);
    }

    pub fn skip(&mut self, place: impl Display, reason: &str) {
        self.skipped += 1;
        if self.skipped <= MAX_LISTED {
            self.reading.skip(&place.to_string(), reason);
        } else {
            self.remark(Remark::Unlisted, place, || reason.into());
        }
    }

    pub fn remark(&mut self, kind: Remark, place: impl Display, reason: impl FnOnce() -> String) {
        let entry = self.remarks.entry(kind).and_modify(|remark| remark.2 += 1);
        entry.or_insert_with(|| (place.to_string(), reason(), 0));
    }

    /// Text between records. Numbering and rules say nothing, so nothing is lost with them.
    pub fn stray(&mut self, place: impl Display, text: &str) {
        if text.contains(char::is_alphabetic) && !is_fence(text) {
            let reason =
                || format!("`{}` is outside any record and was passed over", excerpt(text));
            self.remark(Remark::StrayText, place, reason);
        }
    }

    pub fn unknown_column(&mut self, place: impl Display, name: &str) {
        self.remark(Remark::UnknownColumn, place, || {
            let name = excerpt(name);
            format!(
                "only the title was read; if `{name}` holds the text, add --column \"text={name}\""
            )
        });
    }

    /// Dates the document, and returns the date as written if it can be read in two ways.
    fn date(
        &mut self,
        place: &dyn Display,
        record: &mut Record,
        document: &mut Document,
    ) -> Option<String> {
        let (date, month) = (record.take(Field::Date), record.take(Field::Month));
        let year = record.take(Field::Year);
        let year_and_month = year.as_ref().and_then(|year| {
            // Some exports have "MAR 25" for a date, and the year in a field of its own.
            let month =
                month.as_ref().or(date.as_ref().filter(|date| dates::parse(date).is_none()));
            month
                .and_then(|month| dates::parse(&format!("{}-{}", year.trim(), month.trim())))
                .or_else(|| dates::parse(year))
        });
        let read = date.as_deref().and_then(dates::parse_cell);
        // A date in another year than the stated one is that of indexing or of an early version.
        let read = read.filter(|read| {
            year_and_month.as_ref().is_none_or(|it| it[..4] == read[..4] && it.len() <= read.len())
        });
        let written = if read.is_some() { date } else { year.or(date) }?;
        document.meta.published = read.or(year_and_month);
        if document.meta.published.is_none() {
            self.remark(Remark::BadDate, place, || {
                format!("`{}` is not a date, so the record was read without one; write it as YYYY-MM-DD", excerpt(&written))
            });
        }
        match dates::orders(&written)[..] {
            [order] if !self.orders.contains(&order) => self.orders.push(order),
            [_, _] => return Some(written),
            _ => {}
        }
        None
    }

    fn queue(
        &mut self,
        document: Document,
        database: Option<String>,
        doubt: Option<(String, String)>,
    ) {
        let database = database.or(self.database.map(String::from));
        self.count += 1;
        if self.waiting.is_empty() && doubt.is_none() {
            return self.reading.record(document, database);
        }
        self.waiting_bytes += document.text.len();
        self.waiting.push(Waiting { document, database, doubt });
        if self.waiting.len() >= MAX_WAITING || self.waiting_bytes >= MAX_WAITING_BYTES {
            self.release();
        }
    }

    fn release(&mut self) {
        self.waiting_bytes = 0;
        for Waiting { mut document, database, doubt } in std::mem::take(&mut self.waiting) {
            match (doubt, &self.orders[..]) {
                (Some((_, date)), &[order]) => document.meta.published = dates::in_order(&date, order),
                (Some((place, date)), _) => self.remark(Remark::DoubtfulDate, place, || {
                    format!("the date `{}` could have its day or its month first, so only its year was kept; write it as YYYY-MM-DD", excerpt(&date))
                }),
                (None, _) => {}
            }
            self.reading.record(document, database);
        }
    }
}

/// A value, short enough for a message.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars();
    let start = one_line(&String::from_iter(chars.by_ref().take(60)));
    if chars.next().is_some() { start + "…" } else { start }
}

/// The message for records whose title and text could not be found.
pub fn unknown_columns<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names = names.filter(|name| !name.is_empty()).take(30);
    let names: Vec<_> = names.map(|name| format!("`{}`", excerpt(name))).collect();
    format!(
        "no title or text was found among {}; name them with --column title=NAME and --column text=NAME",
        names.join(", ")
    )
}
