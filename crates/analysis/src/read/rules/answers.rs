//! Tells a sentence that answers a question from one that is merely on its topic.

use super::{cues, period, values};
use crate::question::{AnswerType, ParsedQuestion};
use crate::read::relevance;
use crate::read::roles::Role;
use crate::read::view::{Candidate, View};
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::months;

/// With every key word there, the cross-encoder need only not object.
const RERANK_WITH_ALL: f64 = 0.0;
/// How close a name must stand to the question's words.
const NEAR: f64 = 0.45;

pub fn answers(view: &View, candidate: &Candidate) -> bool {
    let ask = view.ask;
    if !(candidate.role.asserts() || candidate.role == Role::Outlook && ask.looks_ahead())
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
    match ask.answer {
        AnswerType::Amount => {
            values::value(view, candidate).is_some() && values::is_unqualified(view, candidate)
        }
        AnswerType::Reason => crate::question::OPEN_WORDS.causes.is_in(text),
        AnswerType::Anything => true,
        AnswerType::Date => date_or_name(ask, text).is_some(),
        // With no word to stand near, anywhere in the sentence will do.
        _ => date_or_name(ask, text).is_some_and(|(name, closeness)| {
            closeness >= NEAR || name.start == 0 || cues::topic_places(ask, text).is_empty()
        }),
    }
}

/// The date, name or place of a sentence that is nearest to the question's words, and how near.
pub fn date_or_name(ask: &ParsedQuestion, text: &str) -> Option<(Span, f64)> {
    let date = regex!(&format!(
        r"(?i)\b(?:(?:[0-9]{{1,2}} )?(?:{})\.? (?:[0-9]{{1,2}}, )?)?[0-9]{{4}}\b",
        months::pattern()
    ));
    let mut spans = match ask.answer {
        AnswerType::Date => {
            date.find_iter(text).map(|it| Span::new(it.start(), it.end())).collect()
        }
        AnswerType::Name | AnswerType::Place => cues::new_names(text, &ask.text),
        _ => return None,
    };
    spans.retain(|name| {
        ask.answer != AnswerType::Place
            || regex!(r"(\b(in|at|near|from|on)( the)?|[0-9],) $").is_match(&text[..name.start])
    });
    cues::nearest(spans, &cues::topic_places(ask, text), text)
}
