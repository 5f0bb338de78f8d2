//! Finds the figure that is asked for in a periodic report, wherever it stands. A
//! search ranks the passages that repeat the measure's words, and seldom the one that states it.

use crate::companies::checks::like;
use crate::companies::figures;
use crate::read::roles;
use crate::{Batch, FOR_FIGURE};
use inquest_core::record::*;
use inquest_document::words;
use std::collections::{HashMap, HashSet};

/// A measure may come in two forms, as with and without leases.
const QUOTES_A_REPORT: usize = 2;
const SCORE: f64 = 0.8;

pub fn read_whole(batch: &Batch, verdicts: &mut [Verdict]) {
    let find = match batch.topic.form {
        Form::Trend => results,
        Form::Fact => table_row,
        _ => return,
    };
    let asked = figures::asked(&batch.topic.ask);
    if asked.metric == Metric::Other {
        return;
    }
    let mut found = HashMap::new();
    for (passage, verdict) in batch.passages.iter().zip(verdicts) {
        let source = &passage.reading.source;
        let is_first = !found.contains_key(source);
        let quotes = found.entry(source).or_insert_with(|| find(&asked, &passage.document));
        let figure_in = |span| {
            let mut read = figures::read(&passage.document, span).into_iter();
            read.find(|it| !it.forecast && like::answers(&asked, it, false))
        };
        let row = quotes.first().filter(|_| batch.topic.form == Form::Fact);
        if let Some(own) = row.and_then(|row| figure_in(row.span)) {
            // Beside the filing's own figure, a quote that does not give it is only nearby.
            for quote in verdict.quotes.iter_mut().filter(|quote| quote.stance.is_direct()) {
                if !figure_in(quote.span).is_some_and(|it| like::agree(&it, &own)) {
                    (quote.stance, quote.value) = (Stance::Nearby, None);
                }
            }
        }
        let mut offered = if is_first { quotes.clone() } else { Vec::new() };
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

/// The first row of a filing that gives a named company's figure for a named period. If its rows
/// disagree, one is of something else, and none is taken.
fn table_row(asked: &Quantity, document: &Document) -> Vec<Quote> {
    if asked.company.is_none() || asked.period.is_none() || document.meta.filing.is_none() {
        return Vec::new();
    }
    let answer = |span: Span| {
        let mut read = figures::read(document, span).into_iter();
        Some((span, read.find(|it| !it.forecast && like::answers(asked, it, false))?))
    };
    // Most rows can be passed over for lacking the measure's words.
    let wanted = words::content_terms(&asked.measure);
    let is_named = |label: &String| words::terms(label).iter().any(|term| wanted.contains(term));
    let rows = document.structure.tables.iter().flat_map(|table| &table.rows);
    let rows = rows.filter(|row| row.path.last().is_some_and(is_named));
    let mut found = Vec::from_iter(rows.filter_map(|row| answer(row.span)));
    // A tag says that a row is the whole company's. An untagged one may be a segment's.
    let facts = &document.structure.facts;
    let is_tagged = |row: Span| facts.iter().any(|fact| row.contains(fact.span.start));
    if found.iter().any(|it| is_tagged(it.0)) {
        found.retain(|it| is_tagged(it.0));
    }
    let all_agree = found.iter().all(|it| like::agree(&it.1, &found[0].1));
    found.into_iter().take(usize::from(all_agree)).map(quote).collect()
}

fn quote((span, figure): (Span, Quantity)) -> Quote {
    let (value, signals) = (Some(figure.text), [(FOR_FIGURE.into(), 1.0)].into());
    Quote { value, signals, ..Quote::new(span, Stance::Support, SCORE) }
}
