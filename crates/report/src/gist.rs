//! Answers in a few words, for a line of `why`, `log`, `replay`, `runs` or progress.

use super::phrases::confidence;
use inquest_common::text::{count, one_line};
use inquest_core::record::{Answer, AnswerChange, AnswerKind, Attempt, SubId};
use inquest_core::state::State;

const LINE_CHARS: usize = 70;

/// On one line, and cut short. The answers to a question's parts go without their questions.
pub fn gist(answer: &Answer, most: usize) -> String {
    let items = Vec::from_iter(answer.items.iter().map(|it| it.text.as_str()));
    let is_of_parts = answer.kind == AnswerKind::Summary
        && !items.is_empty()
        && answer.items.iter().all(|it| it.label.is_some());
    if !is_of_parts {
        return clipped(&answer.text, most);
    }
    clipped(&format!("{}: {}", count(items.len(), "part"), items.join("; ")), most)
}

pub fn clipped(text: &str, most: usize) -> String {
    let text = one_line(text);
    match text.char_indices().nth(most.saturating_sub(1)) {
        Some((end, _)) if text.chars().count() > most => format!("{}…", text[..end].trim_end()),
        _ => text,
    }
}

/// Such as `“Ostmere”, at 0.86`.
pub fn with_confidence(answer: Option<&Answer>) -> String {
    answer.map_or(AnswerChange::NONE.into(), |it| {
        format!("“{}”, at {}", gist(it, LINE_CHARS), confidence(it.confidence))
    })
}

/// What a subquestion's evidence had come to when a round ended.
pub fn attempt_after(state: &State, id: SubId, round: u32) -> Option<&Attempt> {
    state.branches.get(&id)?.attempts.iter().rfind(|it| it.round <= round)
}

/// An attempt's answer, if it is sure enough and has not been withdrawn.
pub fn given<'a>(state: &State, attempt: &'a Attempt) -> Option<&'a Answer> {
    let best = attempt.best.as_ref();
    best.filter(|it| it.confidence >= state.policy.answer.confidence && state.upholds(it))
}

/// An attempt's answer, or why it gives none.
pub fn outcome(state: &State, attempt: Option<&Attempt>) -> String {
    match attempt.and_then(|it| it.best.as_ref()) {
        Some(best) if !state.upholds(best) => "no answer (a quote behind it was withdrawn)".into(),
        Some(best) if best.confidence < state.policy.answer.confidence => {
            format!("no answer (the best guess was {})", with_confidence(Some(best)))
        }
        best => with_confidence(best),
    }
}
