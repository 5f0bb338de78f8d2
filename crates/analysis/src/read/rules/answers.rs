//! Tells a sentence that answers a question from one that is merely on its topic.

use super::{cues, leads, period, values};
use crate::question::AnswerType;
use crate::read::relevance;
use crate::read::roles::Role;
use crate::read::view::{Candidate, View};
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::{names, words};

/// With every key word there, the cross-encoder need only not object.
const RERANK_WITH_ALL: f64 = 0.0;

pub fn answers(view: &View, candidate: &Candidate) -> bool {
    let ask = view.ask;
    let looks_ahead =
        regex!(r"(?i)\b(expect\w*|will|guidance|outlook|forecast\w*|plans?)\b").is_match(&ask.text);
    if !(candidate.role.asserts() || candidate.role == Role::Outlook && looks_ahead)
        || !period::fits(view, candidate)
    {
        return false;
    }
    let known = candidate.seen.with(&view.context);
    let keys = || ask.needs.iter().filter(|need| need.is_key());
    let is_on_point =
        ask.topics().any(|need| need.is_met(&candidate.seen)) || ask.topics().next().is_none();
    // "Norvik" in the title and "cloud" in the sentence do not make "Norvik Cloud".
    let is_whole = |name: Vec<String>| {
        [&view.context, &candidate.seen]
            .iter()
            .any(|seen| name.iter().all(|term| seen.terms.contains(term)))
    };
    let has_names = ask.name_terms().all(is_whole) || relevance::is_named(view);
    let has_all = keys().all(|need| need.is_met(&known)) && is_on_point && has_names;
    let reranks = |least: f64| candidate.rerank.is_none_or(|score| score >= least);
    let says_enough = match (ask.form, &ask.description) {
        _ if ask.foreign.is_some() => ask.coverage(&known) >= 0.85 && candidate.coverage >= 0.5,
        // A study's finding need not repeat the question that the study as a whole is about.
        (Form::Open, _) if matches!(candidate.role, Role::Conclusion | Role::Result) => {
            ask.coverage(&view.seen) >= 0.6
                && ask.coverage(&known) >= 0.35
                && is_on_point
                && reranks(-4.0)
        }
        (Form::Open, _) => has_all && reranks(RERANK_WITH_ALL),
        (Form::Trend, _) => has_all,
        // X's own dates and places are not those of X's founder.
        (_, Some(_)) => false,
        // With models, the answer step reads all but amounts.
        _ if view.rerank.is_some() && ask.answer != AnswerType::Amount => false,
        _ => {
            let is_about_name = !ask.names.is_empty() && relevance::is_named(view);
            has_all && (reranks(RERANK_WITH_ALL) || is_about_name)
        }
    };
    says_enough && holds_what_is_wanted(view, candidate)
}

fn holds_what_is_wanted(view: &View, candidate: &Candidate) -> bool {
    let (ask, text) = (view.ask, candidate.text);
    let places = cues::topic_places(ask, text);
    let subject = words::term_set(view.subject());
    let is_new = |name: &Span| {
        leads::is_new(name.of(text), ask)
            && name.start > 0
            && !words::term_set(name.of(text)).is_subset(&subject)
    };
    let new_names = || names::find(text, false).into_iter().filter(is_new);
    // With no word to stand near, anywhere in the sentence will do.
    let near =
        |span: Span, least: f64| places.is_empty() || cues::closeness(&places, span, text) >= least;
    match ask.answer {
        AnswerType::Amount => {
            values::value(view, candidate).is_some() && values::is_unqualified(view, candidate)
        }
        AnswerType::Date => {
            regex!(r"\b[0-9]{3,4}\b|\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b").is_match(text)
        }
        AnswerType::Place => new_names().any(|name| {
            regex!(r"(\b(in|at|near|from|on)( the)?|[0-9],) $").is_match(&text[..name.start])
                && near(name, 0.4)
        }),
        AnswerType::Name => {
            let opens = names::find(text, false)
                .first()
                .is_some_and(|name| name.start == 0 && leads::is_new(name.of(text), ask));
            ask.topics().next().is_none() || opens || new_names().any(|name| near(name, 0.5))
        }
        AnswerType::Reason => crate::question::OPEN_WORDS.causes.is_in(text),
        AnswerType::Anything => true,
    }
}
