//! The prompts that follow writing: the fact check, and the repair of what failed.

use super::Team;
use super::exhibits::clipped;
use super::prompt::Job;
use super::writing::{MAX_SENTENCE_BYTES, REMARK_BYTES, quotes, synthesizer};
use crate::citation_check::Offer;
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const SENTENCES_A_CALL: usize = 20;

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
    text: String,
    claims: Vec<String>,
}

fn label(at: usize) -> String {
    format!("t{}", at + 1)
}

/// Calls that each hold some sentences with the quotes that they cite.
fn review<'a>(
    state: &State,
    team: &Team,
    job: Job,
    sentences: impl Iterator<Item = (Value, Vec<&'a Claim>)>,
) -> Vec<Job> {
    let sized = sentences.map(|(shown, cited)| {
        let size = json!([shown, quotes(state, cited.iter().copied())]);
        ((shown, cited), size)
    });
    let groups = job.groups(state, team.window(state, &job.model), SENTENCES_A_CALL, sized);
    let finish = |group: Vec<((Value, Vec<&Claim>), Value)>| {
        let (shown, cited): (Vec<_>, Vec<_>) = group.into_iter().map(|it| it.0).unzip();
        let mut cited = cited.concat();
        cited.sort_by_key(|claim| claim.id);
        cited.dedup_by_key(|claim| claim.id);
        job.clone().with("Sentences", shown).with("Quotes", quotes(state, cited))
    };
    groups.into_iter().map(finish).collect()
}

pub fn check(state: &State, team: &Team, sentences: &[(usize, &Sentence)]) -> Vec<Job> {
    let job = Job::new::<Problems>(state, "check", "checker", &state.policy.llm.model);
    let shown = sentences.iter().map(|(at, it)| {
        let shown =
            json!({ "id": label(*at), "kind": it.kind, "text": it.text, "claims": it.claims });
        (shown, it.claims.iter().filter_map(|&id| state.claim(id)).collect())
    });
    review(state, team, job, shown)
}

impl Problems {
    pub fn of(&self, at: usize) -> Option<String> {
        let found = self.problems.iter().find(|it| it.id.trim() == label(at))?;
        Some(format!("the fact checker objects: {}", clipped(&found.problem, REMARK_BYTES)))
    }
}

/// Each failed sentence comes with its place and the reason.
pub fn repair(state: &State, team: &Team, failed: &[(usize, &Offer, &str)]) -> Vec<Job> {
    let shown = failed.iter().map(|(at, it, reason)| {
        let shown = json!({
            "id": label(*at), "kind": it.kind, "text": it.text, "claims": it.cites, "failed": reason,
        });
        let cited = it.cites.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
        (shown, cited.filter(|claim| state.stands(claim)).collect())
    });
    review(state, team, synthesizer::<Repairs>(state, "repair"), shown)
}

impl Repairs {
    pub fn of(&self, at: usize, kind: SentenceKind) -> Option<Offer> {
        let found = self.repairs.iter().find(|it| it.id.trim() == label(at))?;
        let text = clipped(&found.text, MAX_SENTENCE_BYTES);
        (!text.is_empty()).then(|| Offer { kind, text, cites: found.claims.clone() })
    }
}
