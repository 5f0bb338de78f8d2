//! Tries a search again in looser words, in the same round, when a service returned little.

use super::command::{commanded, reserved_searches};
use super::routing;
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Search, State};

/// This many results are not little, however many were asked for.
const ENOUGH: usize = 5;

/// Adds the next try of each such search to its subquestion's command, and says if there is any.
pub fn relax(cx: &mut Context) -> Result<bool> {
    let state = cx.state();
    if cx.must_halt() || state.paused {
        return Ok(false);
    }
    let mut wanted = Vec::from_iter(reserved_searches(state).filter_map(|it| next_try(state, it)));
    wanted.sort_by_key(|it| (it.proposal.purpose != Purpose::Opening, it.id));
    wanted.truncate(allowance(state));
    let first = QueryId(state.searches.len() + 1);
    for Query { subquestion, provider, proposal, .. } in wanted {
        routing::propose_to(cx, subquestion, &proposal, provider)?;
    }
    let state = cx.state();
    let extended = commanded(state).filter_map(|(sub, branch)| {
        let added = Vec::from_iter(state.queued(branch).map(|it| it.id).filter(|id| *id >= first));
        let (_, mut command) = branch.command.clone().filter(|_| !added.is_empty())?;
        command.queries.extend(added);
        Some((sub.id, command))
    });
    let extended = Vec::from_iter(extended);
    let has_more = !extended.is_empty();
    for (id, command) in extended {
        cx.send(Party::Coordinator, Party::Delegate(id), Body::Command(command))?;
    }
    Ok(has_more)
}

/// A first search can return enough, and none of it bear on the question. So while a statement
/// has no answer, its loosest wording is queued for the next round.
pub fn widen(cx: &mut Context, id: SubId) -> Result<()> {
    let state = cx.state();
    let Some((sub, branch)) = state.graph.get(id).zip(state.branches.get(&id)) else {
        return Ok(());
    };
    if sub.topic.form != Form::Statement || !state.seeks_answers() || state.answer(id).is_some() {
        return Ok(());
    }
    let loosest = |Search { query, .. }: &Search| {
        let Query { provider, proposal, .. } = query;
        let wordings = inquest_analysis::wordings(&sub.topic, proposal, Syntax::Boolean);
        let (relaxed, wording) = wordings.into_iter().enumerate().next_back()?;
        let is_made = state.searches_of(branch).map(|it| &it.query).any(|it| {
            (&it.provider, &it.proposal.text, it.proposal.relaxed)
                == (provider, &proposal.text, relaxed)
        });
        let why = format!("{} gave no answer, so it is tried {}", query.id, wording.change);
        (!is_made).then(|| (provider.clone(), Proposal { relaxed, why, ..proposal.clone() }))
    };
    let first = state.searches_of(branch).filter(|it| {
        let Query { provider, proposal, .. } = &it.query;
        (proposal.purpose, proposal.relaxed) == (Purpose::Opening, 0)
            && proposal.any_of.is_empty()
            && inquest_search::syntax(provider) == Syntax::Boolean
            && it.succeeded()
    });
    for (provider, proposal) in Vec::from_iter(first.filter_map(loosest)) {
        routing::propose_to(cx, id, &proposal, provider)?;
    }
    Ok(())
}

/// Each try is a search of the budget. Half of that is kept for the rounds to come.
fn allowance(state: &State) -> usize {
    let budget = state.policy.budget.queries;
    let tries = state.searches.values().filter(|it| it.query.proposal.relaxed > 0).count();
    let left = budget.saturating_sub(state.usage.queries + reserved_searches(state).count());
    left.min((budget / 2).saturating_sub(tries))
}

/// The search with its proposal made looser, if that is called for.
fn next_try(state: &State, search: &Search) -> Option<Query> {
    let Search { query, outcome } = search;
    let Query { proposal, .. } = query;
    let found = outcome.as_ref().filter(|it| it.failure.is_none())?.hits.len();
    let syntax = inquest_search::syntax(&query.provider);
    // The services with no operators are also the slow ones.
    let is_little =
        found < if syntax == Syntax::Boolean { proposal.limit.div_ceil(2).min(ENOUGH) } else { 1 };
    let is_later_try = |it: &Search| {
        let other = &it.query.proposal;
        (&it.query.provider, &other.text) == (&query.provider, &proposal.text)
            && other.relaxed > proposal.relaxed
    };
    // Other words, made as loose, would only repeat the first search.
    let is_spent = proposal.purpose == Purpose::Rephrase && proposal.relaxed > 0;
    if !is_little || is_spent || proposal.page > 0 || proposal.concepts.is_empty() {
        return None;
    }
    if state.searches_of(state.branches.get(&query.subquestion)?).any(is_later_try) {
        return None;
    }
    let (topic, relaxed) = (&state.graph.get(query.subquestion)?.topic, proposal.relaxed + 1);
    let wording = inquest_analysis::wordings(topic, proposal, syntax).into_iter().nth(relaxed)?;
    // Only a filter that is lifted makes the same concepts worth another search.
    let had_filter = |kind| inquest_search::filters_by(&query.provider, kind);
    if wording.concepts == proposal.concepts && !proposal.type_filter().is_some_and(had_filter) {
        return None;
    }
    let why = format!("{} found {found}, so it is tried {}", query.id, wording.change);
    Some(Query { proposal: Proposal { relaxed, why, ..proposal.clone() }, ..query.clone() })
}
