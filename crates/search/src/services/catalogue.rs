//! What the catalogues of papers and articles have in common.

use crate::terms::Terms;
use crate::{Found, Reply};
use inquest_common::regex;
use inquest_core::record::{Extent, Follow, Meta, Proposal, PublicationType};
use inquest_document::identifiers::doi;
use inquest_http::Fault;
use serde_json::Value;

/// These keep a query under every service's limit on length.
const MAX_ALTERNATIVES: usize = 12;
const MAX_ITEMS: usize = 12;
const MAX_ITEM_BYTES: usize = 64;

/// A record's description and its abstract, which may be empty.
pub type Record = (Meta, String);

pub fn terms(query: &Proposal, most: usize) -> Terms {
    let mut terms = Terms::new(query, most);
    terms.all.truncate(MAX_ITEMS);
    terms.limit_alternatives(MAX_ALTERNATIVES);
    let synonyms = terms.synonyms.values_mut().flatten();
    for item in terms.all.iter_mut().chain(&mut terms.any).chain(synonyms) {
        *item = shorten(item, MAX_ITEM_BYTES).into();
    }
    terms
}

/// The query in Boolean syntax, with the service's own filter in place of the words for a type.
pub fn filtered(
    mut terms: Terms,
    query: &Proposal,
    filter: fn(PublicationType) -> &'static str,
) -> String {
    let filter = query.type_filter().map(filter).filter(|_| !terms.all.is_empty());
    let Some(filter) = filter else { return terms.boolean(" AND ", "") };
    terms.any.clear();
    format!("{} AND {filter}", terms.boolean(" AND ", ""))
}

/// The linked works that have the question's words, best first, where a service does not rank them.
pub fn on_topic(query: &Proposal, records: Vec<Record>, window: Window) -> Vec<Found> {
    let terms = Terms::new(query, usize::MAX);
    let score = |it: Record| (terms.matches(&format!("{} {}", it.0.title, it.1)), it);
    let mut scored = Vec::from_iter(records.into_iter().map(score).filter(|it| it.0.0 > 0));
    scored.sort_by_key(|it| std::cmp::Reverse(it.0));
    window.ranked(scored.into_iter().skip(window.offset).map(|it| it.1))
}

/// The DOI of a followed work as a phrase, unless it could end the phrase.
pub fn quoted_doi(follow: &Follow) -> Option<String> {
    let own = doi(follow.doi.as_deref()?).filter(|it| !it.contains(['"', '\\']))?;
    Some(format!("\"{own}\""))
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
