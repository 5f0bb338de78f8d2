//! Links each newly quoted source to those that it is not independent of.

use crate::context::Context;
use crate::context::cache::Provenances;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::origins::Provenance;
use std::collections::{BTreeSet, HashSet};

pub fn trace_origins(cx: &mut Context) -> Result<()> {
    // After a resume, the sources of earlier rounds have their links already.
    for source in newly_quoted(cx, cx.state().judged_before) {
        index_source(cx, source)?;
    }
    let first_new = cx.cache.provenances.sources.len();
    for source in newly_quoted(cx, cx.state().judgments.len()) {
        let number = index_source(cx, source)?;
        for link in group_links(&cx.cache.provenances, cx.state(), number, first_new) {
            cx.journal.record(Event::Origin(link))?;
        }
    }
    Ok(())
}

/// The sources not yet indexed that the judgments up to `end` quote, oldest first.
fn newly_quoted(cx: &mut Context, end: usize) -> Vec<SourceId> {
    let (state, known) = (&cx.journal.state, &mut cx.cache.provenances);
    let start = std::mem::replace(&mut known.judgments_seen, end);
    let judgments = state.judgments.get(start..end).into_iter().flatten();
    let quoted = judgments.filter(|it| it.verdict.relevant && !it.verdict.quotes.is_empty());
    let sources = BTreeSet::from_iter(quoted.map(|it| &it.reading.source));
    let new = sources.into_iter().filter(|id| !known.numbers.contains_key(id));
    let mut new = Vec::from_iter(new.cloned());
    new.sort_by_key(|id| published(state, id));
    new
}

fn index_source(cx: &mut Context, source: SourceId) -> Result<usize> {
    let document = cx.journal.document(&source)?;
    let provenance = Provenance::new(&document, is_catalogued(cx.state(), &source));
    let known = &mut cx.cache.provenances;
    let number = known.sources.len();
    known.index.add(provenance);
    known.numbers.insert(source.clone(), number);
    known.sources.push(source);
    Ok(number)
}

/// A sort key that puts undated sources last.
fn published<'a>(state: &'a State, id: &SourceId) -> &'a str {
    state.sources.get(id).and_then(|it| it.meta.published.as_deref()).unwrap_or("~")
}

fn is_catalogued(state: &State, id: &SourceId) -> bool {
    let is_catalogue = |name: &str| {
        state.setup.providers.iter().any(|it| it.name == name && it.kinds == [Kind::Literature])
    };
    state.records(id).any(|record| is_catalogue(&record.provider))
}

/// Puts a source in the first group that it is linked to, and every other such group too.
/// Each link leads straight to the head of the group. This round's sources start at `first_new`.
fn group_links(
    known: &Provenances,
    state: &State,
    number: usize,
    first_new: usize,
) -> Vec<SourceLink> {
    let origin = |at: usize| state.origin(&known.sources[at]);
    // The oldest source of the earlier rounds is taken for the original.
    let order =
        |at: usize| (at >= first_new, published(state, &known.sources[at]), &known.sources[at]);
    let mut links = known.index.links(number);
    links.sort_by_key(|(at, _)| order(*at));
    let Some((first, first_reason)) = links.first() else { return Vec::new() };
    let head = origin(*first);
    let link = |member: usize, through: usize, reason: &str| {
        let label =
            state.sources.get(&known.sources[through]).map_or("another source", Source::label);
        let direct = known.numbers.get(head).and_then(|&head| known.index.shared(head, member));
        let reason = direct.unwrap_or_else(|| format!("through “{label}” ({reason})"));
        SourceLink { source: known.sources[member].clone(), to: head.clone(), reason }
    };
    let mut groups = HashSet::<_>::from_iter(links.iter().map(|(at, _)| origin(*at)));
    groups.remove(head);
    let mut members = Vec::new();
    if !groups.is_empty() {
        members.extend((0..number).filter(|&at| groups.contains(origin(at))));
        members.sort_by_key(|&at| order(at));
    }
    let joined = members.into_iter().filter_map(|member| {
        let (_, reason) = links.iter().find(|(at, _)| origin(*at) == origin(member))?;
        Some(link(member, number, reason))
    });
    [link(number, *first, first_reason)].into_iter().chain(joined).collect()
}
