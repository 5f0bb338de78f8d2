//! Takes a language model's checked opening sentences as the answer, where the readers have none.

use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;

/// The checks show that the sentences follow from their quotes, not that they are the answer.
/// So it is the least that is given by default, and a stricter policy gives none.
const CONFIDENCE: f64 = 0.5;

pub fn adopt(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let is_due = state.seeks_answers()
        && state.answer(SubId::ROOT).is_none()
        && CONFIDENCE >= state.policy.answer.confidence;
    let Some(answer) = is_due.then(|| opening(state)).flatten() else { return Ok(()) };
    let round = state.round;
    cx.journal.record(Event::Answer(Attempt {
        subquestion: SubId::ROOT,
        round,
        best: Some(answer),
        missing: None,
        closest: Vec::new(),
        hops: Vec::new(),
        left_out: Vec::new(),
    }))
}

/// The sentences of fact, if one of them rests on direct evidence for what was first asked.
fn opening(state: &State) -> Option<Answer> {
    let is_fact = |it: &&Sentence| matches!(it.kind, SentenceKind::Fact | SentenceKind::Conflict);
    let sentences = Vec::from_iter(state.prose.as_ref()?.answer.iter().filter(is_fact));
    let mut claims = Vec::new();
    for id in sentences.iter().flat_map(|it| &it.claims) {
        if !claims.contains(id) {
            claims.push(*id);
        }
    }
    let root = state.graph.get(SubId::ROOT)?;
    let parts = state.asked_parts(root).into_iter().flat_map(|it| state.family_findings(it));
    let is_direct = state.findings(root).into_iter().chain(parts).any(|it| claims.contains(&it.id));
    let item =
        |it: &&Sentence| Item { label: None, text: it.text.clone(), claims: it.claims.clone() };
    is_direct.then(|| Answer {
        kind: AnswerKind::Summary,
        text: Vec::from_iter(sentences.iter().map(|it| it.text.as_str())).join(" "),
        confidence: CONFIDENCE,
        claims,
        items: sentences.iter().map(item).collect(),
        model: "checked_prose".into(),
        ..Answer::default()
    })
}
