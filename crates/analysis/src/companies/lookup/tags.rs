//! Figures from XBRL tags.

use super::Basis;
use super::candidate::{Candidate, Place, Reading, Source};
use super::prepared::is_currency;
use super::target::{Fit, Scope, Target};
use crate::companies::measures::{CUES, Kind, Unit, Words};
use inquest_common::regex;
use inquest_document::structure::Fact;
use inquest_document::{Span, sentences};
use std::collections::HashMap;

/// How well a product's figure fits that is also tagged with its segment.
const WITHIN_SEGMENT: f64 = 0.95;
/// A sentence is sought this far to each side of its tag.
const REACH_BYTES: usize = 1500;

pub fn read(source: &Source, target: &Target) -> Vec<Candidate> {
    let carried = target.own_words();
    let one = |(fact, rank): (&Fact, usize)| match &target.scope {
        None if fact.dimensions.is_empty() => {
            candidate(source, target, fact, Fit { degree: 1.0, rank })
        }
        None => None,
        Some(scope) => {
            let (degree, name) = scope_fit(source, fact, scope, &carried)?;
            Some(candidate(source, target, fact, Fit { degree, rank })?.of_scope(&name))
        }
    };
    facts(source, target).into_iter().filter_map(one).collect()
}

/// The figures of operating segments.
pub fn segments(source: &Source, target: &Target) -> Vec<Candidate> {
    let one = |(fact, rank): (&Fact, usize)| {
        let [(axis, member)] = &parts(fact)[..] else { return None };
        let words = Words::of(member);
        if !axis.contains("Segments") || words.has_any(&CUES.reconciling) {
            return None;
        }
        // The table's name for it is the company's own, if it is plainly the same name.
        let own = words.without_any(&CUES.scope);
        let is_alike = |name: &String| {
            let name = Words::of(name).without_any(&CUES.scope);
            name.without(&own).terms().len() < name.terms().len()
        };
        let name = printed_names(source, fact).into_iter().find(is_alike);
        let found = candidate(source, target, fact, Fit { degree: 1.0, rank })?;
        Some(found.of_scope(name.as_ref().unwrap_or(member)))
    };
    facts(source, target).into_iter().filter_map(one).collect()
}

/// Those of the concept that is wanted, each with its rank.
fn facts<'a>(source: &Source<'a>, target: &Target) -> Vec<(&'a Fact, usize)> {
    let mut ranks = HashMap::new();
    let rank = |concept: &str| match target.measure {
        Some(measure) => measure.rank_of(concept),
        None => target.fit(&Words::of(&spaced(concept))).map(|_| 0),
    };
    let all = source.document.structure.facts.iter().filter(|_| target.basis == Basis::Reported);
    all.filter_map(|it| {
        Some((it, (*ranks.entry(&it.concept).or_insert_with(|| rank(&it.concept)))?))
    })
    .collect()
}

/// "Data Center" for `nvda:DataCenterMember`.
fn spaced(name: &str) -> String {
    let name = name.rsplit(':').next().unwrap_or(name);
    let name = name.trim_end_matches("Member").trim_end_matches("Segment");
    let name = regex!(r"([a-z0-9])([A-Z])").replace_all(name, "$1 $2");
    regex!(r"([A-Z])([A-Z][a-z])").replace_all(&name, "$1 $2").into()
}

/// Its axes with their members' names, but for those that say only that it is of a segment.
fn parts(fact: &Fact) -> Vec<(&str, String)> {
    let named = fact.dimensions.iter().map(|(axis, member)| (axis.as_str(), spaced(member)));
    named.filter(|it| !Words::of(&it.1).without_any(&CUES.scope).is_empty()).collect()
}

/// The labels of its row, of the row's section, and of its column.
fn printed_names(source: &Source, fact: &Fact) -> Vec<String> {
    let Some((table, row)) = source.document.structure.row_at(fact.span.start) else {
        return Vec::new();
    };
    let cell = row.cells.iter().find(|it| it.span.contains(fact.span.start));
    let column = cell.and_then(|it| table.columns.get(it.column));
    row.path.iter().rev().take(2).chain(column.iter().flat_map(|it| &it.path)).cloned().collect()
}

