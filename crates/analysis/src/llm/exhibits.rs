//! Formats a run's state for prompts, and validates a model's short texts.

use crate::citation_check;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{Structure, words};
use serde_json::{Value, json};
use std::collections::HashSet;

const MAX_TEXT_BYTES: usize = 300;
const MAX_TITLE_BYTES: usize = 200;
const MAX_HEADERS: usize = 8;
const SCALES: [(f64, &str); 3] =
    [(1e3, "in thousands"), (1e6, "in millions"), (1e9, "in billions")];

pub fn clipped(text: &str, bytes: usize) -> String {
    let line = one_line(text);
    line[..line.floor_char_boundary(bytes)].into()
}

/// A model's question, query or name, unless it is blank, long or holds a reference.
pub fn sanitized(text: &str) -> Option<String> {
    let line = one_line(text);
    let is_placeholder = ["none", "n/a", "null", "no"].contains(&&*line.to_lowercase());
    let is_blank = words::content_terms(&line).is_empty() || is_placeholder;
    (!is_blank && line.len() <= MAX_TEXT_BYTES && !citation_check::has_reference(&line))
        .then_some(line)
}

/// The object without its empty fields, which would only cost tokens.
pub fn lean(mut value: Value) -> Value {
    let is_empty = |it: &Value| {
        it.is_null() || *it == "" || *it == false || *it == json!([]) || *it == json!({})
    };
    value.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, it| !is_empty(it)));
    value
}

pub fn title(meta: &Meta) -> String {
    clipped(&meta.title, MAX_TITLE_BYTES)
}

/// What a text needs beside it to be understood: its source, its company, where it stands, and
/// the headers and scale of its table.
fn setting_of(meta: &Meta, structure: &Structure, span: Span, place: &Place) -> Value {
    let table =
        structure.tables.iter().find(|it| it.span.start < span.end && span.start < it.span.end);
    let headers = table.iter().flat_map(|it| &it.columns).map(|it| it.path.join(" "));
    let headers = headers.filter(|it| !it.is_empty()).map(|it| clipped(&it, MAX_TITLE_BYTES));
    let scale = table.and_then(|it| SCALES.into_iter().find(|scale| Some(scale.0) == it.scale));
    lean(json!({
        "source": title(meta),
        "company": meta.filing.as_ref().map(|it| &it.company),
        "date": meta.published,
        "period": Period::of(meta).map(|it| it.to_string()),
        "section": place.section_name().map(|it| clipped(&it, MAX_TITLE_BYTES)),
        "speaker": place.speaker,
        "caption": table.and_then(|it| it.caption.as_ref()).map(|it| clipped(it, MAX_TITLE_BYTES)),
        "headers": Vec::from_iter(headers.take(MAX_HEADERS)),
        "scale": scale.map(|it| it.1),
        "retracted": meta.retracted,
    }))
}

pub fn setting(document: &Document, span: Span) -> Value {
    setting_of(&document.meta, &document.structure, span, &document.place(span.start))
}

/// The setting as plain words, for a check.
pub fn context(document: &Document, span: Span) -> String {
    let setting = setting(document, span);
    let fields = ["source", "company", "period", "section", "caption", "scale"];
    Vec::from_iter(fields.into_iter().filter_map(|it| setting[it].as_str())).join(". ")
}

/// A passage in its setting. A table keeps a line for each row.
pub fn passage(document: &Document, span: Span) -> Value {
    let (mut shown, text) = (setting(document, span), span.of(&document.text));
    let lines = text.lines().map(one_line).filter(|it| !it.is_empty());
    let gap = if shown.get("headers").is_some() { "\n" } else { " " };
    shown["text"] = Vec::from_iter(lines).join(gap).into();
    shown
}

/// A claim in its setting.
pub fn claim(state: &State, claim: &Claim) -> Value {
    let source = state.sources.get(&claim.source);
    let origin = state.read.iter().position(|it| it == state.origin(&claim.source));
    let mut shown = json!({
        "id": claim.id,
        "for": claim.subquestion,
        "stance": claim.stance,
        "quote": one_line(&claim.quote),
        "publisher": source.and_then(|it| it.meta.publisher.as_ref()),
        "period": claim.period,
        "terms": claim.glossary,
        "origin": origin.map(|at| at + 1),
        "retracted": state.is_retracted(&claim.source),
    });
    let setting = source.map(|it| setting_of(&it.meta, &it.structure, claim.span, &claim.place));
    for (name, value) in setting.iter().filter_map(Value::as_object).flatten() {
        if shown[name].is_null() {
            shown[name] = value.clone();
        }
    }
    lean(shown)
}

pub fn subquestion(sub: &Subquestion) -> Value {
    let member = sub.topic.member.as_ref().map(|member| &member.name);
    lean(json!({ "id": sub.id, "question": sub.topic.ask, "form": sub.topic.form, "by": member }))
}

/// Each standing quote once. Subquestions and stances take turns, so that a prompt that holds
/// only the first few still has every side.
pub fn evidence(state: &State) -> Vec<&Claim> {
    let mut ranked = Vec::new();
    for (_, branch) in state.subquestions() {
        let claims = state.claims_of(branch);
        for stance in [Stance::Contradiction, Stance::Support, Stance::Nearby] {
            let side = claims.iter().filter(|claim| claim.stance == stance).enumerate();
            ranked.extend(side.map(|(turn, claim)| ((!stance.is_direct(), turn), *claim)));
        }
    }
    ranked.sort_by_key(|it| it.0);
    let mut quoted = HashSet::new();
    ranked.into_iter().map(|it| it.1).filter(|it| quoted.insert((&it.source, it.span))).collect()
}
