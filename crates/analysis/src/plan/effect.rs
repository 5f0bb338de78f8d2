//! Plans a question about an effect, and words its searches from its concepts.

use super::queries;
use crate::question::{ParsedQuestion, pico, understand};
use crate::studies::effects;
use inquest_common::regex;
use inquest_core::policy::{Plan, Policy, Search};
use inquest_core::record::*;
use inquest_core::state::State;

pub(super) const SYNTHESES: [&str; 3] = ["meta-analysis", "systematic", "pooled"];
const TRIALS: [&str; 4] = ["randomized", "randomised", "controlled", "trial"];

/// Marks a topic as one to weigh studies for, if it is.
pub fn adopt(topic: &mut Topic, settings: &Plan) -> bool {
    let Some(pico) = pico::parse(&topic.ask).filter(|_| !settings.as_statement) else {
        return false;
    };
    // "What is the effect of A on B?" also asks for a survey, and sources may hold no study.
    let is_broad =
        pico.hypothesis.is_none() && pico.comparator.is_empty() && topic.form != Form::Statement;
    let asks_for_several = regex!(r"(?i)\beffects\b").is_match(&topic.ask);
    if is_broad && (asks_for_several || !settings.perspectives.is_empty()) {
        return false;
    }
    topic.form = if is_broad { Form::Open } else { Form::Statement };
    topic.question = Some(Question {
        kind: if pico.hypothesis.is_some() { AnswerKind::Verdict } else { AnswerKind::Direction },
        operation: Operation::Weigh,
        pico: Some(pico),
        ..understand(topic)
    });
    true
}

fn words(topic: &Topic, slots: &[&String]) -> String {
    let text = Vec::from_iter(slots.iter().map(|it| it.as_str())).join(" ");
    queries::own_words(topic, &ParsedQuestion::with_form(&text, Form::Statement), |_| true)
}

/// A question of direction is searched without its "higher, lower or the same".
pub fn opening(topic: &Topic) -> Option<String> {
    let it = topic.pico().filter(|it| it.hypothesis.is_none())?;
    Some(words(topic, &[&it.intervention, &it.comparator, &it.outcome, &it.population]))
}

/// Whether the last reading took the sources for studies.
pub fn has_studies(state: &State, sub: &Subquestion) -> bool {
    state.attempt(sub.id).is_some_and(Attempt::has_weighed)
}

/// The searches for the strongest designs, which need not match the question's words best.
pub fn strongest(topic: &Topic, settings: &Search) -> Vec<Proposal> {
    let Some(it) = topic.pico() else { return Vec::new() };
    let search = |slots: &[&String], designs: &[&str], why: &str, limit| {
        let text = format!("{} {}", words(topic, slots), designs.join(" "));
        let any_of = designs.iter().map(|it| it.to_string()).collect();
        Proposal { any_of, ..Proposal::new(Purpose::Rephrase, text, why, limit) }
    };
    let all = [&it.intervention, &it.outcome, &it.population, &it.comparator];
    vec![
        search(&all[..3], &SYNTHESES, "looks for syntheses", settings.results.div_ceil(2)),
        search(&all, &TRIALS, "looks for trials", settings.results),
    ]
}

/// The same searches for the services that know each paper's type, which get them at once.
pub fn by_type(topic: &Topic, settings: &Search) -> Vec<Proposal> {
    let types = [PublicationType::Synthesis, PublicationType::Trial];
    let typed = |(search, kind): (Proposal, PublicationType)| Proposal {
        purpose: Purpose::Opening,
        why: format!("{} by publication type", search.why),
        publication_type: Some(kind),
        ..search
    };
    strongest(topic, settings).into_iter().zip(types).map(typed).collect()
}

/// For a question about an effect, or a survey, whose things have other names.
pub fn in_other_words(topic: &Topic, policy: &Policy) -> Option<Proposal> {
    let own = match topic.pico() {
        Some(it) => format!("{} {} {}", it.intervention, it.outcome, it.population),
        None if policy.report.survey && topic.role == Role::Question => topic.ask.clone(),
        None => return None,
    };
    let other = Some(effects::reworded(&own)).filter(|it| *it != own)?;
    let further = topic.pico().map_or(String::new(), |it| effects::further_names(&it.outcome));
    // A lay term's own search may have found nothing.
    let limit = policy.search.results.div_ceil(if further.is_empty() { 2 } else { 1 });
    Some(Proposal::new(
        Purpose::Rephrase,
        words(topic, &[&other, &further]),
        "tries other names",
        limit,
    ))
}
