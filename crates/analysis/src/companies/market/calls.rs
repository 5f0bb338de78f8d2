//! Finds the figure that is asked for in an earnings call or release, wherever it stands. A
//! search ranks the passages that repeat the measure's words, and seldom the one that states it.

use crate::companies::checks::like;
use crate::companies::figures;
use crate::read::roles;
use crate::{Batch, FOR_FIGURE};
use inquest_core::record::*;
use inquest_document::words;
use std::collections::HashSet;

/// A measure may come in two forms, as with and without leases.
const QUOTES_A_REPORT: usize = 2;
const SCORE: f64 = 0.8;

pub fn read_whole(batch: &Batch, verdicts: &mut [Verdict]) {
    let asked = (batch.topic.form == Form::Trend).then(|| figures::asked(&batch.topic.ask));
    let Some(asked) = asked.filter(|it| it.metric != Metric::Other) else { return };
    let mut read = HashSet::new();
    for (passage, verdict) in batch.passages.iter().zip(verdicts) {
        // A form has its figures in tags and tables, and its sentences are often of a segment.
        let is_form = passage.document.meta.filing.as_ref().is_some_and(|it| it.is_form());
        if is_form || !read.insert(&passage.reading.source) {
            continue;
        }
        let mut offered = results(&asked, &passage.document);
        offered.retain(|new| verdict.quotes.iter().all(|old| old.span != new.span));
        if !offered.is_empty() && !verdict.relevant {
            (verdict.relevant, verdict.score) =
                (true, verdict.score.max(batch.policy.judge.threshold));
            verdict.reason = format!("its report gives the figure; {}", verdict.reason);
        }
        verdict.quotes.extend(offered);
    }
}

/// The sentences that give what is asked as a result of the report's own period.
fn results(asked: &Quantity, document: &Document) -> Vec<Quote> {
    let Some(reported) = Period::of(&document.meta) else { return Vec::new() };
    // Most sentences can be passed over for lacking the words that narrow the measure.
    let narrowing = asked.measure.rsplit_once(' ').filter(|_| asked.metric == Metric::Revenue);
    let wanted = words::content_terms(narrowing.map_or("", |it| it.0));
    let answer = |span: Span| {
        let terms = words::term_set(span.of(&document.text));
        wanted.iter().all(|it| terms.contains(it)).then_some(())?;
        let figure = figures::read(document, span).into_iter().find(|it| {
            !it.forecast
                && it.period.is_some_and(|it| it.when() == reported.when())
                && like::answers(asked, it, true)
        })?;
        Some((span, figure))
    };
    if asked.since.or(asked.period).is_some_and(|it| it.year > reported.year) {
        return Vec::new();
    }
    let all = roles::sentences(document, Span::new(0, document.text.len())).into_iter();
    let stated = all.filter(|it| it.role != roles::Role::Question);
    let mut found = Vec::from_iter(stated.filter_map(|it| answer(it.span)));
    // A report gives a round figure in its opening, and the exact one further on.
    let looseness = |it: &Quantity| if it.change.is_some() { f64::MAX } else { like::width(it) };
    found.sort_by(|a, b| looseness(&a.1).total_cmp(&looseness(&b.1)));
    let mut measures = HashSet::new();
    found.retain(|(_, it)| measures.insert(it.measure.clone()));
    found.into_iter().take(QUOTES_A_REPORT).map(quote).collect()
}

fn quote((span, figure): (Span, Quantity)) -> Quote {
    let (value, signals) = (Some(figure.text), [(FOR_FIGURE.into(), 1.0)].into());
    Quote { value, signals, ..Quote::new(span, Stance::Support, SCORE) }
}
