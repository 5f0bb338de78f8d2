//! A document as the index holds it.

use super::settings::Settings;
use crate::services::found;
use inquest_common::is_default;
use inquest_core::record::{Document, Extent, Mark, Meta, Span};
use inquest_document::{Filing, PaperDetails, Structure, dates};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

/// The field in which `index --to` keeps its `Extras`.
pub const EXTRAS: &str = "inquest";
/// A keyword field with a filing's description as JSON, so that filings can be listed and chosen.
pub const FILING: &str = "inquest_filing";

/// What the file readers know of a document and no search needs.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    pub file: Option<String>,
    pub pmid: Option<String>,
    pub arxiv: Option<String>,
    pub venue: Option<String>,
    pub extent: Extent,
    pub retracted: bool,
    pub from_preprint: bool,
    pub paper: Box<PaperDetails>,
    pub filing: Option<Filing>,
    pub marks: Vec<Mark>,
    pub structure: Arc<Structure>,
}

/// `None` if the hit has no text and no title.
pub fn document(Settings { index, fields }: &Settings, hit: &Value) -> Option<Arc<Document>> {
    let source = &hit["_source"];
    let first = |name: &str| values(source, name).into_iter().next();
    let id = hit["_id"].as_str()?;
    // An id is unique only within its index, and a pattern or alias may cover several.
    let id = match hit["_index"].as_str().filter(|own| own != index) {
        Some(index) => format!("{index}/{id}"),
        None => id.into(),
    };
    let (key, text) = (first(&fields.key).unwrap_or(id), values(source, &fields.text).join("\n\n"));
    let Document { meta, text, marks, mut structure } = match Extras::deserialize(&source[EXTRAS]) {
        Ok(extras) => extras.with_text(text),
        Err(_) => inquest_formats::marked_up(&text, &key)
            .unwrap_or_else(|| Document { text, ..Document::default() }),
    };
    let authors = Some(values(source, &fields.authors)).filter(|it| !it.is_empty());
    let meta = Meta {
        key,
        title: first(&fields.title).unwrap_or(meta.title),
        authors: authors.unwrap_or(meta.authors),
        published: first(&fields.date).and_then(|text| date(&text)).or(meta.published),
        publisher: first(&fields.publisher).or(meta.publisher),
        url: first(&fields.url).or(meta.url),
        doi: first(&fields.doi).or(meta.doi),
        ..meta
    };
    let mut document = Arc::unwrap_or_clone(found(meta, &text, 0.0)?.document);
    // These are offsets, which hold only if the text is still the one that they were made for.
    let kept = &document.text;
    let fits = |mark: &Mark| mark.at < kept.len() && kept.is_char_boundary(mark.at);
    let is_inside = |span: &mut Span| kept.get(span.start..span.end).is_some();
    let is_sound = marks.is_sorted_by_key(|it| it.at)
        && marks.iter().all(fits)
        && Arc::make_mut(&mut structure).spans_mut().all(is_inside);
    if is_sound && text.starts_with(kept) {
        document.marks = marks;
        if !is_default(&structure) {
            document.structure = structure;
        }
    }
    Some(Arc::new(document))
}

impl Extras {
    fn with_text(self, text: String) -> Document {
        let Self {
            file,
            pmid,
            arxiv,
            venue,
            extent,
            retracted,
            from_preprint,
            paper,
            filing,
            marks,
            structure,
        } = self;
        let meta = Meta {
            file,
            pmid,
            arxiv,
            venue,
            extent,
            retracted,
            from_preprint,
            paper,
            filing,
            ..Meta::default()
        };
        Document { meta, text, marks, structure }
    }
}

/// All that stands under a dotted name. Any step of it may be a list.
fn values(value: &Value, name: &str) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| values(item, name)).collect(),
        Value::Object(fields) if !name.is_empty() => match (fields.get(name), name.split_once('.'))
        {
            (Some(inner), _) => values(inner, ""),
            (None, Some((first, rest))) => values(&value[first], rest),
            (None, None) => Vec::new(),
        },
        Value::String(text) if name.is_empty() && !text.is_empty() => vec![text.clone()],
        Value::Number(number) if name.is_empty() => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// A long number counts seconds or milliseconds from 1970; a short one is a year or a day.
fn date(text: &str) -> Option<String> {
    let moment = match text.parse::<i64>().map(|number| (number, number.unsigned_abs())) {
        Ok((number, 100_000_000_000..)) => jiff::Timestamp::from_millisecond(number),
        Ok((number, 100_000_000..)) => jiff::Timestamp::from_second(number),
        _ => return dates::parse(text),
    };
    dates::parse(&moment.ok()?.to_string())
}
