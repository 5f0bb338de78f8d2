//! Decides which providers get each search, and who takes over from one that fails.

pub mod learnt;
pub mod privacy;

use super::{freshness, reports};
use crate::context::Context;
use crate::context::cache::QueryTerms;
use inquest_analysis::studies::trials;
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use inquest_search::services::REPORTS;
use inquest_search::{Terms, corpus, pages};
use std::collections::BTreeSet;

type Route = (String, Kind);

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

/// The providers that take searches. Those set aside come in only when no other is left.
fn usable(state: &State) -> Vec<&ProviderInfo> {
    let all =
        || state.setup.providers.iter().filter(|it| it.name != pages::NAMED && !it.is_registry());
    let working: Vec<_> =
        all().filter(|provider| !state.is_given_up(&provider.name, &state.policy)).collect();
    if working.is_empty() { all().collect() } else { working }
}

fn first_route(provider: &ProviderInfo) -> Route {
    (provider.name.clone(), provider.kinds.first().copied().unwrap_or_default())
}

fn routes(state: &State, subquestion: SubId, proposal: &Proposal) -> Vec<Route> {
    let providers = usable(state);
    if let Some(follow) = &proposal.follow {
        let able = providers
            .into_iter()
            .filter(|it| it.follows && (it.name == follow.provider || follow.doi.is_some()));
        return able
            .min_by_key(|it| it.name != follow.provider)
            .map(first_route)
            .into_iter()
            .collect();
    }
    // A further page belongs to the search that it continues.
    if proposal.page > 0 && proposal.purpose == Purpose::Deeper {
        let searches = state
            .branches
            .get(&subquestion)
            .into_iter()
            .flat_map(|branch| state.searches_of(branch));
        let continued = searches.filter(|search| {
            let earlier = &search.query.proposal;
            let is_full =
                search.outcome.as_ref().is_some_and(|outcome| outcome.hits.len() >= earlier.limit);
            is_full
                && (&earlier.text, earlier.kind, earlier.page + 1)
                    == (&proposal.text, proposal.kind, proposal.page)
                && (earlier.relaxed, &earlier.follow) == (proposal.relaxed, &proposal.follow)
        });
        return continued.map(|search| (search.query.provider.clone(), proposal.kind)).collect();
    }
    let mut routes = usual_routes(state, subquestion, proposal, &providers);
    if proposal.publication_type.is_some() {
        // These all know a synthesis, and are asked for trials by words if they must be.
        routes.retain(|it| inquest_search::filters_by(&it.0, PublicationType::Synthesis));
        return routes;
    }
    if freshness::wants_news(state, subquestion, proposal) {
        let news = providers.iter().filter(|provider| provider.kinds.contains(&Kind::News));
        let news = news.map(|provider| (provider.name.clone(), Kind::News));
        routes.extend(Vec::from_iter(news.filter(|route| !routes.contains(route))));
    }
    routes
}

fn usual_routes(
    state: &State,
    subquestion: SubId,
    proposal: &Proposal,
    providers: &[&ProviderInfo],
) -> Vec<Route> {
    let own = own_routes(state, subquestion, providers);
    if !own.is_empty() {
        return own;
    }
    let wanted = wanted_kinds(state, subquestion);
    let asked_for = &state.start.inputs.sources;
    let fitting = |provider: &&ProviderInfo| {
        let fits = |kind: &&Kind| wanted.contains(kind) || asked_for.contains(&name_of(kind));
        let mut routes: Vec<Route> =
            provider.kinds.iter().filter(fits).map(|kind| (provider.name.clone(), *kind)).collect();
        // Whatever the policy thinks fitting, a source that the user named sees the question.
        let is_named = asked_for.contains(&provider.name)
            && matches!(proposal.purpose, Purpose::Opening | Purpose::Person);
        // A company's reports are searched for everything, as files are.
        let is_at_hand = first_route(provider).1 == Kind::Own || provider.name == REPORTS;
        if routes.is_empty() && (is_named || is_at_hand) {
            routes.push(first_route(provider));
        }
        routes
    };
    let routes: Vec<Route> = providers.iter().flat_map(fitting).collect();
    if routes.is_empty() { providers.iter().copied().map(first_route).collect() } else { routes }
}

