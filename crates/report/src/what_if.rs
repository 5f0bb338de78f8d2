//! What other stop settings would have done to a recorded run.

use super::gist;
use super::json::answer_json;
use super::log::describe_claim;
use super::phrases::confidence;
use super::workflows::wording;
use inquest_common::text::count;
use inquest_core::record::{Answer, Claim, Decision, Form, SubId, name_of};
use inquest_core::state::{AnswerSide, State};
use serde_json::{Value, json};
use std::collections::HashSet;

const CELL_CHARS: usize = 40;

pub struct WhatIf<'a> {
    pub state: &'a State,
    /// The run as it stood where the settings would have stopped it, if they would.
    pub earlier: Option<(State, Decision)>,
    pub overrides: &'a [String],
}

/// An earlier stop, compared with the recorded one. The terminal, JSON and the app all show this.
pub struct EarlierStop<'a> {
    pub state: &'a State,
    pub decision: &'a Decision,
    /// The answer as it would have been and as it is, if they differ in more than how
    /// sure it is or how many sources give it.
    pub answers: Option<(String, String)>,
    /// The claims that the run would lack, best first.
    pub lost: Vec<&'a Claim>,
}

impl WhatIf<'_> {
    /// `None` if the settings would have taken the run past its record.
    pub fn compare(&self) -> Option<EarlierStop<'_>> {
        let (earlier, decision) = self.earlier.as_ref()?;
        let had: HashSet<_> = earlier.standing_claims().iter().map(|claim| claim.id).collect();
        let mut lost = self.state.standing_claims();
        lost.retain(|claim| !had.contains(&claim.id));
        let is_same = match (self.answer_in(earlier), self.state.answer(SubId::ROOT)) {
            (Some(then), Some(now)) => then.agrees_with(now),
            _ if self.state.seeks_answers() => false,
            _ => side(earlier).is_some_and(|then| Some(then) == side(self.state)),
        };
        let answers = Some((self.result(earlier), self.result(self.state)))
            .filter(|(then, now)| then != now && !is_same);
        Some(EarlierStop { state: earlier, decision, answers, lost })
    }

    /// The answer that the run had at some stop, unless it has been withdrawn since.
    fn answer_in<'s>(&'s self, then: &'s State) -> Option<&'s Answer> {
        // A language model's answer is written after the last decision.
        let is_last = then.decisions.len() + 1 == self.state.decisions.len();
        let answer = if is_last { self.state } else { then }.answer(SubId::ROOT);
        answer.filter(|it| self.state.upholds(it))
    }

    fn result(&self, then: &State) -> String {
        match self.answer_in(then) {
            Some(it) => {
                format!("{}, at {}", gist::gist(it, CELL_CHARS), confidence(it.confidence))
            }
            None if then.answer(SubId::ROOT).is_some() => "one that was later withdrawn".into(),
            None if then.seeks_answers() => gist::with_confidence(None),
            None => (wording(then).result)(then),
        }
    }

    /// Completes "It would have stopped after round 1, …".
    fn outcome(&self, earlier: &State, is_same: bool) -> String {
        match (self.answer_in(earlier), is_same) {
            (Some(it), true) => {
                format!("with the same answer, {}", gist::with_confidence(Some(it)))
            }
            (Some(it), false) => {
                format!("and the answer would have been {}", gist::with_confidence(Some(it)))
            }
            _ if earlier.answer(SubId::ROOT).is_some() => {
                "with an answer that was later withdrawn".into()
            }
            _ if earlier.seeks_answers() => "with no answer".into(),
            (_, true) => "with the same verdict".into(),
            (_, false) => "and the answer would have been different".into(),
        }
    }

    /// What to say when there is nothing to compare, without a full stop.
    pub fn past_record(&self) -> String {
        format!("It would have gone on past round {}, where the record ends", self.state.round)
    }

    /// Adds its fields to the JSON of a replay.
    pub fn add_to(&self, facts: &mut Value) {
        let stop = |decision: &Decision| json!({ "rule": decision.stop, "round": decision.round });
        facts["settings"] = json!(self.overrides);
        facts["recorded"] = json!(self.state.decisions.last().map(stop));
        facts["stop"] = json!(self.earlier.as_ref().map(|(_, decision)| stop(decision)));
        let then = self.earlier.as_ref().and_then(|(state, _)| self.answer_in(state));
        facts["answer"] = json!(then.map(answer_json));
        facts["recorded_answer"] = json!(self.state.answer(SubId::ROOT).map(answer_json));
        facts["past_record"] = self.earlier.is_none().into();
        let lost = self.compare().into_iter().flat_map(|it| it.lost);
        facts["missing_claims"] = lost.map(super::json::claim).collect();
    }

    pub fn text(&self) -> String {
        let (state, id) = (self.state, self.state.short_id());
        let mut text =
            format!("Run {id}, with {}. Nothing was searched or changed.\n\n", self.settings());
        let Some((EarlierStop { state: earlier, decision, answers, lost }, recorded)) =
            self.compare().zip(state.decisions.last())
        else {
            let flags: String =
                self.overrides.iter().map(|pair| format!(" --set {pair}")).collect();
            text += &format!(
                "{}, so the record cannot say what it would have found.\n",
                self.past_record()
            );
            return text + &format!("To find out: inquest resume {id}{flags}\n");
        };
        let outcome = self.outcome(earlier, answers.is_none());
        text += &format!("It would have stopped after round {}, {outcome}.\n\n", decision.round);
        let [left, right] = [(state, recorded), (earlier, decision)]
            .map(|(state, decision)| column(state, decision, self.result(state)));
        let width = left.iter().map(|(_, cell)| cell.chars().count()).fold(11, usize::max) + 4;
        text += &format!("{:17}{:width$}With these settings\n", "", "As recorded");
        for ((label, left), (_, right)) in left.iter().zip(&right) {
            text += &format!("{label:17}{left:width$}{right}\n");
        }
        let Some(first) = lost.first() else { return text + "\nNo claim would be missing.\n" };
        text += &format!("\nThe {} you would lack:\n\n", count(lost.len(), "claim"));
        text.extend(lost.iter().map(|claim| describe_claim(state, claim)));
        text + &format!("\nRead one in its source:  inquest show {} --run {id}\n", first.id)
    }

    fn settings(&self) -> String {
        let policy = &self.state.policy;
        let changes =
            policy.with(self.overrides).map(|it| policy.differences(&it)).unwrap_or_default();
        let changes = Vec::from_iter(
            changes.iter().map(|(key, old, new)| format!("{key} = {new} (was {old})")),
        );
        if changes.is_empty() { "the settings it had".into() } else { changes.join(", ") }
    }
}

/// Which way the evidence on a statement points, if it has any.
fn side(state: &State) -> Option<AnswerSide> {
    let root = state.graph.get(SubId::ROOT).filter(|root| root.topic.form == Form::Statement)?;
    state.summary(root).side.filter(|_| wording(state).has_sides)
}

/// A run at a decision, as labelled cells.
fn column(state: &State, decision: &Decision, answer: String) -> Vec<(&'static str, String)> {
    let rule = decision.stop.map_or("not stopped".into(), name_of);
    let mut cells = vec![("Stop", format!("round {}, {rule}", decision.round)), ("Answer", answer)];
    if wording(state).has_sides {
        let is_done = state.searched().all(|(_, branch)| branch.opposed);
        cells.push(("Opposing search", if is_done { "done" } else { "not yet done" }.into()));
    }
    cells.extend([
        ("Searches", state.usage.queries.to_string()),
        ("Sources read", state.read.len().to_string()),
        ("Claims", state.standing_claims().len().to_string()),
    ]);
    cells
}
