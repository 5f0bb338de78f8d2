//! Turns a round's gaps and leads into follow-up searches and new subquestions.

use super::{effect, queries};
use crate::Reflection;
use crate::read::cues::PLAIN_CUE;
use inquest_core::record::*;
use inquest_core::state::{Branch, Search, State};
use inquest_document::words;
use std::collections::HashSet;

/// Leads come from this many of a round's best passages.
const LEADING_PASSAGES: usize = 3;
/// How many further pages a fact is sought on inside a long document.
const MAX_PAGES_INSIDE: usize = 2;
const MAX_EXPANSIONS: usize = 2;
const EXPANSION_SOURCES: usize = 8;

pub fn reflect(state: &State, sub: &Subquestion, branch: &Branch) -> Reflection {
    let settings = &state.policy.search;
    let topic = &sub.topic;
    let made = |purpose| {
        state.searches_of(branch).filter(|it| it.query.proposal.purpose == purpose).count()
    };
    let claims = state.claims_of(branch);
    let origins = state.tally(claims.iter().copied()).origins;
    let has_sides = state.graph.parts(sub.id).iter().any(|part| part.topic.role == Role::Side);
    let mut next = Reflection::default();
    // Its first search brought every filing that could have the figure.
    if topic.is_calculated() {
        return next;
    }
    // A sure list or reason needs no further searches.
    let is_sure = |it: &Answer| it.confidence >= state.policy.stop.answered.confidence;
    if topic.form != Form::Fact
        && topic.has_one_answer()
        && state.answer(sub.id).is_some_and(is_sure)
    {
        return next;
    }

    // Studies are weighed and not counted, so only the strongest are worth more searches.
    let is_weighed = effect::has_studies(state, sub);
    if is_weighed && state.setup.works() == Some(1) {
        return next;
    }
    let is_new =
        |new: &Proposal| state.searches_of(branch).all(|it| it.query.proposal.why != new.why);
    let strongest = effect::strongest(topic, settings).into_iter().filter(|_| is_weighed);
    let reworded = effect::in_other_words(topic, &state.policy);
    next.searches.extend(strongest.chain(reworded).filter(is_new));

    let is_hop = topic.form == Form::Fact && take_hop(state, sub, &mut next);
    let is_settled = topic.form == Form::Fact && is_settled(state, sub);
    if topic.form == Form::Fact && !has_sides && !is_hop && !is_settled {
        follow_leads(state, sub, &mut next);
    }
    // The step that holds the answer is the one to check.
    let is_last_step = !is_hop && (topic.form != Form::Fact || !has_sides);
    if settings.opposing && made(Purpose::Opposing) == 0 && !is_settled && is_last_step {
        next.searches.push(queries::opposing(topic, settings));
    }
    if settings.deeper && topic.form != Form::Fact && !is_weighed {
        next.searches
            .extend(state.searches_of(branch).filter_map(|search| deeper(state, branch, search)));
    }
    if settings.deeper && topic.form == Form::Fact && origins == 0 && !is_settled {
        next.searches
            .extend(state.searches_of(branch).filter_map(|search| further_in(state, search)));
    }
    // A perspective would only repeat the searches of the question that it looks at.
    let is_own_topic = topic.role != Role::Perspective;
    if settings.expansion
        && !is_weighed
        && is_own_topic
        && topic.form != Form::Fact
        && made(Purpose::Expansion) < MAX_EXPANSIONS
    {
        let title =
            |source| state.sources.get(source).map_or("", |source| source.meta.title.as_str());
        let mut sources = HashSet::new();
        let best = claims
            .iter()
            .filter(|claim| sources.insert(state.origin(&claim.source)))
            .take(EXPANSION_SOURCES);
        let accepted: Vec<_> = best.map(|claim| (*claim, title(&claim.source))).collect();
        let rejected: Vec<_> =
            branch.best.keys().filter(|source| !state.accepts(branch, source)).map(title).collect();
        next.searches.extend(queries::expansion(topic, &accepted, &rejected, settings));
    }
    if is_own_topic && topic.form != Form::Fact && made(Purpose::Citations) == 0 {
        let mut sources = HashSet::new();
        let best =
            claims.iter().filter(|claim| claim.stance.is_direct() && sources.insert(&claim.source));
        let follows =
            |source: &&Source| {
                state.setup.providers.iter().any(|it| {
                    it.follows && (it.name == source.provider || source.meta.doi.is_some())
                })
            };
        // Only a public record's citations may be asked of an outside service.
        let is_private = |source: &&Source| !state.is_public(&source.id);
        let papers = best
            .filter_map(|claim| state.records(&claim.source).filter(follows).min_by_key(is_private))
            .take(settings.citations);
        next.searches.extend(papers.flat_map(|paper| queries::citations(topic, paper, settings)));
    }
    // A gap that a further hop or its sides will fill needs no other words.
    let is_handed_on = has_sides
        || !next.subquestions.is_empty()
        || state.graph.parts(sub.id).iter().any(|part| part.topic.role == Role::Lead);
    if origins < State::origins_needed(sub, &state.policy)
        && is_own_topic
        && !is_handed_on
        && !is_settled
        && made(Purpose::Rephrase) == 0
    {
        next.searches.extend(queries::rephrase(topic, settings));
    }
    next
}