/// The routes that a subquestion's specialist keeps to, of those that the run has.
fn own_routes(state: &State, subquestion: SubId, providers: &[&ProviderInfo]) -> Vec<Route> {
    let specialist = state.graph.get(subquestion).and_then(|sub| state.specialist(&sub.topic));
    let Some(names) = specialist.map(|it| &it.sources) else { return Vec::new() };
    let routes = |provider: &&ProviderInfo| {
        let kinds = provider.kinds.iter().filter(|kind| names.contains(&name_of(kind)));
        let mut routes: Vec<Route> = kinds.map(|kind| (provider.name.clone(), *kind)).collect();
        if routes.is_empty() && names.contains(&provider.name) {
            routes.push(first_route(provider));
        }
        routes
    };
    providers.iter().flat_map(routes).collect()
}

fn wanted_kinds(state: &State, subquestion: SubId) -> Vec<Kind> {
    let route = &state.policy.route;
    let Some(Subquestion { topic, .. }) = state.graph.get(subquestion) else { return Vec::new() };
    let usual = match topic.form {
        Form::Statement => &route.statement,
        Form::Fact => &route.fact,
        Form::Trend => &route.trend,
        Form::Open => &route.open,
    };
    let recent = regex!(
        r"(?i)\b(latest|recent(ly)?|news|today|(this|last) (week|month|quarter|year)|launch\w*|announc\w+)\b"
    );
    let is_recent = recent.is_match(&topic.ask)
        || state.start.today.get(..4).is_some_and(|year| topic.ask.contains(year));
    usual.iter().chain(route.recent.iter().filter(|_| is_recent)).copied().collect()
}

/// A working provider that has not had this search, if no provider has answered it.
fn fallback_route(state: &State, subquestion: SubId, proposal: &Proposal) -> Option<Route> {
    let searches = state.searches_of(state.branches.get(&subquestion)?);
    let is_same = |it: &Proposal| it.text == proposal.text && it.kind != Kind::Registry;
    let same: Vec<_> = searches.filter(|search| is_same(&search.query.proposal)).collect();
    let is_page = same.iter().any(|search| search.query.provider == pages::NAMED);
    let has_own_provider =
        is_page || proposal.kind == Kind::Registry || proposal.publication_type.is_some();
    if has_own_provider || proposal.follow.is_some() || same.iter().any(|search| search.succeeded())
    {
        return None;
    }
    let fresh = usable(state)
        .into_iter()
        .filter(|it| same.iter().all(|search| search.query.provider != it.name));
    fresh.min_by_key(|it| !it.kinds.contains(&proposal.kind)).map(first_route)
}

/// The earlier search of this subquestion that a query is too close to, if any. Another
/// subquestion may ask the same, since its delegate reads the results for its own ends.
fn repeated(state: &State, known: &mut QueryTerms, query: &Query) -> Option<QueryId> {
    let proposal = &query.proposal;
    if proposal.purpose.screens() {
        return None;
    }
    let terms = |proposal: &Proposal| {
        // A service is sent only the concepts, so two wordings may come to one search.
        let text = match proposal.kind {
            Kind::Own => proposal.text.clone(),
            _ => Terms::new(proposal, usize::MAX).boolean(" ", "").replace(" OR ", " "),
        };
        Vec::from_iter(words::content_terms(&text).into_iter().collect::<BTreeSet<_>>())
    };
    let own = terms(proposal);
    let is_close = |earlier: &&Query| {
        let other = known.entry(earlier.id).or_insert_with(|| terms(&earlier.proposal));
        let distance = strsim::generic_levenshtein(&own, &*other) as f64
            / own.len().max(other.len()).max(1) as f64;
        // A long question's opposing search differs little from it, and must still be made.
        let is_comparable =
            proposal.purpose != Purpose::Opposing || earlier.proposal.purpose == Purpose::Opposing;
        match query.provider.as_str() {
            pages::NAMED => earlier.proposal.text == proposal.text,
            _ => is_comparable && 1.0 - distance >= state.policy.search.repeat_similarity,
        }
    };
    let is_same_scope = |it: &Query| {
        (&it.provider, it.proposal.kind, it.proposal.page, &it.proposal.follow)
            == (&query.provider, proposal.kind, proposal.page, &proposal.follow)
            && it.proposal.relaxed == proposal.relaxed
            // A long question's search for trials differs little from it.
            && proposal.publication_type.is_none_or(|own| it.proposal.publication_type == Some(own))
    };
    let earlier =
        state.searches_of(state.branches.get(&query.subquestion)?).map(|search| &search.query);
    earlier
        .filter(|it| it.repeats.is_none() && it.held == query.held && is_same_scope(it))
        .find(is_close)
        .map(|it| it.id)
}
