//! Quotes every sentence whose figure is the one asked for, however the sentence is worded.

use crate::companies::checks::like;
use crate::companies::figures;
use crate::read::roles;
use crate::{Batch, Passage};
use inquest_core::record::*;
use inquest_document::words;

/// Marks a quote that was taken for its figure, which a model's reading does not undo.
pub const FOR_FIGURE: &str = "for_figure";

pub fn add_quotes(batch: &Batch, verdicts: &mut [Verdict]) {
    let (form, checks) = (batch.topic.form, batch.policy.figures.check);
    let asked = figures::asked(&batch.topic.ask);
    if asked.metric == Metric::Other || !(form == Form::Trend || form == Form::Fact && checks) {
        return;
    }
    for (passage, verdict) in batch.passages.iter().zip(verdicts) {
        let mut offered = offers(&asked, form == Form::Trend, passage);
        let answers = offered.iter().any(|quote| quote.stance.is_direct());
        if !verdict.relevant && (answers || checks && !offered.is_empty()) {
            let threshold = batch.policy.judge.threshold;
            (verdict.relevant, verdict.score) = (true, verdict.score.max(threshold));
            verdict.reason = format!("it gives a figure of the kind asked for; {}", verdict.reason);
        }
        // A sentence whose figures are plainly of something else is no answer.
        for quote in verdict.quotes.iter_mut().filter(|quote| checks && quote.stance.is_direct()) {
            let read = figures::read(&passage.document, quote.span);
            let is_placed = |it: &Quantity| {
                it.metric != Metric::Other && (it.company.is_some() || it.market.is_some())
            };
            if !read.is_empty() && read.iter().all(|it| is_placed(it) && is_other(&asked, it)) {
                (quote.stance, quote.value) = (Stance::Nearby, None);
            }
        }
        if form == Form::Trend {
            let direct = verdict.quotes.iter_mut().filter(|quote| quote.stance.is_direct());
            direct.for_each(|quote| demote_total(&asked, passage, quote));
        }
        offered.retain(|new| {
            new.stance.is_direct() || verdict.quotes.iter().all(|old| old.span != new.span)
        });
        verdict.quotes.retain(|old| offered.iter().all(|new| new.span != old.span));
        verdict.quotes.splice(0..0, offered);
    }
}

/// An amount that comes before what narrows the measure ("Revenue was $9 million, helped by
/// Gaming") is of the whole.
fn demote_total(asked: &Quantity, passage: &Passage, quote: &mut Quote) {
    let text = quote.span.of(&passage.document.text);
    let at = quote.value.as_deref().and_then(|value| text.find(value)).unwrap_or(text.len());
    let (before, after) = (words::term_set(&text[..at]), words::term_set(&text[at..]));
    let wanted = words::content_terms(&asked.measure);
    let is_late = |term: &String| !before.contains(term) && after.contains(term);
    if wanted.iter().any(|term| before.contains(term)) && wanted.iter().any(is_late) {
        (quote.stance, quote.value) = (Stance::Nearby, None);
    }
}

fn is_other(asked: &Quantity, figure: &Quantity) -> bool {
    let firms = asked.company.as_ref().zip(figure.company.as_ref());
    let periods = asked.period.zip(figure.period).filter(|_| asked.since.is_none());
    asked.metric != figure.metric
        || firms.is_some() && !like::is_of_named(asked, figure)
        || periods.is_some_and(|(a, b)| (a.year, a.quarter) != (b.year, b.quarter))
}

/// An answer supports. The same thing at another time, or a kindred measure, is nearby.
fn offers(asked: &Quantity, onward: bool, passage: &Passage) -> Vec<Quote> {
    let kindred = match onward {
        true => Quantity { measure: String::new(), ..asked.clone() },
        false => Quantity { period: None, since: None, ..asked.clone() },
    };
    let offer = |sentence: roles::Sentence| {
        let read = figures::read(&passage.document, sentence.span);
        // A level says more than a rate of change.
        let answers = read.iter().filter(|it| like::answers(asked, it, onward));
        let answer = answers.min_by_key(|it| onward && it.change.is_some());
        // A forecast answers only a question about a time to come.
        let answer = answer
            .filter(|it| !it.forecast || !onward && (asked.period.is_some() || asked.forecast));
        let is_kindred = |it: &Quantity| {
            like::answers(&kindred, it, true)
                && (!onward
                    || asked.metric == Metric::Spending && it.change.is_none()
                    || it.forecast && like::answers(asked, it, true))
        };
        let mut quote = match answer {
            Some(it) if onward && it.change.is_some() => Quote {
                value: Some(format!("{} {}", if it.high < 0.0 { "down" } else { "up" }, it.text)),
                ..Quote::new(sentence.span, Stance::Support, 0.8)
            },
            Some(it) => Quote {
                value: Some(it.text.clone()),
                ..Quote::new(sentence.span, Stance::Support, 0.9)
            },
            None => read
                .iter()
                .any(is_kindred)
                .then(|| Quote::new(sentence.span, Stance::Nearby, 0.5))?,
        };
        quote.signals.insert(FOR_FIGURE.into(), 1.0);
        Some(quote)
    };
    let sentences = roles::sentences(&passage.document, passage.reading.passage).into_iter();
    sentences.filter(|it| it.role != roles::Role::Question).filter_map(offer).collect()
}
