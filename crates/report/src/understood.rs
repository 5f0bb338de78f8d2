//! How the question was understood, where that is not plain from its words.

use super::blocks::Line;
use inquest_core::record::*;
use inquest_core::state::State;

/// Empty if there is nothing to tell. Otherwise it starts with a space.
pub fn line(state: &State) -> Line {
    let Some(root) = state.graph.get(SubId::ROOT) else { return Line::new() };
    let asked = [root].into_iter().chain(state.headline_parts(root));
    let mut changes = Vec::new();
    for it in asked.flat_map(|sub| &sub.topic.question).flat_map(|it| &it.rewordings) {
        let change = match it.reason {
            RewordingReason::Context => format!("“{}”, from the question before", it.read_as),
            _ => format!("“{}” for “{}”", it.read_as, it.typed),
        };
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    let whole = root.topic.question.as_ref().filter(|_| root.topic.role != Role::Heading);
    let terms = whole
        .filter(|it| {
            root.topic.is_calculated() || it.by_model || is_news(it, &state.start.question)
        })
        .map(|question| {
            let terms = question.subjects.iter().chain([&question.measure]).chain(&question.period);
            Vec::from_iter(terms.map(String::as_str).filter(|it| !it.is_empty())).join(" · ")
        });
    let terms = whole.and_then(|it| it.pico.as_ref()).map(super::studies::pico).or(terms);
    let all = Vec::from_iter(terms.into_iter().chain(changes)).join("; ");
    let by = if whole.is_some_and(|it| it.by_model) { " by the model" } else { "" };
    Line::new().text(if all.is_empty() { all } else { format!(" Understood{by} as: {all}.") })
}

/// Whether it names a subject or a year that neither the typed words nor a rewording shows.
fn is_news(question: &Question, typed: &str) -> bool {
    let reworded = question.rewordings.iter().map(|it| it.read_as.as_str());
    let known = Vec::from_iter(reworded.chain([typed])).join(" ").to_lowercase();
    let years = question.period.iter().flat_map(|it| it.split(|c: char| !c.is_ascii_digit()));
    let subjects = question.subjects.iter().map(String::as_str);
    subjects.chain(years.filter(|it| it.len() == 4)).any(|it| !known.contains(&it.to_lowercase()))
}
