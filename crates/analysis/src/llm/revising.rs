//! The prompts that follow writing: the repair of what the gate refused, and the fact check.

use super::Team;
use super::exhibits::{clipped, lean};
use super::prompt::Job;
use super::writing::{
    MAX_SENTENCE_BYTES, REMARK_BYTES, Slot, Unit, quotes, synthesizer, with_recorded,
};
use crate::citation_check::Offer;
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashSet;

const CHECKS_A_CALL: usize = 200;
/// What one repair takes of a reply.
const TOKENS_A_REPAIR: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub struct Problems {
    problems: Vec<Problem>,
}

#[derive(Deserialize, JsonSchema)]
struct Problem {
    id: String,
    problem: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Repairs {
    repairs: Vec<Repair>,
}

/// It has no kind, so that a false fact cannot come back as an interpretation.
#[derive(Deserialize, JsonSchema)]
struct Repair {
    id: String,
    row: String,
    column: String,
    text: String,
    claims: Vec<String>,
}

fn label(at: usize) -> String {
    format!("t{}", at + 1)
}

fn shown(at: usize, unit: &Unit, text: &str, claims: Value) -> Value {
    let mut shown =
        json!({ "id": label(at), "kind": unit.offer.kind, "text": text, "claims": claims });
    shown["in_answer"] = unit.section.is_none().into();
    match &unit.slot {
        Slot::Sentence { .. } => {}
        Slot::Item { list } => shown["list"] = json!(list),
        Slot::Cell { table, row, column, .. } => {
            (shown["table"], shown["row"], shown["column"]) =
                (json!(table), json!(row), json!(column))
        }
    }
    lean(shown)
}

/// Calls that each hold some sentences with the quotes that they cite.
fn review<'a>(
    state: &State,
    team: &Team,
    (job, most): (Job, usize),
    sentences: impl Iterator<Item = (Value, Vec<&'a Claim>)>,
) -> Vec<Job> {
    let (sentences, window) = (Vec::from_iter(sentences), team.window(state, &job.model));
    let finish = |group: &[(Value, Vec<&Claim>)]| {
        let mut seen = HashSet::new();
        let cited = group.iter().flat_map(|it| &it.1).copied().filter(|it| seen.insert(it.id));
        let cited = Vec::from_iter(cited);
        with_recorded(job.clone(), state, &cited)
            .with("Sentences", group.iter().map(|it| &it.0))
            .with("Quotes", quotes(state, cited))
    };
    if (1..=most).contains(&sentences.len()) && finish(&sentences).need(state, window) <= window {
        return vec![finish(&sentences)];
    }
    let sized = sentences.iter().map(|it| (it.clone(), json!([it.0, quotes(state, it.1.clone())])));
    let groups = job.groups(state, window, most, sized).into_iter();
    groups.map(|group| finish(&Vec::from_iter(group.into_iter().map(|it| it.0)))).collect()
}

/// Each sentence comes with its place and its unit.
pub fn check(state: &State, team: &Team, passed: &[(usize, &Unit, &Sentence)]) -> Vec<Job> {
    let job = Job::new::<Problems>(state, "check", "checker", &state.policy.llm.model);
    let shown = passed.iter().map(|(at, unit, it)| {
        let cited = it.claims.iter().filter_map(|&id| state.claim(id));
        (shown(*at, unit, &it.text, json!(it.claims)), cited.collect())
    });
    review(state, team, (job, CHECKS_A_CALL), shown)
}

impl Problems {
    pub fn of(&self, at: usize) -> Option<String> {
        let found = self.problems.iter().find(|it| it.id.trim() == label(at))?;
        Some(format!("the fact checker objects: {}", clipped(&found.problem, REMARK_BYTES)))
    }
}

/// Each failed unit comes with its place and the reason.
pub fn repair(state: &State, team: &Team, failed: &[(usize, &Unit, &str)]) -> Vec<Job> {
    let shown = failed.iter().map(|(at, unit, reason)| {
        let Offer { text, cites, .. } = &unit.offer;
        let mut shown = shown(*at, unit, text, json!(cites));
        shown["failed"] = json!(reason);
        let cited = cites.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
        (shown, cited.filter(|claim| state.stands(claim)).collect())
    });
    let most = (state.policy.llm.reply_tokens / TOKENS_A_REPAIR).max(1);
    review(state, team, (synthesizer::<Repairs>(state, "repair"), most), shown)
}

impl Repairs {
    /// The unit in its new words. A cell may also move to another row or column, but not to a new
    /// column out of one that `passed` cells stand in, which would split that column in two.
    pub fn of(&self, at: usize, unit: &Unit, passed: &[&Unit]) -> Option<Unit> {
        let found = self.repairs.iter().find(|it| it.id.trim() == label(at))?;
        let mut unit = unit.clone();
        if let Slot::Cell { table, row, column, .. } = &mut unit.slot {
            let is_used = |name: &str| {
                passed.iter().any(|it| match &it.slot {
                    Slot::Cell { table: own, column, .. } => own == table && column == name.trim(),
                    _ => false,
                })
            };
            let moved = if is_used(column) && !is_used(&found.column) { "" } else { &found.column };
            for (header, given) in [(row, found.row.as_str()), (column, moved)] {
                if !given.trim().is_empty() {
                    *header = clipped(given, REMARK_BYTES);
                }
            }
        }
        unit.offer.text = clipped(&found.text, MAX_SENTENCE_BYTES);
        unit.offer.cites = found.claims.clone();
        (!unit.offer.text.is_empty()).then_some(unit)
    }
}
