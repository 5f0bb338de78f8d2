//! Finds a company's figure in documents: in tags, then in table cells, then in sentences.
//!
//! Each reader gives candidates for every period, and `choose` takes one or none.

mod breakdown;
mod calendar;
mod candidate;
mod cells;
mod choose;
mod counts;
mod figure;
mod labels;
mod meaning;
mod prepared;
mod prose;
mod records;
mod respectively;
mod scoped;
mod sources;
mod statements;
mod tables;
mod tags;
mod target;
mod wanted;

pub use figure::{Figure, Tier};
pub use prepared::is_currency;
pub use sources::companies;
pub use wanted::{Basis, Item, Wanted, When};

use super::measures::Measures;
use candidate::{Candidate, Source};
use inquest_core::record::Failure;
use inquest_document::{Document, Period};
use inquest_inference::Models;
use sources::Sources;
use std::sync::Arc;
use target::Target;

/// `None` unless a source gives just what is wanted. Models are used only for a free label that
/// no row has in words.
pub fn find(
    models: Option<&Models>,
    measures: &Measures,
    documents: &[Arc<Document>],
    wanted: &Wanted,
) -> Result<Option<Figure>, Failure> {
    let Some(target) = Target::new(measures, wanted) else { return Ok(None) };
    let sources = Sources::new(measures, documents, wanted.company.as_deref());
    let choose = |all: &[Candidate]| {
        choose::best(&choose::of_period(all, &sources.all, wanted.when), &sources.all)
    };
    let mut all = typed(measures, &sources, &target);
    if choose::of_period(&all, &sources.all, wanted.when).is_empty() {
        all.extend(written(measures, &sources, &target));
    }
    if all.is_empty()
        && let Some(models) = models.filter(|_| target.measure.is_none())
        && let Some((label, degree)) = meaning::nearest(models, sources.own(), &target.name)?
        && let Some(near) =
            Target::new(measures, &Wanted { item: Item::Label(label), ..wanted.clone() })
    {
        all = typed(measures, &sources, &near);
        all.iter_mut().for_each(|it| it.fit.degree *= degree);
    }
    Ok(choose(&all).map(|mut figure| {
        figure.signals.insert("free_label".into(), f64::from(target.measure.is_none()));
        figure
    }))
}

/// The measure for each of a company's operating segments, largest first, all from one document.
/// `wanted.scope` is ignored.
pub fn segments(measures: &Measures, documents: &[Arc<Document>], wanted: &Wanted) -> Vec<Figure> {
    let Some(target) = Target::new(measures, wanted).map(|it| it.whole()) else {
        return Vec::new();
    };
    let sources = Sources::new(measures, documents, wanted.company.as_deref());
    let of_source = |source: &Source| {
        let tagged = tags::segments(source, &target);
        let mut parts = Vec::from_iter(
            choose::of_period(&tagged, &sources.all, wanted.when).into_iter().cloned(),
        );
        parts.sort_by(Candidate::order);
        let best = parts.first().map(|it| it.fit);
        parts.retain(|it| Some(it.fit) == best);
        // A filer that tags its figures, and no segments, has only one.
        if parts.len() < 2 && source.document.structure.facts.is_empty() {
            let wholes = whole(source, &target);
            let wholes = choose::of_period(&wholes, &sources.all, wanted.when);
            parts =
                scoped::segments(source, &target, wholes.into_iter().min_by(|a, b| a.order(b))?);
        }
        let mut figures: Vec<Figure> = Vec::new();
        for part in &parts {
            let is_listed =
                |it: &Figure| it.scope == part.figure.scope || it.value == part.figure.value;
            if !figures.iter().any(is_listed) {
                figures.extend(choose::best(&[part], &sources.all));
            }
        }
        figures.sort_by(|a, b| b.value.total_cmp(&a.value));
        (figures.len() > 1).then(|| (choose::recency(source), figures))
    };
    sources
        .own()
        .iter()
        .filter_map(of_source)
        .max_by_key(|it| it.0)
        .map(|it| it.1)
        .unwrap_or_default()
}

/// The years and quarters for which the documents give what is wanted, oldest first.
/// `wanted.when` is ignored.
pub fn periods(measures: &Measures, documents: &[Arc<Document>], wanted: &Wanted) -> Vec<Period> {
    let Some(target) = Target::new(measures, wanted) else { return Vec::new() };
    let sources = Sources::new(measures, documents, wanted.company.as_deref());
    let mut all = typed(measures, &sources, &target);
    if all.is_empty() {
        all = written(measures, &sources, &target);
    }
    let whole = all.iter().filter(|it| !matches!(it.figure.months, Some(6 | 9)));
    let mut periods = Vec::from_iter(whole.map(|it| it.figure.period));
    periods.sort_by_key(|it| (it.year, it.quarter.unwrap_or(5)));
    periods.dedup_by_key(|it| it.when());
    periods
}

fn whole(source: &Source, target: &Target) -> Vec<Candidate> {
    tables::read(source, target, tags::read(source, target))
}

/// From tags and tables.
fn typed(measures: &Measures, sources: &Sources, target: &Target) -> Vec<Candidate> {
    let mut all = Vec::new();
    for source in sources.own() {
        let wholes = whole(source, &target.whole());
        match &target.scope {
            None => all.extend(wholes),
            Some(scope) => {
                all.extend(tags::read(source, target));
                all.extend(scoped::read(source, target, scope, &wholes));
            }
        }
    }
    all.extend(sources.others().iter().flat_map(|it| records::read(measures, it, target)));
    all
}

/// From sentences.
fn written(measures: &Measures, sources: &Sources, target: &Target) -> Vec<Candidate> {
    // A sentence in a report seldom says whether its margin is the company's or a segment's.
    let is_derived =
        target.basis == Basis::Reported && target.measure.is_some_and(|it| it.formula.is_some());
    let is_read = |source: &&Source| !is_derived || !source.prepared.has_statements();
    let own =
        sources.own().iter().filter(is_read).flat_map(|it| prose::read(measures, it, target, true));
    own.chain(sources.others().iter().flat_map(|it| prose::read(measures, it, target, false)))
        .collect()
}
