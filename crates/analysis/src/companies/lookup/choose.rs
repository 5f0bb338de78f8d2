//! Chooses one figure among those that were read.

use super::candidate::{Candidate, Place, Source};
use super::{Figure, Tier, When};
use inquest_core::record::Signals;
use inquest_document::Period;

/// Another document's figure is as good as the best if it is worth no less than this much less.
const AS_GOOD: f64 = 0.05;
/// How well a row fits whose table could not be shown to be of the whole company.
const UNCHECKED: f64 = 0.92;

/// Those of the period that is meant. The latest is the latest that the company has reported
/// on, so that an old figure never passes for it.
pub fn of_period<'a>(all: &'a [Candidate], sources: &[Source], when: When) -> Vec<&'a Candidate> {
    let is_report =
        |it: &&Source| it.document.meta.filing.is_some() || it.prepared.has_statements();
    let reported = sources.iter().filter(is_report).filter_map(|it| it.prepared.calendar.latest());
    let found = all.iter().map(|it| it.figure.period);
    let (period, is_to_date) = match when {
        When::In(period) => (Some(period), false),
        When::ToDate(period) => (Some(period), true),
        When::LatestYear => (
            reported.chain(found).filter(|it| it.quarter.is_none()).max_by_key(|it| it.year),
            false,
        ),
        When::LatestQuarter => (
            reported.chain(found).filter(|it| it.quarter.is_some()).max_by_key(|it| it.when()),
            false,
        ),
    };
    let Some(period) = period else { return Vec::new() };
    let quarter = period.quarter.unwrap_or(4);
    let months = if is_to_date || period.quarter.is_none() { 3 * u16::from(quarter) } else { 3 };
    let is_meant = |it: &&Candidate| {
        let Figure { period: own, months: span, .. } = it.figure;
        (own.year, own.quarter.unwrap_or(4)) == (period.year, quarter)
            && span.is_none_or(|it| it == months)
    };
    all.iter().filter(is_meant).collect()
}

/// `all` are of one period.
pub fn best(all: &[&Candidate], sources: &[Source]) -> Option<Figure> {
    let mut each = Vec::new();
    for source in sources {
        let mut own =
            Vec::from_iter(all.iter().copied().filter(|it| it.figure.document == source.index));
        own.sort_by(|a, b| a.order(b));
        let Some(&first) = own.first() else { continue };
        // A tag in a sentence may be rounded to "$5 billion", and a table give it in full.
        let is_fuller = |it: &&Candidate| {
            first.place == Place::Tag && it.slack * 100.0 <= first.slack && it.agrees_with(first)
        };
        each.push((
            source,
            own.iter().copied().find(is_fuller).unwrap_or(first),
            rivals(first, &own),
        ));
    }
    let top = each.iter().map(|it| it.1.worth()).fold(0.0, f64::max);
    // A company's own filing settles its own figure.
    let is_filed = |source: &Source, it: &Candidate| {
        source.document.meta.filing.is_some() && it.worth() >= top - 2.0 * AS_GOOD
    };
    let has_filed = each.iter().any(|it| is_filed(it.0, it.1));
    each.retain(|it| !has_filed || is_filed(it.0, it.1));
    let top = each.iter().map(|it| it.1.worth()).fold(0.0, f64::max);
    each.retain(|it| it.1.worth() >= top - AS_GOOD);
    each.sort_by_key(|it| recency(it.0));
    let latest = each.last()?.1;
    // The period's own report is cited, if it is not restated. A form comes before a release.
    let is_form =
        |source: &Source| source.document.meta.filing.as_ref().is_some_and(|it| it.is_form());
    let agreeing = each.iter().filter(|it| it.1.agrees_with(latest));
    let &(_, chosen, mut rivals) =
        agreeing.min_by_key(|it| (!is_form(it.0), it.1.slack.to_bits()))?;
    let mut figure = chosen.figure.clone();
    if let Some(&(source, earlier, _)) = each.iter().find(|it| !it.1.agrees_with(latest)) {
        let is_earlier = recency(source) < recency(each[each.len() - 1].0);
        match is_earlier && chosen.place != Place::Records && chosen.place != Place::Sentence {
            true => figure.restates = Some(Box::new(earlier.figure.clone())),
            false => rivals = 1.0,
        }
    }
    let is_elsewhere =
        |it: &&&Candidate| (it.figure.document, it.figure.quote) != (figure.document, figure.quote);
    let agreement = all.iter().filter(is_elsewhere).any(|it| it.agrees_with(chosen));
    let doubt = if chosen.place == Place::Unchecked && !agreement { UNCHECKED } else { 1.0 };
    let is_primary =
        matches!(chosen.place, Place::TagInStatement | Place::Statement | Place::Records);
    let signals = [
        ("tag", f64::from(figure.tier == Tier::Tag)),
        ("table", f64::from(figure.tier == Tier::Table)),
        ("sentence", f64::from(figure.tier == Tier::Sentence)),
        ("statement", f64::from(is_primary)),
        ("match", chosen.fit.degree * doubt),
        ("agreement", f64::from(agreement)),
        ("rivals", rivals),
        ("scoped", f64::from(figure.scope.is_some())),
    ];
    figure.signals = Signals::from_iter(signals.map(|(name, value)| (name.into(), value)));
    (rivals < 1.0).then_some(figure)
}

/// From 0 if no place as good gives another value, to 1 if as many do as give this one.
fn rivals(best: &Candidate, all: &[&Candidate]) -> f64 {
    // A statement gives the main line first, and then its variants.
    if best.place == Place::Statement {
        return 0.0;
    }
    let peers = all.iter().filter(|it| (it.place, it.fit) == (best.place, best.fit));
    let (same, other): (Vec<&Candidate>, Vec<_>) = peers.partition(|it| it.agrees_with(best));
    (other.len() as f64 / same.len() as f64).min(1.0)
}

/// Orders a company's documents by when they were written.
pub fn recency(source: &Source) -> (Option<(u16, u8)>, bool, bool) {
    let end =
        source.prepared.calendar.latest().map(|it: Period| (it.year, it.quarter.unwrap_or(4)));
    let filing = source.document.meta.filing.as_ref();
    (end, filing.is_some_and(|it| it.is_form()), filing.is_some_and(|it| it.form.ends_with("/A")))
}
