//! What a writer is told of the run: its answers, studies, arithmetic and quotes.

use crate::llm::exhibits::{self, clipped, lean};
use crate::llm::prompt::Job;
use inquest_core::record::*;
use inquest_core::state::State;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

const MAX_CLAIMS: usize = 400;
const ANSWER_BYTES: usize = 600;

pub fn quotes<'a>(state: &State, claims: impl IntoIterator<Item = &'a Claim>) -> Vec<Value> {
    claims.into_iter().take(MAX_CLAIMS).map(|claim| quote(state, claim)).collect()
}

/// A quote, with how each of its figures stood the fact check.
pub fn quote(state: &State, claim: &Claim) -> Value {
    let mut shown = exhibits::claim(state, claim);
    let checks = state.fact_check.checks.iter().filter(|it| it.claims.contains(&claim.id));
    let figure = |it: &Verification| json!({ "figure": it.label, "verdict": it.verdict_label(), "origins": it.origins });
    shown["figures"] = checks.filter(|_| state.policy.figures.check).map(figure).collect();
    shown["stale"] = state.stale.contains_key(&claim.source).into();
    lean(shown)
}

/// These claims, and then the others that the run's answer and its arithmetic rest on.
pub fn with_grounds(state: &State, own: impl Iterator<Item = ClaimId>) -> Vec<&Claim> {
    let answer = state.answer(SubId::ROOT).into_iter().flat_map(|it| it.claims.clone());
    let derived = state.derived().into_iter().flat_map(|it| it.claims);
    let mut seen = HashSet::new();
    let ids = own.chain(answer).chain(derived).filter(|id| seen.insert(*id));
    ids.filter_map(|id| state.claim(id)).filter(|it| state.stands(it)).collect()
}

/// Adds the recorded answers, and the studies and arithmetic that rest on the claims `shown`.
pub fn with_recorded(job: Job, state: &State, shown: &[&Claim]) -> Job {
    let is_shown = |id: &ClaimId| shown.iter().any(|it| it.id == *id);
    let mut seen = HashSet::new();
    let derived = state.derived().into_iter().filter(|it| it.claims.iter().all(is_shown));
    let derived = derived.filter(|it| seen.insert(it.text.clone()));
    let derived =
        derived.map(|it| json!({ "text": it.text, "claims": BTreeSet::from_iter(it.claims) }));
    let has_source = |id: &SourceId| shown.iter().any(|it| it.source == *id);
    let studies = studies(state).into_iter().filter(|it| has_source(it.0)).map(|it| it.1);
    job.with_some("Recorded answers", state.searched().map(|(sub, _)| answer(state, sub)))
        .with_some("Studies", studies)
        .with_some("Worked out by code", derived)
}

fn answer(state: &State, sub: &Subquestion) -> Value {
    // A summary in the sources' own words would only repeat the quotes.
    let answer = state.answer(sub.id);
    let answer = answer.filter(|it| it.kind != AnswerKind::Summary || it.statement.is_some());
    lean(json!({
        "id": sub.id,
        "question": sub.topic.ask,
        "status": state.standing(sub, &state.policy),
        "answer": answer.map(|it| clipped(it.statement.as_ref().unwrap_or(&it.text), ANSWER_BYTES)),
        "unsure": answer.is_some_and(|it| !it.is_sure()),
        "doubts": answer.and_then(|it| it.synthesis.as_ref()).map(|it| &it.doubts),
    }))
}

/// Those that were weighed, and those of a survey.
fn studies(state: &State) -> Vec<(&SourceId, Value)> {
    let mut all = Vec::new();
    for answer in state.searched().filter_map(|(sub, _)| state.answer(sub.id)) {
        for it in answer.synthesis.iter().flat_map(|it| &it.studies) {
            let mut shown = study(&it.name, &it.design, &it.participants, Some(&it.effect));
            shown["weight"] = format!("{:.0}%", it.weight * 100.0).into();
            shown["claims"] = json!(it.claims);
            all.push((&it.source, shown));
        }
        for it in answer.survey.iter().flat_map(|it| &it.papers) {
            let effect = it.effect.as_ref();
            let mut shown =
                study(&it.name, &it.design, &it.participants, effect.map(|it| &it.value));
            let result = effect.and_then(|it| it.claim).filter(|id| *id != it.finding);
            shown["claims"] = json!(Vec::from_iter([it.finding].into_iter().chain(result)));
            all.push((&it.source, shown));
        }
    }
    all
}

fn study(
    name: &str,
    design: &Option<Cited<Design>>,
    size: &Option<Cited<u64>>,
    effect: Option<&Effect>,
) -> Value {
    // A result whose direction was not read would tell the writer of a difference.
    let effect = effect.filter(|it| it.direction.is_some() || it.is_benefit.is_some());
    lean(json!({
        "name": name,
        "design": design.as_ref().map(|it| it.value.name()),
        "design_claim": design.as_ref().and_then(|it| it.claim),
        "participants": size.as_ref().map(|it| it.value),
        "participants_claim": size.as_ref().and_then(|it| it.claim),
        "intervention": effect.map(|it| &it.intervention),
        "comparator": effect.map(|it| &it.comparator),
        "outcome": effect.map(|it| &it.outcome),
        "result": effect.map(Effect::to_string),
    }))
}
