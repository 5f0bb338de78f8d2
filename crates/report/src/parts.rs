//! The parts that a question asked, and those that the run never reached.

use super::blocks::{Line, Page};
use super::composer::Composer;
use super::phrases::{because, verb};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use serde_json::{Value, json};

/// The searches and the sources to allow for each part that is left.
const QUERIES_A_PART: usize = 4;
const SOURCES_A_PART: usize = 10;

/// The parts that were not searched, with the cause and the command that searches them.
struct Unsearched<'a> {
    parts: Vec<&'a Subquestion>,
    reason: String,
    next: String,
}

fn unsearched(state: &State) -> Option<Unsearched<'_>> {
    let mut parts = state.headline_parts(state.graph.get(SubId::ROOT)?);
    parts.retain(|part| state.is_unsearched(part));
    let decision = state.decisions.last().filter(|it| it.stop.is_some());
    let reason = decision.map_or("the run has not reached them".into(), |decision| {
        format!("the run stopped because {}", because(state, decision))
    });
    let next = resume_command(state, parts.len());
    (!parts.is_empty()).then_some(Unsearched { parts, reason, next })
}

/// The command that goes on with so many parts.
pub fn resume_command(state: &State, parts: usize) -> String {
    let decision = state.decisions.last().filter(|it| it.stop.is_some());
    let measures = decision.and_then(|it| it.check(Rule::BUDGET)).into_iter();
    // Any limit that would stop the run again is raised with the one that did.
    let raised = measures.flat_map(|check| &check.measures).filter_map(|measure| {
        let used = measure.value?;
        let needed = match measure.name.as_str() {
            "queries" => used + (parts * QUERIES_A_PART) as f64,
            "sources" => used + (parts * SOURCES_A_PART) as f64,
            _ if measure.met => (used * 2.0).ceil().max(1.0),
            _ => return None,
        };
        (needed > measure.threshold).then(|| format!(" --set budget.{}={needed}", measure.name))
    });
    format!("inquest resume {}{}", state.short_id(), String::from_iter(raised))
}

pub fn json(state: &State) -> Value {
    let asked =
        state.graph.get(SubId::ROOT).map(|root| state.asked_parts(root)).unwrap_or_default();
    let left = unsearched(state).into_iter().flat_map(|Unsearched { parts, reason, next }| {
        parts.into_iter().map(
            move |part| json!({ "id": part.id, "text": part.topic.text, "reason": reason, "next": next }),
        )
    });
    match asked.len() {
        0 => Value::Null,
        all => json!({
            "asked": all,
            "answered": asked.iter().filter(|part| state.is_answered(part)).count(),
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
        self.paragraph(line.command(next, Page::Stop, "raise the limits and search on").text("."));
        self.bullets(parts.iter().map(|part| Line::new().text(&part.topic.text)).collect());
    }
}
