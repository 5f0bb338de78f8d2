//! `inquest show`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::{json, print};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_engine::requests::find_source;
use inquest_ledger::Ledger;
use inquest_report::cells::checked_line;
use inquest_report::{around, describe, describe_claim};
use std::path::Path;

/// Bytes of a source shown on each side of a quote.
const CONTEXT: usize = 400;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest show c5\n  inquest show q2 --run 7c1e")]
pub struct Args {
    /// A claim (c5), subquestion (q2), search (s3), event (e40), model call (m2), note (n1), or a source's id or record key
    id: String,
    /// The run's id, or the start of it [default: the latest]
    #[arg(long)]
    run: Option<String>,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, state) = RunArg { run: args.run }.load(path)?;
    let id = args.id.as_str();
    let text = if let Some(claim) = id.parse().ok().and_then(|id| state.claim(id)) {
        show_claim(&ledger, &state, claim)?
    } else if let Some(sub) = id.parse().ok().and_then(|id| state.graph.get(id)) {
        show_subquestion(&state, sub)
    } else if let Some(search) = id.parse().ok().and_then(|id| state.searches.get(&id)) {
        show_search(&state, search)
    } else if let Some(call) = id.parse().ok().and_then(|id| state.calls.exchanges.get(&id)) {
        let (prompt, reply) = (ledger.text(&call.prompt)?, ledger.text(&call.reply)?);
        format!("{}\n{prompt}\n[reply]\n{reply}\n", line(&state, Event::ModelCall(call.clone())))
    } else if let Some(note) = state.notes.iter().find(|note| id.parse() == Ok(note.id)) {
        line(&state, Event::Note(note.clone()))
    } else if let Some(event) =
        id.parse().map_or(Ok(None), |id| find_event(&ledger, &state.run, id))?
    {
        json(&event)
    } else {
        show_source(&ledger, &state, find_source(&state, id)?)?
    };
    print(&text)?;
    Ok(Exit::Done)
}

fn find_event(ledger: &Ledger, run: &str, id: EventId) -> Result<Option<serde_json::Value>> {
    let mut found = None;
    ledger.scan(run, id.0.saturating_sub(1), |entry| {
        found = found.take().or_else(|| (entry.id == id).then(|| super::log::as_json(&entry)));
        Ok(())
    })?;
    Ok(found)
}

fn line(state: &State, event: Event) -> String {
    describe(state, &event).map_or(String::new(), |line| line.replace('\n', " ") + "\n")
}

/// What a person has made of a grid's cell.
fn check(state: &State, sub: &Subquestion) -> String {
    checked_line(&state.cell(sub)).map_or(String::new(), |line| format!("checked    {line}\n"))
}

fn judgments(state: &State, wanted: impl Fn(&Judgment) -> bool) -> String {
    state
        .judgments
        .iter()
        .filter(|it| wanted(it))
        .map(|it| line(state, Event::Judgment(it.clone())))
        .collect()
}

fn show_claim(ledger: &Ledger, state: &State, claim: &Claim) -> Result<String> {
    let text = ledger.text(&claim.text)?;
    let Span { start, end } = claim.span;
    let (before, after) = around(&text, claim.span, CONTEXT);
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    let asked = state.graph.get(claim.subquestion).map_or("", |sub| &sub.topic.text);
    let checked = String::from_iter(state.graph.get(claim.subquestion).map(|it| check(state, it)));
    Ok(format!(
        "{}{}{checked}\nFor {}: {asked}\n{}\nIn its source, bytes {start} to {end}:\n\n{}{}>>> {} <<<{}{}\n",
        describe_claim(state, claim),
        if state.stands(claim) { "" } else { "This claim has been withdrawn.\n" },
        claim.subquestion,
        judgments(state, |it| it.subquestion == claim.subquestion
            && it.reading.source == claim.source),
        dots(before.start > 0),
        before.of(&text),
        claim.span.of(&text),
        after.of(&text),
        dots(after.end < text.len()),
    ))
}

fn show_subquestion(state: &State, sub: &Subquestion) -> String {
    let mut text = line(state, Event::Subquestion(sub.clone()));
    text += &format!("status     {}\n", name_of(state.standing(sub, &state.policy)));
    text += &check(state, sub);
    if let Some(branch) = state.branches.get(&sub.id) {
        for search in state.searches_of(branch) {
            text += &line(
                state,
                search.outcome.clone().map_or(Event::Query(search.query.clone()), Event::Outcome),
            );
        }
        text += "\n";
        text.extend(state.claims_of(branch).into_iter().map(|claim| describe_claim(state, claim)));
    }
    text
}

fn show_search(state: &State, search: &inquest_core::state::Search) -> String {
    let mut text = line(state, Event::Query(search.query.clone()));
    if let Some(outcome) = &search.outcome {
        text += &line(state, Event::Outcome(outcome.clone()));
        text += &format!("sent       {}\n\n", outcome.sent);
        for (rank, hit) in (1..).zip(&outcome.hits) {
            let title = state.sources.get(&hit.source).map_or("", Source::label);
            let verdict =
                if state.is_relevant(state.canonical(&hit.source)) { "relevant" } else { "" };
            text += &format!("{rank:>3}. {} {verdict:<9}{title}\n", hit.source);
        }
    }
    text
}

fn show_source(ledger: &Ledger, state: &State, source: &Source) -> Result<String> {
    let mut text = format!("{} from {}\n{}", source.id, source.provider, json(&source.meta));
    text.extend(
        state
            .merges
            .values()
            .filter(|tie| tie.to == source.id)
            .map(|tie| line(state, Event::Merge(tie.clone()))),
    );
    text.extend(state.origins.get(&source.id).map(|tie| line(state, Event::Origin(tie.clone()))));
    text += &judgments(state, |judgment| judgment.reading.source == source.id);
    let overrulings = state.branches.values().filter_map(|branch| branch.overruled.get(&source.id));
    text.extend(overrulings.map(|it| line(state, Event::Overruling(it.clone()))));
    text.extend(
        state
            .claims
            .iter()
            .filter(|claim| claim.source == source.id)
            .map(|it| line(state, Event::Claim(it.clone()))),
    );
    Ok(format!("{text}\n{}\n", ledger.text(&source.text)?))
}
