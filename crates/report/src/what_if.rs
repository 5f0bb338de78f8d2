//! What other stop settings would have done to a recorded run.

use super::log::describe_claim;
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

impl WhatIf<'_> {
    /// The claims that the run would lack.
    pub fn missing(&self) -> Vec<&Claim> {
        let Some((earlier, _)) = &self.earlier else { return Vec::new() };
        let had: HashSet<_> = earlier.standing_claims().iter().map(|claim| claim.id).collect();
        self.state.standing_claims().into_iter().filter(|claim| !had.contains(&claim.id)).collect()
    }

    /// The answer as it would have been and as it is, if they differ in more than how
    /// many sources give it.
    pub fn answers(&self) -> Option<(String, String)> {
        let (earlier, _) = self.earlier.as_ref()?;
        let is_same_side = sides(earlier).is_some_and(|then| Some(then) == sides(self.state));
        Some((answer(earlier), answer(self.state)))
            .filter(|(then, now)| then != now && !is_same_side)
    }

    /// Adds its fields to the JSON of a replay.
    pub fn add_to(&self, facts: &mut Value) {
        let stop = |decision: &Decision| json!({ "rule": decision.stop, "round": decision.round });
        facts["settings"] = json!(self.overrides);
        facts["recorded"] = json!(self.state.decisions.last().map(stop));
        facts["stop"] = json!(self.earlier.as_ref().map(|(_, decision)| stop(decision)));
        facts["past_record"] = self.earlier.is_none().into();
        facts["missing_claims"] = self.missing().into_iter().map(super::json::claim).collect();
    }

    pub fn text(&self) -> String {
        let (state, id) = (self.state, self.state.short_id());
        let mut text =
            format!("Run {id}, with {}. Nothing was searched or changed.\n\n", self.settings());
        let Some(((earlier, decision), recorded)) =
            self.earlier.as_ref().zip(state.decisions.last())
        else {
            let flags: String =
                self.overrides.iter().map(|pair| format!(" --set {pair}")).collect();
            text += &format!(
                "It would have gone on past round {}, where the record ends, so the record cannot say what it would have found.\n",
                state.round
            );
            return text + &format!("To find out: inquest resume {id}{flags}\n");
        };
        let outcome = match self.answers() {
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
        let missing = self.missing();
        let Some(first) = missing.first() else { return text + "\nNo claim would be missing.\n" };
        text += &format!("\nThe {} you would lack:\n\n", count(missing.len(), "claim"));
        text.extend(missing.iter().map(|claim| describe_claim(state, claim)));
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

fn answer(state: &State) -> String {
    if state.policy.review.screen {
        let kept = if state.is_first_look() { "picked" } else { "included" };
        return format!("{} {kept}", state.discoveries().len());
    }
    state
        .graph
        .get(SubId::ROOT)
        .map(|root| state.answer(root).conclusion.to_string().to_lowercase())
        .unwrap_or_default()
}

/// Which way the evidence on a statement points, if it has any.
fn sides(state: &State) -> Option<AnswerSide> {
    let root = state.graph.get(SubId::ROOT).filter(|root| root.topic.form == Form::Statement)?;
    state.answer(root).side.filter(|_| !state.policy.review.screen)
}

/// A run at a decision, as labelled cells.
fn column(state: &State, decision: &Decision) -> Vec<(&'static str, String)> {
    let rule = decision.stop.map_or("not stopped".into(), name_of);
    let mut cells =
        vec![("Stop", format!("round {}, {rule}", decision.round)), ("Answer", answer(state))];
    // Screening takes a record whichever way it points.
    if !state.policy.review.screen {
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
