//! Queues each search for its providers, and again when one fails.

pub mod learnt;
pub mod privacy;
mod repeats;
mod routes;

use super::{freshness, reports};
use crate::context::Context;
use inquest_analysis::studies::trials;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_search::services::REPORTS;
use inquest_search::{corpus, pages};
use repeats::repeated;
use routes::{Route, fallback_route, first_route, routes};

pub fn propose(cx: &mut Context, subquestion: SubId, proposal: &Proposal) -> Result<()> {
    let mut routes = routes(cx.state(), subquestion, proposal);
    if routes.iter().any(|it| it.0 == REPORTS) && reports::suffice(cx, subquestion) {
        routes.retain(|it| it.0 == REPORTS);
    }
    routes.into_iter().try_for_each(|route| queue(cx, subquestion, proposal, route, None))
}

/// Queues a further try of a search with the provider that had it.
pub fn propose_to(
    cx: &mut Context,
    sub: SubId,
    proposal: &Proposal,
    provider: String,
) -> Result<()> {
    queue(cx, sub, proposal, (provider, proposal.kind), None)
}

/// Has a subquestion read a page that a person named.
pub fn propose_page(cx: &mut Context, subquestion: SubId, url: &str) -> Result<()> {
    let proposal = Proposal::new(Purpose::Person, url, "this page was named", 1);
    queue(cx, subquestion, &proposal, (pages::NAMED.into(), Kind::Own), None)
}

/// A registry gets one search of its own for a question about an intervention, and no other.
/// One that the user named gets it for any question.
pub fn propose_trials(cx: &mut Context, subquestion: SubId) -> Result<()> {
    let state = cx.state();
    let topic = state.graph.get(subquestion).map(|it| &it.topic);
    let Some(topic) = topic.filter(|it| matches!(it.role, Role::Question | Role::Part)) else {
        return Ok(());
    };
    let is_wanted = |it: &&ProviderInfo| {
        let is_named =
            state.start.inputs.sources.contains(&it.name) || state.setup.providers.len() == 1;
        it.is_registry() && (is_named || trials::is_about_intervention(topic))
    };
    let Some(route) = state.setup.providers.iter().find(is_wanted).map(first_route) else {
        return Ok(());
    };
    let learnt = learnt::Learnt::of(state);
    let as_typed = |text: &str| learnt.as_typed(&Proposal::new(Purpose::Opening, text, "", 0)).text;
    let proposal = trials::search(topic, as_typed);
    queue(cx, subquestion, &proposal, route, None)
}

/// Queues each failed search again, so that a failure never passes for a search made,
/// and gives it to another provider too if none has answered it.
pub fn retry_failed(cx: &mut Context, blocker: &Blocker) -> Result<()> {
    for &failed in &blocker.failed {
        let Some(Query { subquestion, provider, proposal, .. }) = cx.state().query(failed).cloned()
        else {
            continue;
        };
        queue(cx, subquestion, &proposal, (provider, proposal.kind), Some(failed))?;
        if let Some(route) = fallback_route(cx.state(), subquestion, &proposal) {
            queue(cx, subquestion, &proposal, route, Some(failed))?;
        }
    }
    Ok(())
}

/// The policy may have changed since a search was planned. Holds back the waiting ones that
/// it now forbids, and queues the held ones that it now allows.
pub fn recheck_held(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let waiting = state.searches.values().filter(|it| it.outcome.is_none()).map(|it| &it.query);
    let doubtful = waiting.filter(|it| {
        !(it.public || it.held || it.repeats.is_some())
            && privacy::is_restricted(state, &it.provider)
    });
    for Query { id, subquestion, provider, proposal, .. } in Vec::from_iter(doubtful.cloned()) {
        if !privacy::is_public_search(cx, subquestion, &proposal)? {
            queue(cx, subquestion, &proposal, (provider, proposal.kind), Some(id))?;
        }
    }
    let state = cx.state();
    let allowed = state.held_back().filter(|it| !privacy::is_restricted(state, &it.provider));
    for Query { subquestion, provider, proposal, .. } in Vec::from_iter(allowed.cloned()) {
        queue(cx, subquestion, &proposal, (provider, proposal.kind), None)?;
    }
    Ok(())
}

/// Every search passes through here, so this is where private ones are held back.
fn queue(
    cx: &mut Context,
    subquestion: SubId,
    proposal: &Proposal,
    (provider, kind): Route,
    retries: Option<QueryId>,
) -> Result<()> {
    let id = QueryId(cx.state().searches.len() + 1);
    // A question about change needs a folder's old files as much as its new ones.
    let is_trend = |sub: &Subquestion| sub.topic.form == Form::Trend;
    let takes_date = matches!(kind, Kind::Web | Kind::News | Kind::Filings)
        || provider == corpus::NAME && !cx.state().graph.get(subquestion).is_some_and(is_trend);
    let current = takes_date && freshness::wants_current(cx.state(), subquestion, proposal);
    let question =
        by_meaning(cx.state(), subquestion, proposal).filter(|_| provider == corpus::NAME);
    let mut proposal = Proposal { kind, current, question, ..proposal.clone() };
    if privacy::is_restricted(cx.state(), &provider) {
        proposal = learnt::Learnt::of(cx.state()).as_typed(&proposal);
    }
    // These come last, so that they hold only words that the provider may be sent.
    proposal.concepts = concepts(cx.state(), subquestion, &proposal, &provider);
    let public = provider != pages::NAMED && privacy::is_public_search(cx, subquestion, &proposal)?;
    let held = !public && privacy::is_restricted(cx.state(), &provider);
    let instead = held.then(|| privacy::public_expansion(cx.state(), subquestion, &proposal));
    let route = (provider.clone(), kind);
    let mut query =
        Query { id, subquestion, provider, proposal, repeats: None, retries, public, held };
    query.repeats = repeated(&cx.journal.state, &mut cx.cache.query_terms, &query)
        .filter(|_| retries.is_none());
    cx.journal.record(Event::Query(query))?;
    instead.flatten().map_or(Ok(()), |it| queue(cx, subquestion, &it, route, None))
}

/// The local index weighs a search's words itself, and a page has none.
fn concepts(state: &State, sub: SubId, proposal: &Proposal, provider: &str) -> Vec<Concept> {
    let sub = state.graph.get(sub).filter(|_| ![corpus::NAME, pages::NAMED].contains(&provider));
    let syntax = inquest_search::syntax(provider);
    let wordings = sub.map(|it| inquest_analysis::wordings(&it.topic, proposal, syntax));
    let wording = wordings.into_iter().flatten().take(proposal.relaxed + 1).last();
    wording.map(|it| it.concepts).unwrap_or_default()
}

/// What a search may also seek by meaning. That costs time, so only a question's first does.
fn by_meaning(state: &State, subquestion: SubId, proposal: &Proposal) -> Option<String> {
    if proposal.purpose == Purpose::Deeper {
        return proposal.question.clone();
    }
    let topic = &state.graph.get(subquestion)?.topic;
    let is_asked = matches!(topic.role, Role::Question | Role::Part) && topic.market.is_none();
    let is_by_words = topic.is_calculated() || topic.cell.is_some() || state.draft().is_some();
    (is_asked && !is_by_words && proposal.purpose == Purpose::Opening).then(|| topic.ask.clone())
}
