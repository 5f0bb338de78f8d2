//! What `why` says of each subquestion: how it was understood, and its answer by round.

use super::gist::{attempt_after, outcome};
use super::studies::{pico, weighing};
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;

/// The answer to each thing that was asked, as it stood after each round.
pub fn answers(state: &State) -> String {
    let asked = state.searched().map(|(sub, _)| sub);
    let asked =
        asked.filter(|sub| sub.topic.question.is_some() && sub.topic.role != Role::Perspective);
    let text = String::from_iter(asked.map(|sub| heading(sub) + &rounds(state, sub)));
    if text.is_empty() { text } else { format!("\nThe answer after each round\n{text}") }
}

fn heading(sub: &Subquestion) -> String {
    let understood = String::from_iter(sub.topic.question.as_ref().map(understood));
    format!("  {}  {}\n{understood}", sub.id, one_line(&sub.topic.text))
}

/// Rounds with one outcome share a line.
fn rounds(state: &State, sub: &Subquestion) -> String {
    let mut rounds = Vec::from_iter(state.decisions.iter().map(|it| it.round));
    rounds.dedup();
    let after = |round| (round, outcome(state, attempt_after(state, sub.id, round)));
    let outcomes = Vec::from_iter(rounds.into_iter().map(after));
    let line = |same: &[(u32, String)]| {
        let when = match same {
            [(first, _), .., (last, _)] => format!("rounds {first} to {last}"),
            _ => format!("round {}", same[0].0),
        };
        format!("      {when:<16}{}\n", same[0].1)
    };
    let missing = state.attempt(sub.id).and_then(|it| it.missing.as_deref());
    let missing = missing.filter(|_| state.answer(sub.id).is_none());
    let missing = missing.map(|it| format!("      {:<16}{}\n", "missing", one_line(it)));
    let synthesis = state.best_guess(sub.id).and_then(|it| it.synthesis.as_ref());
    let studies = synthesis.into_iter().flat_map(|it| weighing(state, it));
    let studies = studies.map(|(label, text)| format!("      {label:<16}{text}\n"));
    let check = super::cells::checked_line(&state.cell(sub));
    let check = check.map(|it| format!("      {:<16}{it}\n", "checked"));
    let rounds = outcomes.chunk_by(|a, b| a.1 == b.1).map(line);
    rounds.chain(missing).chain(studies).chain(check).collect()
}

fn understood(question: &Question) -> String {
    let Question { subjects, measure, period, rewordings, .. } = question;
    let wants = format!("wants: {}", name_of(question.kind));
    let reworded = rewordings.iter().map(|it| format!("“{}” read as “{}”", it.typed, it.read_as));
    let terms = match &question.pico {
        Some(asked) => vec![pico(asked)],
        None => subjects.iter().chain([measure]).chain(period).cloned().collect(),
    };
    let parts = terms.into_iter().chain([wants]);
    let parts = Vec::from_iter(parts.chain(reworded).filter(|it| !it.is_empty()));
    format!("      {:<16}{}\n", "understood as", one_line(&parts.join(" · ")))
}