fn scope_fit(
    source: &Source,
    fact: &Fact,
    scope: &Scope,
    carried: &Words,
) -> Option<(f64, String)> {
    let parts = parts(fact);
    let is_scope =
        |axis: &str| regex!("[sS]egment|Product|Geograph|Market|Channel|Brand").is_match(axis);
    if !parts.iter().all(|it| is_scope(it.0)) {
        return None;
    }
    let fit = |name: String| Some((scope.fit(&name, carried)?, name));
    match &parts[..] {
        [] => None,
        [(_, member)] => {
            // A section's name is not its rows', though the row of its total may be only "Total".
            let mut names = printed_names(source, fact);
            let is_own = |name: &String| !Words::of(name).without(carried).is_empty();
            let row = source.document.structure.row_at(fact.span.start);
            if row.is_some_and(|it| it.1.path.len() > 1) && is_own(&names[0]) {
                names.remove(1);
            }
            let all = names.into_iter().chain([member.clone()]).filter_map(fit);
            all.reduce(|best, next| if next.0 > best.0 { next } else { best })
        }
        _ => {
            let joined = Vec::from_iter(parts.iter().map(|it| it.1.as_str())).join(" ");
            let both = fit(joined).filter(|it| it.0 == 1.0);
            let mut own = parts.iter().filter(|it| !it.0.to_lowercase().contains("segments"));
            let product = own.next().filter(|it| it.0.contains("Product") && own.next().is_none());
            let product = product.and_then(|it| fit(it.1.clone()));
            both.or(product.map(|(degree, name)| (degree * WITHIN_SEGMENT, name)))
        }
    }
}

fn candidate(source: &Source, target: &Target, fact: &Fact, fit: Fit) -> Option<Candidate> {
    let kind = if fact.period.months.is_some() { Kind::Flow } else { Kind::Balance };
    if target.kind().is_some_and(|it| it != kind) {
        return None;
    }
    let (unit, per) = fact.unit.split_once('/').unwrap_or((&fact.unit, ""));
    let scale = 10f64.powi(fact.scale);
    let (value, unit, scale) = match target.unit() {
        Some(Unit::Money) if !is_currency(unit) || !per.is_empty() => return None,
        Some(Unit::Count) => (fact.value, target.name.as_str(), scale),
        _ if unit == "pure" && fact.scale == -2 => (fact.value * 100.0, "%", 1.0),
        Some(Unit::Percent) => (fact.value * 100.0, "%", 1.0),
        _ if unit == "pure" => (fact.value, "", scale),
        _ => (fact.value, unit, scale),
    };
    let time = source.prepared.calendar.time(&fact.period, Some(kind))?;
    let row = source.document.structure.row_at(fact.span.start).map(|it| it.1);
    let quote = row.map(|it| it.span).or_else(|| sentence(source, fact.span))?;
    // Some filers tag a quarter's dividend with the whole year.
    if !per.is_empty()
        && time.months == Some(12)
        && quote.of(&source.document.text).contains("quarterly")
    {
        return None;
    }
    let mut sheets = source.sheets().filter(|it| it.0.span.contains(fact.span.start));
    let place = match sheets.any(|it| it.1.statement.is_some()) {
        true => Place::TagInStatement,
        false => Place::Tag,
    };
    let label = row.and_then(|it| it.path.last()).filter(|it| target.fit(&Words::of(it)).is_some());
    let reading = Reading { value, unit: unit.into(), scale, time, quote, cell: fact.span };
    Some(source.candidate(target, label.unwrap_or(&target.name), reading, place, fit))
}

fn sentence(source: &Source, tag: Span) -> Option<Span> {
    let text = &source.document.text;
    let start = text.floor_char_boundary(tag.start.saturating_sub(REACH_BYTES));
    let near = Span::new(start, text.floor_char_boundary(tag.end + REACH_BYTES));
    sentences::split(text, near).into_iter().find(|it| it.contains(tag.start))
}
