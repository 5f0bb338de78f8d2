//! The words that understanding a question took from private text: corrected spellings, long
//! forms, and earlier answers that a follow-up refers to.

use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use std::collections::{BTreeMap, BTreeSet};

pub type Terms = BTreeSet<String>;

fn rewordings(state: &State) -> impl Iterator<Item = &Rewording> {
    let questions = state.subquestions().filter_map(|(sub, _)| sub.topic.question.as_ref());
    questions.flat_map(|it| &it.rewordings)
}

/// The terms of the question, and of all steering.
fn typed(state: &State) -> Terms {
    let added = state.applied.iter().filter_map(|it| match &it.request {
        Request::Add { text }
        | Request::Query { text, .. }
        | Request::Row { name: text }
        | Request::Column { text } => Some(text),
        _ => None,
    });
    added.chain([&state.start.question]).flat_map(|text| words::terms(text)).collect()
}

/// The terms that a follow-up to this run could only have from private text.
pub fn private_answers(state: &State) -> Terms {
    let is_public = |id: &ClaimId| state.claim(*id).is_some_and(|it| state.is_public(&it.source));
    let attempts = state.branches.get(&SubId::ROOT).into_iter().flat_map(|it| &it.attempts);
    let answers = attempts.filter_map(|it| it.best.as_ref());
    let private =
        answers.filter(|it| it.kind == AnswerKind::Span && !it.claims.iter().all(is_public));
    let own = &Terms::from_iter(private.flat_map(|it| words::content_terms(&it.text)))
        - &words::term_set(state.start.asked());
    let inherited = state.start.follows.iter().flat_map(|it| it.private.iter().cloned());
    &Terms::from_iter(own.into_iter().chain(inherited)) - &typed(state)
}

pub struct Learnt {
    /// What the user typed, in this run or in those that it follows.
    pub user: Terms,
    /// Each term from the collection, with the word that was typed for it.
    from_collection: BTreeMap<String, String>,
    from_answers: Terms,
}

impl Learnt {
    pub fn of(state: &State) -> Self {
        let (context, own): (Vec<_>, Vec<_>) =
            rewordings(state).partition(|it| it.reason == RewordingReason::Context);
        let context = Terms::from_iter(context.iter().flat_map(|it| words::terms(&it.read_as)));
        let from_answers = &context & &private_answers(state);
        let user = &typed(state) | &(&context - &from_answers);
        let mut from_collection = BTreeMap::new();
        for Rewording { typed, read_as, .. } in own {
            let terms = words::content_terms(read_as).into_iter().filter(|it| !user.contains(it));
            from_collection.extend(terms.map(|term| (term, typed.clone())));
        }
        Self { user, from_collection, from_answers }
    }

    pub fn is_empty(&self) -> bool {
        self.from_collection.is_empty() && self.from_answers.is_empty()
    }

    /// Whether a search has any of them.
    pub fn is_in(&self, proposal: &Proposal) -> bool {
        let text = format!("{} {}", proposal.text, proposal.any_of.join(" "));
        let found = &words::term_set(&text) - &traced(proposal);
        found
            .iter()
            .any(|it| self.from_collection.contains_key(it) || self.from_answers.contains(it))
    }

    /// The search with the words that were typed in place of the collection's.
    pub fn as_typed(&self, proposal: &Proposal) -> Proposal {
        let (old, traced) = (&proposal.text, traced(proposal));
        let (mut text, mut end, mut said) = (String::new(), 0, words::term_set(old));
        for span in words::spans(old) {
            let term = words::term(span.of(old));
            let Some(typed) = self.from_collection.get(&term).filter(|_| !traced.contains(&term))
            else {
                continue;
            };
            let before = &old[end..span.start];
            // A long form stands beside its abbreviation, so it just goes.
            match said.insert(words::term(typed)) {
                true => text.extend([before, typed.as_str()]),
                false => text += before.trim_end(),
            }
            end = span.end;
        }
        Proposal { text: text + &old[end..], ..proposal.clone() }
    }
}

/// The terms of a search that have an origin of their own, which is checked apart.
fn traced(proposal: &Proposal) -> Terms {
    let has_own = matches!(proposal.purpose, Purpose::Opposing | Purpose::Expansion);
    let alternatives = proposal.any_of.iter().filter(|_| has_own);
    let name = proposal.lead.iter().map(|lead| &lead.name);
    alternatives.chain(name).flat_map(|it| words::terms(it)).collect()
}
