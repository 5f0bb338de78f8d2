//! What came of looking up the cited records of the user's files for retractions.

use super::blocks::Line;
use super::composer::Composer;
use super::phrases::verb;
use inquest_common::text::count;
use inquest_core::record::{RetractionCheck, SourceId};
use inquest_core::state::State;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct Checked<'a> {
    retracted: BTreeSet<&'a SourceId>,
    /// Those that a service has, and does not list as retracted.
    not_listed: Vec<&'a SourceId>,
    /// By the reason.
    not_checked: BTreeMap<String, Vec<&'a SourceId>>,
}

/// `None` in a run that looks nothing up.
fn checked(state: &State) -> Option<Checked<'_>> {
    if state.retraction_services().next().is_none() && state.retraction_checks.is_empty() {
        return None;
    }
    let works = state.retraction_checks.iter().flat_map(|it| &it.works);
    let retracted = works.filter(|it| it.retracted == Some(true));
    let retracted = retracted.map(|it| state.canonical(&it.source)).collect();
    let mut checked = Checked { retracted, ..Checked::default() };
    for (record, doi) in state.cited_own_records() {
        let checks = Vec::from_iter(state.retraction_checks_of(record));
        let work = state.canonical(record);
        if checks.iter().any(|it| it.1.retracted.is_some()) {
            checked.not_listed.push(work);
            continue;
        }
        // A failure also keeps the batches after it from being sent.
        let last = checks.last().map(|it| it.0).or(state.retraction_checks.last());
        let reason = match (doi, last) {
            (None, _) => "no DOI".into(),
            (_, Some(RetractionCheck { provider, failure: Some(failure), .. })) => {
                format!("the look-up at {} failed: {failure}", label(state, provider))
            }
            _ if checks.is_empty() => "the DOI was not looked up".into(),
            _ => "the DOI was not found".into(),
        };
        checked.not_checked.entry(reason).or_default().push(work);
    }
    Some(checked)
}

fn label<'a>(state: &'a State, provider: &'a str) -> &'a str {
    state.setup.providers.iter().find(|it| it.name == provider).map_or(provider, |it| &it.label)
}

impl Composer<'_> {
    pub fn retraction_checks(&mut self) {
        let state = self.state;
        let Some(Checked { retracted, not_listed, not_checked }) = checked(state) else { return };
        let saying = |retracted: bool| {
            let says =
                |it: &&RetractionCheck| it.works.iter().any(|it| it.retracted == Some(retracted));
            let labels =
                state.retraction_checks.iter().filter(says).map(|it| label(state, &it.provider));
            Vec::from_iter(BTreeSet::from_iter(labels)).join(" or ")
        };
        let records = |number| format!("{} from your files", count(number, "quoted record"));
        let mut lines = Vec::new();
        if !retracted.is_empty() {
            let line = Line::new().strong("Retracted, though your files do not say so:").text(" ");
            let line = retracted.into_iter().fold(line, |line, it| line.with(self.cite(it)));
            lines.push(line.text(format!(", according to {}.", saying(true))));
        }
        if !not_listed.is_empty() {
            let (number, by) = (not_listed.len(), saying(false));
            let are = verb(number, "is", "are");
            lines.push(
                Line::new()
                    .text(format!("{} {are} not listed as retracted by {by}.", records(number))),
            );
        }
        for (reason, works) in not_checked {
            let line = Line::new().strong("Not checked for retraction:");
            lines.push(line.text(format!(" {} ({reason}).", records(works.len()))));
        }
        if !lines.is_empty() {
            self.heading(2, "Retractions");
            self.bullets(lines);
        }
    }
}

pub fn json(state: &State) -> Value {
    let Some(Checked { retracted, not_listed, not_checked }) = checked(state) else {
        return Value::Null;
    };
    let not_checked = not_checked.iter().flat_map(|(reason, works)| {
        works.iter().map(move |source| json!({ "source": source, "reason": reason }))
    });
    json!({ "retracted": retracted, "not_listed": not_listed, "not_checked": Value::from_iter(not_checked) })
}

/// For the log.
pub fn describe(check: &RetractionCheck) -> String {
    let with = |status| check.works.iter().filter(|it| it.retracted == status).count();
    let result = match &check.failure {
        Some(failure) => format!("FAILED, so not checked: {failure}"),
        None => format!("{} retracted, {} not found", with(Some(true)), with(None)),
    };
    format!("looked up  {} on {} -> {result}", count(check.works.len(), "DOI"), check.provider)
}
