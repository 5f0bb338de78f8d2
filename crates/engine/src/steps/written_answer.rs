//! Takes a language model's checked text as the answer, where the readers have none.

use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

/// The checks show that the sentences follow from their quotes, not that they are the answer.
/// So it is the least that is given by default, and a stricter policy gives none.
const CONFIDENCE: f64 = 0.5;

pub fn adopt(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let is_due = state.seeks_answers() && CONFIDENCE >= state.policy.answer.confidence;
    let Some(prose) = state.prose.as_ref().filter(|_| is_due) else { return Ok(()) };
    let mut answers = Vec::new();
    for chapter in state.chapters().into_iter().filter(|_| state.market_scope().is_some()) {
        let id = chapter.subquestion.id;
        // A choice of quotes says less than the part's own text and tables.
        let is_quotes = |it: &Answer| it.kind == AnswerKind::Summary && it.statement.is_none();
        let section = prose.sections.iter().find(|it| it.heading == chapter.heading);
        let section =
            section.filter(|_| id != SubId::ROOT && state.answer(id).is_none_or(is_quotes));
        let items = section.into_iter().flat_map(|it| &it.blocks).flat_map(items);
        answers
            .extend(summary(items, &state.family_findings(chapter.subquestion)).map(|it| (id, it)));
    }
    let root = state.graph.get(SubId::ROOT).filter(|it| state.answer(it.id).is_none());
    answers.extend(root.and_then(|root| Some((root.id, opening(state, root, prose)?))));
    let round = state.round;
    answers.into_iter().try_for_each(|(subquestion, answer)| {
        cx.journal.record(Event::Answer(Attempt {
            subquestion,
            round,
            best: Some(answer),
            missing: None,
            closest: Vec::new(),
            hops: Vec::new(),
            left_out: Vec::new(),
        }))
    })
}

fn opening(state: &State, root: &Subquestion, prose: &Prose) -> Option<Answer> {
    let parts = state.asked_parts(root).into_iter().flat_map(|it| state.family_findings(it));
    let findings = Vec::from_iter(state.findings(root).into_iter().chain(parts));
    let sentences = prose.answer.iter().filter_map(|it| item(None, it));
    summary(sentences.chain(prose.details.iter().flat_map(items)), &findings)
}

/// Only a statement of fact. A quote that stands in for a refused one answers nothing.
fn item(label: Option<String>, sentence: &Sentence) -> Option<Item> {
    let Sentence { kind, text, claims } = sentence.clone();
    matches!(kind, SentenceKind::Fact | SentenceKind::Conflict).then_some(Item {
        label,
        text,
        claims,
    })
}

fn items(block: &TextBlock) -> Vec<Item> {
    let TextBlock::Table(table) = block else {
        return block.sentences().into_iter().filter_map(|it| item(None, it)).collect();
    };
    let cell = |it: &WrittenCell| {
        let label = format!("{}, {}", it.row, it.column);
        item(Some(label.trim_end_matches(", ").into()), &it.value)
    };
    table.cells.iter().filter_map(cell).collect()
}

/// Those of the items that rest on direct evidence for what was asked.
fn summary(items: impl Iterator<Item = Item>, findings: &[&Claim]) -> Option<Answer> {
    let is_direct = |item: &Item| findings.iter().any(|it| item.claims.contains(&it.id));
    let items = Vec::from_iter(items.filter(is_direct));
    let mut seen = HashSet::new();
    let claims =
        items.iter().flat_map(|it| it.claims.iter().copied()).filter(|id| seen.insert(*id));
    let claims = Vec::from_iter(claims);
    let line = |it: &Item| match &it.label {
        Some(label) => format!("{label}: {}", it.text),
        None => it.text.clone(),
    };
    (!claims.is_empty()).then(|| Answer {
        kind: AnswerKind::Summary,
        text: Vec::from_iter(items.iter().map(line)).join("\n"),
        confidence: CONFIDENCE,
        claims,
        items,
        model: "checked_prose".into(),
        ..Answer::default()
    })
}
