//! What the catalogues of papers and articles have in common.

use crate::terms::Terms;
use crate::{Found, Reply};
use inquest_common::regex;
use inquest_core::record::{Extent, Meta, Proposal};
use inquest_http::Fault;
use serde_json::Value;

/// These keep a query under every service's limit on length, and under the count of
/// operators at which OpenAlex slows a search.
const MAX_ALTERNATIVES: usize = 6;
const MAX_ITEM_BYTES: usize = 64;

/// A record's description and its abstract, which may be empty.
pub type Record = (Meta, String);

pub fn terms(query: &Proposal, most: usize) -> Terms {
    let mut terms = Terms::new(query, most);
    terms.any.truncate(MAX_ALTERNATIVES);
    for item in terms.all.iter_mut().chain(&mut terms.any) {
        *item = shorten(item, MAX_ITEM_BYTES).into();
    }
    terms
}

/// Cuts between words where it can.
pub fn shorten(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let head = &text[..text.floor_char_boundary(bytes)];
    head.rsplit_once(' ').map_or(head, |(words, _)| words)
}

/// The stretch of a service's results that a query asks for.
#[derive(Clone, Copy)]
pub struct Window {
    pub offset: usize,
    pub size: usize,
}

impl Window {
    /// None for a page that goes beyond the `reach` results that the service will show.
    pub fn new(query: &Proposal, largest: usize, reach: usize) -> Option<Self> {
        let size = query.limit.clamp(1, largest);
        let offset = query.page.saturating_mul(size);
        (offset.saturating_add(size) <= reach).then_some(Self { offset, size })
    }

    /// Scores records by their rank, which is all that most catalogues tell.
    pub fn ranked(self, records: impl IntoIterator<Item = Record>) -> Vec<Found> {
        let ranks = records.into_iter().take(self.size).zip(self.offset + 1..);
        let found = |((meta, text), rank): (Record, usize)| {
            let paper = meta.paper.finish(&text).into();
            super::found(Meta { extent: Extent::Abstract, paper, ..meta }, &text, 1.0 / rank as f64)
        };
        ranks.filter_map(found).collect()
    }
}

/// For a query that has no words, or is out of reach, and so is not sent.
pub fn nothing(sent: String) -> Reply {
    Reply { sent, found: Ok(Vec::new()) }
}

/// Reads a list of records. If none of them can be read, the list was not what it seemed.
pub fn records<T>(
    items: impl IntoIterator<Item = T>,
    read: impl Fn(T) -> Option<Record>,
) -> Result<Vec<Record>, Fault> {
    let all: Vec<_> = items.into_iter().map(read).collect();
    if !all.is_empty() && all.iter().all(Option::is_none) {
        return Err(Fault::unreadable("no record in it has an id"));
    }
    Ok(all.into_iter().flatten().collect())
}

pub fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(String::from)
}

pub fn strings(value: &Value) -> Vec<String> {
    items(value).iter().filter_map(string).collect()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The `YYYY`, `YYYY-MM` or `YYYY-MM-DD` that a text begins with.
pub fn date(text: &str) -> Option<String> {
    let date = regex!(r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?").find(text)?;
    Some(date.as_str().into())
}
