//! Decides which providers get a search, and who takes over from one that fails.

use crate::steps::freshness;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_search::pages;
use inquest_search::services::REPORTS;

pub type Route = (String, Kind);

/// The providers that take searches. Those set aside come in only when no other is left.
fn usable(state: &State) -> Vec<&ProviderInfo> {
    let all =
        || state.setup.providers.iter().filter(|it| it.name != pages::NAMED && !it.is_registry());
    let working: Vec<_> =
        all().filter(|provider| !state.is_given_up(&provider.name, &state.policy)).collect();
    if working.is_empty() { all().collect() } else { working }
}

pub fn first_route(provider: &ProviderInfo) -> Route {
    (provider.name.clone(), provider.kinds.first().copied().unwrap_or_default())
}

pub fn routes(state: &State, subquestion: SubId, proposal: &Proposal) -> Vec<Route> {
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
pub fn fallback_route(state: &State, subquestion: SubId, proposal: &Proposal) -> Option<Route> {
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
