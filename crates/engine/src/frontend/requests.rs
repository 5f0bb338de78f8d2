//! Turns what is asked of a run into requests, or says why it cannot be asked.

use super::additions;
use crate::setup::config::check_url;
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_document::words;

/// Changes to a run's course, with ids as a person gives them.
#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Steering {
    /// Subquestions to add.
    pub add: Vec<String>,
    /// Rows to add to a grid, by name.
    pub row: Vec<String>,
    /// Columns to add to a grid.
    pub ask: Vec<String>,
    /// Ids of subquestions to drop.
    pub drop: Vec<String>,
    /// Searches to add.
    pub query: Vec<String>,
    /// Pages to read.
    pub url: Vec<String>,
    /// Sources to leave out, each by its id, its record key or one of its claims.
    pub exclude: Vec<String>,
    /// Sources whose judgment to reverse, by the same ids.
    pub overrule: Vec<String>,
    /// The subquestion that a query, page or overruling is for.
    pub target: Option<String>,
    /// Why, for an exclusion or overruling.
    pub reason: Option<String>,
}

/// Checks all of them before any is recorded.
pub fn steer(state: &State, changes: &Steering) -> Result<Vec<Request>> {
    let target = changes.target.as_deref();
    let reason = changes.reason.as_deref().map(one_line).filter(|it| !it.is_empty());
    let reason = reason.unwrap_or(NO_REASON.into());
    let mut requests = additions::requests(state, &changes.row, &changes.ask)?;
    for text in &changes.add {
        requests.push(add(text)?);
    }
    for id in &changes.drop {
        requests.push(drop(state, id)?);
    }
    for text in &changes.query {
        requests.push(query(state, text, target)?);
    }
    for url in &changes.url {
        check_url(url)?;
        let readers = match target {
            Some(id) => vec![searched(state, id)?],
            None => state.searched().map(|(sub, _)| sub.id).collect(),
        };
        requests.extend(
            readers.into_iter().map(|subquestion| Request::Page { url: url.clone(), subquestion }),
        );
    }
    for id in &changes.exclude {
        requests.push(Request::Exclude { source: source(state, id)?.0, reason: reason.clone() });
    }
    for id in &changes.overrule {
        requests.extend(overrule(state, id, target, &reason)?);
    }
    Ok(requests)
}

pub fn stop(state: &State, reason: &str) -> Result<Request> {
    let (reason, short) = (one_line(reason), state.short_id());
    if reason.is_empty() {
        return Err(Error::new(
            "the reason is empty",
            "Say in a few words why the run should stop.",
        ));
    }
    // A run that was blocked or ran out of budget is still waiting for someone to decide.
    let is_final =
        |rule: &Rule| state.phase == Phase::Done && !matches!(*rule, Rule::BLOCKED | Rule::BUDGET);
    if let Some(rule) = state.stopped_by().filter(is_final) {
        let cause = format!("run {short} has already stopped, by the rule `{}`", name_of(rule));
        return Err(Error::new(cause, format!("`inquest why {short}` explains it.")));
    }
    Ok(Request::Stop { reason })
}

/// The source with this id, start of an id, or record key.
pub fn find_source<'a>(state: &'a State, id: &str) -> Result<&'a Source> {
    let has_key = |source: &&Source| {
        source.meta.key == id || source.meta.duplicates.iter().any(|it| it.key == id)
    };
    let mut found: Vec<&Source> = state.sources.values().filter(has_key).collect();
    if found.is_empty() && id.len() > 3 {
        found = state.sources.values().filter(|source| source.id.0.starts_with(id)).collect();
    }
    let mut works: Vec<_> =
        found.iter().filter_map(|source| state.sources.get(state.canonical(&source.id))).collect();
    works.sort_by_key(|source| &source.id);
    works.dedup_by_key(|source| &source.id);
    match works.as_slice() {
        [source] => Ok(source),
        [] => Err(Error::new(
            format!("run {} has nothing with the id `{id}`", state.short_id()),
            "`inquest log` shows the ids.",
        )),
        several => {
            let ids: Vec<_> = several.iter().map(|source| source.id.0.as_str()).collect();
            Err(Error::new(
                format!("`{id}` fits several sources: {}", ids.join(", ")),
                "Give one of those ids.",
            ))
        }
    }
}

fn worded(text: &str) -> Result<String> {
    let has_words = words::spans(text).next().is_some();
    has_words
        .then(|| one_line(text))
        .ok_or_else(|| Error::new("the text is empty", "Say what to ask."))
}

fn subquestion(state: &State, id: &str) -> Result<SubId> {
    let ids = Vec::from_iter(state.subquestions().map(|(sub, _)| sub.id.to_string()));
    let found = id.parse().ok().filter(|_| ids.iter().any(|known| known == id));
    found.ok_or_else(|| {
        Error::new(
            format!("there is no subquestion `{id}`"),
            format!("The run has: {}.", ids.join(", ")),
        )
    })
}