/// Whether more searching could add nothing to a fact.
fn is_settled(state: &State, sub: &Subquestion) -> bool {
    let is_sure = |it: &Answer| it.confidence >= state.policy.stop.answered.confidence;
    // A side of a choice has no answer of its own.
    let is_choice = sub.topic.question.as_ref().is_some_and(|it| it.operation == Operation::Choose);
    let own = if is_choice && sub.topic.role == Role::Side { sub.part_of } else { Some(sub.id) };
    !state.policy.figures.check && own.and_then(|id| state.answer(id)).is_some_and(is_sure)
}

/// Asks the rest of the question of the name that its first step was answered with.
fn take_hop(state: &State, sub: &Subquestion, next: &mut Reflection) -> bool {
    let settings = &state.policy.search;
    let hops = state.attempt(sub.id).into_iter().flat_map(|it| &it.hops);
    let hops = Vec::from_iter(hops.filter(|it| it.hop <= settings.hops && settings.leads > 0));
    let parts = state.graph.parts(sub.id);
    let taken = Vec::from_iter(parts.iter().filter_map(|part| part.topic.raised_by.as_ref()));
    // A private lead reaches no outside service, so it does not stand for the same public one.
    let is_same = |a: &Lead, b: &Lead| {
        a.name == b.name && state.is_public(&a.source) == state.is_public(&b.source)
    };
    for &lead in hops.iter().filter(|lead| taken.iter().all(|it| !is_same(it, lead))) {
        let topic = Topic::new(&lead.ask, Role::Lead, Form::Fact);
        next.subquestions.push(Topic { raised_by: Some(lead.clone()), ..topic });
    }
    !hops.is_empty()
}

fn follow_leads(state: &State, sub: &Subquestion, next: &mut Reflection) {
    let settings = &state.policy.search;
    let fresh = state.judgments[state.judged_before..]
        .iter()
        .filter(|judgment| judgment.subquestion == sub.id);
    let mut best: Vec<&Verdict> = fresh.map(|judgment| &judgment.verdict).collect();
    best.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut leads: Vec<&Lead> =
        best.iter().take(LEADING_PASSAGES).flat_map(|verdict| &verdict.leads).collect();
    let promise = |lead: &Lead| lead.trust * (0.3 + lead.cue);
    leads.sort_by(|a, b| promise(b).total_cmp(&promise(a)));

    let followed = state.searches.values().filter_map(|search| search.query.proposal.lead.as_ref());
    // A private lead reaches no outside service, so it must not displace the same public one.
    let key = |lead: &Lead| (words::terms(&lead.name), state.is_public(&lead.source));
    let mut names: HashSet<_> = followed.map(key).collect();
    let is_first_look = state.round <= 1 || sub.topic.role != Role::Lead && names.is_empty();
    // After a first look, or past the second hop, only a plain lead is worth a search.
    leads.retain(|lead| {
        let is_worth_it = lead.hop == 2 && is_first_look || lead.cue >= PLAIN_CUE;
        lead.hop <= settings.hops && is_worth_it && names.insert(key(lead))
    });
    let share = if sub.topic.role == Role::Side || !is_first_look { 2 } else { 1 };
    let leads = leads.into_iter().take(settings.leads.div_ceil(share));
    next.searches.extend(leads.map(|lead| queries::lead(lead, settings)));
}

/// The next page of a search whose second half still gave direct evidence.
fn deeper(state: &State, branch: &Branch, search: &Search) -> Option<Proposal> {
    let outcome = search.outcome.as_ref().filter(|outcome| outcome.round == state.round)?;
    let proposal = &search.query.proposal;
    let tail =
        outcome.hits.get(proposal.limit / 2..).filter(|_| outcome.hits.len() == proposal.limit)?;
    let claims = state.claims_of(branch);
    let gave_evidence = |hit: &&Hit| {
        let source = state.canonical(&hit.source);
        claims.iter().any(|claim| {
            claim.query == outcome.query && claim.source == *source && claim.stance.is_direct()
        })
    };
    let useful = tail.iter().filter(gave_evidence).count();
    let why =
        format!("{useful} of the last {} results of {} gave evidence", tail.len(), outcome.query);
    (useful * 3 >= tail.len()).then(|| Proposal {
        purpose: Purpose::Deeper,
        why,
        page: proposal.page + 1,
        ..proposal.clone()
    })
}

/// The next page of a first search that a few long documents filled. Their titles give every
/// passage the question's words, so the one with the answer need not rank high.
fn further_in(state: &State, search: &Search) -> Option<Proposal> {
    let outcome = search.outcome.as_ref().filter(|outcome| outcome.round == state.round)?;
    let proposal = &search.query.proposal;
    let sources: HashSet<_> = outcome.hits.iter().map(|hit| &hit.source).collect();
    let is_filled = outcome.hits.len() == proposal.limit && sources.len() * 3 <= proposal.limit;
    let is_first = matches!(proposal.purpose, Purpose::Opening | Purpose::Deeper);
    let why = format!("long documents filled {}, and no passage answered", outcome.query);
    (is_filled && is_first && proposal.page < MAX_PAGES_INSIDE).then(|| Proposal {
        purpose: Purpose::Deeper,
        why,
        page: proposal.page + 1,
        ..proposal.clone()
    })
}
