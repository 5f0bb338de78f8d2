//! What answers a subquestion, and the verdict in a few fixed words.

use super::parts;
use super::phrases::verb;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

/// The direct findings that answer a subquestion, its further hops included, best first.
pub fn findings<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Claim> {
    let own = state.branches.get(&sub.id).into_iter().flat_map(|branch| state.claims_of(branch));
    let hops = state.graph.parts(sub.id).into_iter().filter(|part| part.topic.role == Role::Lead);
    let further = hops.flat_map(|hop| findings(state, hop));
    further.chain(own.filter(|claim| claim.stance.is_direct() && claim.serves.is_none())).collect()
}

/// The best claim of each period or date, oldest first.
pub fn series<'a>(state: &'a State, claims: &[&'a Claim]) -> Vec<(String, &'a Claim)> {
    let published = |claim: &Claim| state.sources.get(&claim.source)?.meta.published.clone();
    let mut seen = HashSet::new();
    let dated = claims
        .iter()
        .filter_map(|&claim| Some((claim.period.clone().or_else(|| published(claim))?, claim)));
    let mut series: Vec<_> = dated.filter(|(when, _)| seen.insert(when.clone())).collect();
    series.sort_by_key(|(when, _)| when.trim_start_matches("FY").to_string());
    series
}

/// The answer in a few fixed words.
pub fn verdict(state: &State, sub: &Subquestion) -> String {
    let findings = findings(state, sub);
    let tally = state.tally(findings.iter().copied());
    let sources = count(tally.origins, "source");
    let series = series(state, &findings);
    let parts = parts::of(state, sub);
    match (sub.topic.form, series.as_slice()) {
        _ if tally.origins == 0 && !parts.is_empty() => {
            let answered = parts.iter().filter(|part| parts::is_answered(state, part));
            let left = match parts.iter().filter(|it| parts::is_unsearched(state, it)).count() {
                0 => String::new(),
                some => format!("; {some} {} not searched", verb(some, "was", "were")),
            };
            format!(
                "Direct evidence was found for {} of {}{left}",
                answered.count(),
                count(parts.len(), "part")
            )
        }
        _ if tally.origins == 0 && state.stopped_by() == Some(Rule::BLOCKED) => {
            "No answer: the searches failed".into()
        }
        _ if sub.part_of.is_some() && parts::is_unsearched(state, sub) => "Not searched".into(),
        _ if tally.origins == 0 => "No direct evidence was found".into(),
        _ if tally.support > 0 && tally.contradiction > 0 => "The sources disagree".into(),
        _ if tally.contradiction > 0 => {
            format!("{sources} {} this", verb(tally.origins, "contradicts", "contradict"))
        }
        (Form::Statement, _) => {
            format!("{sources} {} this", verb(tally.origins, "supports", "support"))
        }
        (Form::Trend, [first, .., last]) => {
            let point = |(when, claim): &(String, &Claim)| {
                format!("{} in {when}", claim.value.as_deref().unwrap_or("a value"))
            };
            format!(
                "The sources give {} dated values, from {} to {}",
                series.len(),
                point(first),
                point(last)
            )
        }
        (Form::Fact, _) => format!("{sources} {} this", verb(tally.origins, "answers", "answer")),
        _ => format!("{sources} {} directly on this", verb(tally.origins, "bears", "bear")),
    }
}

/// The parts that get a verdict of their own on the first screen.
pub fn headlined<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Subquestion> {
    let parts =
        state.subquestions().map(|(part, _)| part).filter(|part| part.part_of == Some(sub.id));
    parts.filter(|part| !matches!(part.topic.role, Role::Lead | Role::Perspective)).collect()
}