/// A subquestion that has searches of its own.
fn searched(state: &State, id: &str) -> Result<SubId> {
    let id = subquestion(state, id)?;
    if state.graph.get(id).is_some_and(|sub| sub.topic.role == Role::Heading) {
        let cause = format!("{id} only holds its parts, and is not searched");
        return Err(Error::new(cause, "Name one of the parts."));
    }
    Ok(id)
}

pub fn add(text: &str) -> Result<Request> {
    Ok(Request::Add { text: worded(text)? })
}

pub fn drop(state: &State, id: &str) -> Result<Request> {
    match subquestion(state, id)? {
        SubId::ROOT => Err(Error::new(
            "q1 is the question itself, and cannot be dropped",
            format!("To end the run, use `inquest stop {} --reason …`.", state.short_id()),
        )),
        subquestion => Ok(Request::Drop { subquestion }),
    }
}

/// With no target, a search goes to the subquestion that shares the most words with it.
pub fn query(state: &State, text: &str, target: Option<&str>) -> Result<Request> {
    let text = worded(text)?;
    let terms = words::content_terms(&text);
    let shared =
        |ask: &str| words::content_terms(ask).iter().filter(|term| terms.contains(term)).count();
    let nearest = state.searched().min_by_key(|(sub, _)| std::cmp::Reverse(shared(&sub.topic.ask)));
    let subquestion = match target {
        Some(id) => searched(state, id)?,
        None => nearest.map_or(SubId::ROOT, |(sub, _)| sub.id),
    };
    Ok(Request::Query { text, subquestion })
}

/// A claim names its source and its subquestion.
fn source(state: &State, id: &str) -> Result<(SourceId, Option<SubId>)> {
    match id.parse().ok().and_then(|id| state.claim(id)) {
        Some(claim) => Ok((claim.source.clone(), Some(claim.subquestion))),
        None => Ok((find_source(state, id)?.id.clone(), None)),
    }
}

/// A source that counts as relevant stops doing so; any other starts to, where it came closest.
fn overrule(state: &State, id: &str, target: Option<&str>, reason: &str) -> Result<Vec<Request>> {
    let (source, of_claim) = source(state, id)?;
    let target = target.map(|id| subquestion(state, id)).transpose()?.or(of_claim);
    let branches = state.searched().filter(|(sub, _)| target.is_none_or(|id| id == sub.id));
    let score = |at: usize| state.judgments[at].verdict.score;
    let judged: Vec<_> = branches
        .filter_map(|(sub, branch)| {
            Some((sub.id, state.accepts(branch, &source), score(*branch.best.get(&source)?)))
        })
        .collect();
    let closest = judged.iter().max_by(|a, b| a.2.total_cmp(&b.2)).ok_or_else(|| {
        Error::new(
            format!("{id} has no judgment to overrule"),
            format!("`inquest show {source}` lists its judgments."),
        )
    })?;
    let accepted: Vec<_> = judged.iter().filter(|it| it.1).collect();
    let (relevant, reversed) =
        if accepted.is_empty() { (true, vec![closest]) } else { (false, accepted) };
    // Asked again before it has been taken up, it keeps its reason.
    let waiting = state.requests.iter().rev().find_map(|it| match &it.request {
        Request::Overrule(it) if it.source == source && it.relevant == relevant => {
            Some(&*it.reason)
        }
        _ => None,
    });
    let reason = waiting.filter(|_| reason == NO_REASON).unwrap_or(reason);
    let request = |it: &(SubId, bool, f64)| {
        Request::Overrule(Overruling {
            subquestion: it.0,
            source: source.clone(),
            relevant,
            reason: reason.into(),
        })
    };
    Ok(reversed.into_iter().map(request).collect())
}

pub fn describe(state: &State, request: &Request) -> String {
    let title = |id| state.sources.get(id).map_or("", |source| source.label());
    match request {
        Request::Add { text } => format!("Adding the subquestion “{text}”."),
        Request::Row { name } => format!("Adding the row “{name}”."),
        Request::Column { text } => format!("Adding the column “{text}”."),
        Request::Drop { subquestion } => format!("Dropping {subquestion}."),
        Request::Query { text, subquestion } => {
            format!("Adding the search `{text}` to {subquestion}.")
        }
        Request::Page { url, subquestion } => format!("Reading {url} for {subquestion}."),
        Request::Exclude { source, .. } => format!("Excluding “{}”.", title(source)),
        Request::Overrule(it) => {
            let verdict = if it.relevant { "relevant" } else { "not relevant" };
            format!("“{}” is now {verdict} to {}.", title(&it.source), it.subquestion)
        }
        Request::Stop { .. } => "Stopping.".into(),
    }
}
