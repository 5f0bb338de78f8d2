//! What other stop settings would have done to a recorded run.

use super::log::describe_claim;
use super::workflows::wording;
use inquest_common::text::count;
use inquest_core::record::{Claim, Decision, Form, SubId, name_of};
use inquest_core::state::{AnswerSide, State};
use serde_json::{Value, json};
use std::collections::HashSet;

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
    /// many sources give it.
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
        let is_same_side = side(earlier).is_some_and(|then| Some(then) == side(self.state));
        let answers = Some((result(earlier), result(self.state)))
            .filter(|(then, now)| then != now && !is_same_side);
        Some(EarlierStop { state: earlier, decision, answers, lost })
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
        let outcome = match answers {
            None => "with the same verdict",
            Some(_) => "and the answer would have been different",
        };
        text += &format!("It would have stopped after round {}, {outcome}.\n\n", decision.round);
        let (left, right) = (column(state, recorded), column(earlier, decision));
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

fn result(state: &State) -> String {
    (wording(state).result)(state)
}

/// Which way the evidence on a statement points, if it has any.
fn side(state: &State) -> Option<AnswerSide> {
    let root = state.graph.get(SubId::ROOT).filter(|root| root.topic.form == Form::Statement)?;
    state.summary(root).side.filter(|_| wording(state).has_sides)
}

/// A run at a decision, as labelled cells.
fn column(state: &State, decision: &Decision) -> Vec<(&'static str, String)> {
    let rule = decision.stop.map_or("not stopped".into(), name_of);
    let mut cells =
        vec![("Stop", format!("round {}, {rule}", decision.round)), ("Answer", result(state))];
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
