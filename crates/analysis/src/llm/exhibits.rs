//! Formats a run's state for prompts, and validates a model's short texts.

use crate::citation_check;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use serde_json::{Value, json};
use std::collections::HashSet;

const MAX_TEXT_BYTES: usize = 300;
const MAX_TITLE_BYTES: usize = 200;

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

pub fn claim(state: &State, claim: &Claim) -> Value {
    let meta = state.sources.get(&claim.source).map(|source| &source.meta);
    let origin = state.read.iter().position(|it| it == state.origin(&claim.source));
    lean(json!({
        "id": claim.id,
        "for": claim.subquestion,
        "stance": claim.stance,
        "quote": one_line(&claim.quote),
        "source": meta.map(title),
        "date": meta.and_then(|meta| meta.published.as_ref()),
        "publisher": meta.and_then(|meta| meta.publisher.as_ref()),
        "period": claim.period,
        "speaker": claim.place.speaker,
        "terms": claim.glossary,
        "origin": origin.map(|at| at + 1),
        "retracted": state.is_retracted(&claim.source),
    }))
}

pub fn subquestion(sub: &Subquestion) -> Value {
    let member = sub.topic.member.as_ref().map(|member| &member.name);
    lean(json!({ "id": sub.id, "question": sub.topic.ask, "form": sub.topic.form, "by": member }))
}

pub fn note(note: &Note) -> Value {
    let said = |it: &Sentence| {
        let ids: Vec<_> = it.claims.iter().map(ClaimId::to_string).collect();
        format!("{} ({})", it.text, ids.join(", "))
    };
    let answer = match Vec::from_iter(note.answer.iter().map(said)).join(" ") {
        answer if answer.is_empty() => "The quotes do not answer this.".into(),
        answer => answer,
    };
    json!({ "id": note.id, "asked": note.question, "expert": answer })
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
