//! The start of a text and its first date, which every reader of a cover needs.

use crate::dates;
use inquest_common::pattern;
use jiff::civil::Date;

/// How much of a text counts as its first pages.
pub const OPENING_BYTES: usize = 8000;

pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The first, in whichever way it is written.
pub fn first_date(text: &str) -> Option<Date> {
    let date = pattern!(
        r"\b(?:[A-Za-z]{3,9}\.?\s+[0-9]{1,2} ?,?|[0-9]{1,2} [A-Za-z]{3,9},?)\s*[0-9]{4}\b"
    );
    let read = |words: &str| {
        dates::full_date(&words.replace(" ,", ",").replace(',', ", ").replace('\n', " "))
    };
    date.find_iter(text).find_map(|it| read(it.as_str()))?.parse().ok()
}
