//! `inquest steer`

use super::run::resume_command;
use super::show::find_source;
use super::terminal::{Screen, print};
use super::{Exit, Which, load};
use crate::error::{Error, Result};
use crate::evidence::{one_line, words};
use crate::record::{Overruling, Request, Role, SourceId, SubId};
use crate::state::State;
use std::path::Path;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest steer --add \"What does it cost?\" --drop q3\n  inquest steer --overrule c5 --reason \"a different population\""
)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    changes: Changes,
    /// The subquestion that --query, --url or --overrule is for
    #[arg(long = "for", value_name = "ID")]
    target: Option<String>,
    /// Why, for --exclude and --overrule
    #[arg(long, value_name = "TEXT", default_value = "no reason given")]
    reason: String,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Changes {
    /// Add a subquestion
    #[arg(long, value_name = "TEXT")]
    add: Vec<String>,
    /// Drop a subquestion, with its parts
    #[arg(long, value_name = "ID")]
    drop: Vec<String>,
    /// Add a search
    #[arg(long, value_name = "TEXT")]
    query: Vec<String>,
    /// Read a page
    #[arg(long, value_name = "URL")]
    url: Vec<String>,
    /// Leave a source out; takes its id or record key, or one of its claims
    #[arg(long, value_name = "ID")]
    exclude: Vec<String>,
    /// Reverse the judgment of a source; takes the same ids
    #[arg(long, value_name = "ID")]
    overrule: Vec<String>,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, id) = args.which.open(path)?;
    let state = load(&ledger, &id)?;
    let requests = requests(&state, &args)?;
    let told: String = requests.iter().map(|request| describe(&state, request) + "\n").collect();
    let next = match crate::engine::submit(ledger, &id, requests, Screen::new())? {
        Some(_) => {
            format!("To go on, and get a new report: {}", resume_command(&state.short_id(), path))
        }
        None => "The run will take this up at its next step.".into(),
    };
    print(&format!("{told}{next}\n"))?;
    Ok(Exit::Done)
}

/// Checks all of them before any is recorded.
fn requests(state: &State, args: &Args) -> Result<Vec<Request>> {
    let (changes, target, reason) = (&args.changes, args.target.as_deref(), one_line(&args.reason));
    let mut requests = Vec::new();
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
        crate::engine::check_url(url)?;
        let only = target.map(|id| subquestion(state, id)).transpose()?;
        let readers = state
            .searched()
            .map(|(sub, _)| sub.id)
            .filter(|id| only.is_none_or(|only| only == *id));
        requests.extend(readers.map(|subquestion| Request::Page { url: url.clone(), subquestion }));
    }
    for id in &changes.exclude {
        requests.push(Request::Exclude { source: source(state, id)?.0, reason: reason.clone() });
    }
    for id in &changes.overrule {
        requests.extend(overrule(state, id, target, &reason)?);
    }
    Ok(requests)
}

fn worded(text: &str) -> Result<String> {
    let has_words = words::spans(text).next().is_some();
    has_words
        .then(|| one_line(text))
        .ok_or_else(|| Error::new("the text is empty", "Say what to ask."))
}

fn subquestion(state: &State, id: &str) -> Result<SubId> {
    let known = state.subquestions().map(|(sub, _)| sub.id);
    let ids: Vec<_> = known.map(|id| id.to_string()).collect();
    let found = id.parse().ok().filter(|_| ids.iter().any(|known| known == id));
    found.ok_or_else(|| {
        Error::new(
            format!("there is no subquestion `{id}`"),
            format!("The run has: {}.", ids.join(", ")),
        )
    })
}

pub fn add(text: &str) -> Result<Request> {
    Ok(Request::Add { text: worded(text)? })
}

pub fn drop(state: &State, id: &str) -> Result<Request> {
    match subquestion(state, id)? {
        SubId::ROOT => Err(Error::new(
            "q1 is the question itself, and cannot be dropped",
            "To end the run, use `inquest stop`.",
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
        Some(id) => subquestion(state, id)?,
        None => nearest.map_or(SubId::ROOT, |(sub, _)| sub.id),
    };
    if state.graph.get(subquestion).is_some_and(|sub| sub.topic.role == Role::Heading) {
        return Err(Error::new(
            format!("{subquestion} only holds its parts, and is not searched"),
            "Name one of the parts.",
        ));
    }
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

fn describe(state: &State, request: &Request) -> String {
    let title = |id| state.sources.get(id).map_or("", |source| source.label());
    match request {
        Request::Add { text } => format!("Adding the subquestion “{text}”."),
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
