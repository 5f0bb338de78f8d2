//! What other stop settings would have done to a recorded run.

use super::gist;
use super::json::answer_json;
use super::log::describe_claim;
use super::phrases::{confidence, limited};
use super::workflows::wording;
use inquest_common::text::count;
use inquest_core::record::{Answer, Claim, Decision, Form, SubId, name_of};
use inquest_core::state::{AnswerSide, State};
use inquest_core::stop::{Cause, Departure, Ending};
use serde_json::{Value, json};
use std::collections::HashSet;

const CELL_CHARS: usize = 40;

pub struct WhatIf<'a> {
    pub state: &'a State,
    pub ending: Ending<State>,
    pub overrides: &'a [String],
}

impl WhatIf<'_> {
    /// The claims that the run would lack, and those of which the record cannot tell, best first.
    pub fn claims_at_stake(&self) -> (Vec<&Claim>, Vec<&Claim>) {
        match &self.ending {
            Ending::Stop(earlier, _) => {
                let had: HashSet<_> = earlier.standing_claims().iter().map(|it| it.id).collect();
                let mut lost = self.state.standing_claims();
                lost.retain(|claim| !had.contains(&claim.id));
                (lost, Vec::new())
            }
            Ending::Departure(departure) => departure.claims_at_stake(self.state),
            Ending::PastRecord => Default::default(),
        }
    }

    /// What would have become of the run and its answer. The terminal and the app both say this.
    pub fn summary(&self) -> String {
        match &self.ending {
            Ending::Stop(earlier, decision) => {
                let outcome = self.outcome(earlier, self.has_same_answer(earlier));
                format!("It would have stopped after round {}, {outcome}.", decision.round)
            }
            Ending::Departure(departure) => self.departure(departure),
            Ending::PastRecord => format!(
                "It would have gone on past round {}, where the record ends, so the record cannot tell what it would have found.",
                self.state.decisions.last().map_or(0, |it| it.round)
            ),
        }
    }

    /// The run's own result, if the settings would have stopped it with another.
    pub fn recorded_result(&self) -> Option<String> {
        let Ending::Stop(earlier, _) = &self.ending else { return None };
        (!self.has_same_answer(earlier)).then(|| match self.state.seeks_answers() {
            true => gist::with_confidence(self.state.answer(SubId::ROOT)),
            false => self.result(self.state),
        })
    }

    /// Whether searching on would show what the record cannot.
    pub fn goes_further(&self) -> bool {
        match &self.ending {
            Ending::Stop(..) => false,
            Ending::Departure(it) => {
                it.round > self.state.round
                    || it.round == self.state.round && matches!(it.cause, Cause::Looser(_))
            }
            Ending::PastRecord => true,
        }
    }

    fn departure(&self, departure: &Departure) -> String {
        let (state, round) = (self.state, departure.round);
        let before = round - 1;
        let what = match departure.cause {
            Cause::Tighter(key) => {
                format!("The limit on {} falls inside round {round}", limited(key))
            }
            Cause::Looser(key) => format!(
                "Round {round} was held back by the limit on {} that it had then",
                limited(key)
            ),
            Cause::Searches => format!("From round {round} on, it might have made other searches"),
            Cause::Waits => format!(
                "A rule would have been met after round {before}, but the stop would have waited for work that was under way"
            ),
        };
        let mut text = format!(
            "{what}, so the record cannot tell exactly what it would have found, or whether the answer would have differed."
        );
        if before > 0 && state.seeks_answers() {
            let attempt = gist::attempt_after(state, SubId::ROOT, before);
            text += &format!(" After round {before} it had {}.", gist::outcome(state, attempt));
        }
        let (lost, _) = departure.claims_at_stake(state);
        let cited = state.answer(SubId::ROOT).map_or(&[][..], |it| &it.claims);
        if let gone @ 1.. = lost.iter().filter(|it| cited.contains(&it.id)).count() {
            let all = count(cited.len(), "quote");
            text += &format!(" It would lack {gone} of the {all} behind the answer.");
        }
        text
    }

    /// Whether the answers differ in no more than how sure they are, or how many sources give them.
    fn has_same_answer(&self, earlier: &State) -> bool {
        match (self.answer_in(earlier), self.state.answer(SubId::ROOT)) {
            (Some(then), Some(now)) => then.agrees_with(now),
            _ if self.result(earlier) == self.result(self.state) => true,
            _ if self.state.seeks_answers() => false,
            _ => side(earlier).is_some_and(|then| Some(then) == side(self.state)),
        }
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

    /// Adds its fields to the JSON of a replay.
    pub fn add_to(&self, facts: &mut Value) {
        let stop = |decision: &Decision| json!({ "rule": decision.stop, "round": decision.round });
        let claims = |all: Vec<&Claim>| Value::from_iter(all.into_iter().map(super::json::claim));
        let (lost, uncertain) = self.claims_at_stake();
        facts["settings"] = json!(self.overrides);
        facts["recorded"] = json!(self.state.decisions.last().map(stop));
        facts["recorded_answer"] = json!(self.state.answer(SubId::ROOT).map(answer_json));
        facts["past_record"] = (!matches!(self.ending, Ending::Stop(..))).into();
        facts["missing_claims"] = claims(lost);
        facts["uncertain_claims"] = claims(uncertain);
        for name in ["stop", "answer", "departs_in_round"] {
            facts[name] = Value::Null;
        }
        match &self.ending {
            Ending::Stop(earlier, decision) => {
                facts["stop"] = stop(decision);
                facts["answer"] = json!(self.answer_in(earlier).map(answer_json));
            }
            Ending::Departure(departure) => facts["departs_in_round"] = departure.round.into(),
            Ending::PastRecord => {}
        }
    }

    pub fn text(&self) -> String {
        let (state, id) = (self.state, self.state.short_id());
        let mut text =
            format!("Run {id}, with {}. Nothing was searched or changed.\n\n", self.settings());
        text += &format!("{}\n", self.summary());
        let (lost, uncertain) = self.claims_at_stake();
        if let (Ending::Stop(earlier, decision), Some(recorded)) =
            (&self.ending, state.decisions.last())
        {
            let [left, right] = [(state, recorded), (earlier, decision)]
                .map(|(state, decision)| column(state, decision, self.result(state)));
            let width = left.iter().map(|(_, cell)| cell.chars().count()).fold(11, usize::max) + 4;
            text += &format!("\n{:17}{:width$}With these settings\n", "", "As recorded");
            for ((label, left), (_, right)) in left.iter().zip(&right) {
                text += &format!("{label:17}{left:width$}{right}\n");
            }
            text.extend(lost.is_empty().then_some("\nNo claim would be missing.\n"));
        }
        for (claims, verb) in [(&lost, "would"), (&uncertain, "might")] {
            if !claims.is_empty() {
                text += &format!("\nThe {} you {verb} lack:\n\n", count(claims.len(), "claim"));
                text.extend(claims.iter().map(|claim| describe_claim(state, claim)));
            }
        }
        if let Some(first) = lost.first().or(uncertain.first()) {
            text += &format!("\nRead one in its source:  inquest show {} --run {id}\n", first.id);
        }
        if self.goes_further() {
            let flags = String::from_iter(self.overrides.iter().map(|it| format!(" --set {it}")));
            text += &format!("To find out: inquest resume {id}{flags}\n");
        }
        text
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
