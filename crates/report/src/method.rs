//! How the search went, and why it stopped.

use super::blocks::{Line, Page};
use super::composer::Composer;
use super::phrases::{because, verb};
use super::trust;
use super::workflows::search::unseen;
use inquest_common::text::count;
use inquest_core::record::{Decision, Form, Rule};
use inquest_core::state::State;
use std::collections::HashSet;

const MAX_TERMS: usize = 12;

/// The counts of searches and sources, and whether opposing evidence was looked for.
fn effort(state: &State, decision: &Decision) -> String {
    // Not the decision's count, which an overruling may have changed since.
    let (works, relevant) = (state.setup.works(), state.discoveries().len());
    let over = works.map(|works| format!(" over {}", count(works, "record"))).unwrap_or_default();
    let failed =
        if state.usage.failed == 0 { "none".into() } else { state.usage.failed.to_string() };
    let opposed = state.searched().filter(|(_, branch)| branch.opposed).count();
    let opposing = match opposed {
        0 => "was not searched for".into(),
        _ if state.searched().all(|(sub, it)| it.opposed || sub.topic.form == Form::Fact) => {
            "was searched for".to_string()
        }
        some => format!("was searched for in {some} of {} subquestions", state.searched().count()),
    };
    format!(
        "{} in {}{over}; {failed} failed. Of {} read, {} {} relevant. Opposing evidence {opposing}.",
        count(state.usage.queries, "search"),
        count(decision.round as usize, "round"),
        count(state.read.len(), "source"),
        relevant,
        verb(relevant, "was", "were"),
    )
}

/// What a short report leaves to `inquest why`, as labelled paragraphs.
pub fn details(state: &State, decision: &Decision) -> Vec<(&'static str, String)> {
    if !state.seeks_answers() || state.usage.queries == 0 {
        return Vec::new();
    }
    let made = state.searches.values().filter(|it| it.outcome.is_some());
    let mut seen = HashSet::new();
    let terms = made.map(|it| it.query.proposal.label()).filter(|it| seen.insert(*it));
    let terms = Vec::from_iter(terms.map(|it| format!("“{it}”")));
    let more = match terms.len().saturating_sub(MAX_TERMS) {
        0 => String::new(),
        rest => format!(", and {rest} more in the log"),
    };
    let places = match trust::answered(state).join(", ") {
        labels if labels.is_empty() => labels,
        labels => format!("{labels}, and nothing else. "),
    };
    let limits = "Finding nothing does not show that nothing exists.";
    vec![
        ("Searched", places + &effort(state, decision)),
        ("Search terms", terms[..terms.len().min(MAX_TERMS)].join(", ") + &more),
        ("Limits", format!("{} {limits}", trust::caveats(state))),
    ]
}

impl Composer<'_> {
    pub fn method(&mut self) {
        let state = self.state;
        let Some(decision) = state.decisions.last() else { return };
        self.heading(2, "How the search went");
        let text = format!(
            "{} The search stopped because {}. Relevant sources still unseen: {}. For details: ",
            effort(state, decision),
            because(state, decision),
            unseen(state, decision),
        );
        let line = Line::new().text(text).command(why(state), Page::Stop, "the stop review");
        self.paragraph(line.text(".").then(afterword(state, decision)));
        self.failures();
    }

    /// All that a short report says of its method.
    pub fn stop_line(&mut self) {
        let state = self.state;
        let Some(decision) = state.decisions.last() else { return };
        let rounds = count(decision.round as usize, "round");
        let line = Line::new()
            .text(format!("Stopped after {rounds}, because {}. ", because(state, decision)))
            .command(why(state), Page::Stop, "The stop review")
            .text(" has the search.");
        self.paragraph(line.then(afterword(state, decision)));
    }
}

fn why(state: &State) -> String {
    format!("inquest why {}", state.short_id())
}

/// What language models used, and how to go on with a run that was blocked.
fn afterword(state: &State, decision: &Decision) -> Line {
    let line =
        Line::new().text(String::from_iter(super::prose::usage(state).map(|it| format!(" {it}"))));
    match decision.stop {
        Some(Rule::BLOCKED) => line
            .text(" To go on once that is mended: ")
            .command(format!("inquest resume {}", state.short_id()), Page::Stop, "search on")
            .text("."),
        _ => line,
    }
}
