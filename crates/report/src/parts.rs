//! The parts that a question asked, and those that the run never reached.

use super::compose::Composer;
use super::page::Line;
use super::phrases::{because, verb};
use super::verdict::{findings, headlined};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use serde_json::{Value, json};

/// The searches and the sources to allow for each part that is left.
const QUERIES_A_PART: usize = 4;
const SOURCES_A_PART: usize = 10;

/// The parts that a verdict counts.
pub fn of<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Subquestion> {
    let mut parts = headlined(state, sub);
    // A question that a person added is no part of the answer to this one.
    parts.retain(|part| part.topic.role != Role::Question || sub.topic.role == Role::Heading);
    parts
}

pub fn is_answered(state: &State, part: &Subquestion) -> bool {
    state.graph.family(part.id).iter().any(|it| !findings(state, it).is_empty())
}

/// Whether no search for it was completed, or none of the results was read.
pub fn is_unsearched(state: &State, part: &Subquestion) -> bool {
    let family = state.graph.family(part.id);
    let branches = || family.iter().filter_map(|it| state.branches.get(&it.id));
    let has_search = branches().flat_map(|it| state.searches_of(it)).any(|it| it.succeeded());
    let has_read = branches().any(|branch| !branch.best.is_empty());
    !has_read && (!has_search || branches().any(|branch| !state.unread(branch).is_empty()))
}

/// The parts that were not searched, with the cause and the command that searches them.
struct Unsearched<'a> {
    parts: Vec<&'a Subquestion>,
    reason: String,
    next: String,
}

fn unsearched(state: &State) -> Option<Unsearched<'_>> {
    let mut parts = headlined(state, state.graph.get(SubId::ROOT)?);
    parts.retain(|part| is_unsearched(state, part));
    let decision = state.decisions.last().filter(|it| it.stop.is_some());
    let reason = decision.map_or("the run has not reached them".into(), |decision| {
        format!("the run stopped because {}", because(state, decision))
    });
    let measures = decision.and_then(|it| it.check(Rule::BUDGET)).into_iter();
    // Any limit that would stop the run again is raised with the one that did.
    let raised = measures.flat_map(|check| &check.measures).filter_map(|measure| {
        let used = measure.value?;
        let needed = match measure.name.as_str() {
            "queries" => used + (parts.len() * QUERIES_A_PART) as f64,
            "sources" => used + (parts.len() * SOURCES_A_PART) as f64,
            _ if measure.met => (used * 2.0).ceil().max(1.0),
            _ => return None,
        };
        (needed > measure.threshold).then(|| format!(" --set budget.{}={needed}", measure.name))
    });
    let next = format!("inquest resume {}{}", state.short_id(), String::from_iter(raised));
    (!parts.is_empty()).then_some(Unsearched { parts, reason, next })
}

pub fn json(state: &State) -> Value {
    let asked = state.graph.get(SubId::ROOT).map(|root| of(state, root)).unwrap_or_default();
    let left = unsearched(state).into_iter().flat_map(|Unsearched { parts, reason, next }| {
        parts.into_iter().map(
            move |part| json!({ "id": part.id, "text": part.topic.text, "reason": reason, "next": next }),
        )
    });
    match asked.len() {
        0 => Value::Null,
        all => json!({
            "asked": all,
            "answered": asked.iter().filter(|part| is_answered(state, part)).count(),
            "not_searched": Vec::from_iter(left),
        }),
    }
}

impl Composer<'_> {
    pub fn unsearched_parts(&mut self) {
        let Some(Unsearched { parts, reason, next }) = unsearched(self.state) else { return };
        let (number, them) = (parts.len(), verb(parts.len(), "it", "them"));
        let lead =
            format!("{} {} not searched:", count(number, "part"), verb(number, "was", "were"));
        let line = Line::new().strong(lead).text(format!(" {reason}. To search {them}: "));
        self.paragraph(line.code(next).text("."));
        self.bullets(parts.iter().map(|part| Line::new().text(&part.topic.text)).collect());
    }
}
