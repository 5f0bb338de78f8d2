//! Ties each newly quoted source to those that it is not independent of.

use super::Run;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::origins::Provenance;
use std::collections::{BTreeSet, HashMap};

pub type Provenances = HashMap<SourceId, Provenance>;

impl Run {
    pub(super) fn trace_origins(&mut self) -> Result<()> {
        let state = self.state();
        let quoted = |judgments: &[Judgment]| -> BTreeSet<SourceId> {
            let quoted =
                judgments.iter().filter(|it| it.verdict.relevant && !it.verdict.quotes.is_empty());
            quoted.map(|it| it.reading.source.clone()).collect()
        };
        let (before, fresh) = state.judgments.split_at(state.judged_before);
        let known = quoted(before);
        // The oldest of a group is taken for its original.
        let by_age = |mut ids: Vec<SourceId>| {
            ids.sort_by_key(|id| {
                state.sources.get(id).and_then(|it| it.meta.published.clone()).unwrap_or("~".into())
            });
            ids
        };
        let new = by_age(Vec::from_iter(&quoted(fresh) - &known));
        let mut earlier = by_age(Vec::from_iter(known));
        for id in earlier.iter().chain(&new) {
            if !self.cache.provenances.contains_key(id) {
                let document = self.journal.document(id)?;
                let provenance = Provenance::new(&document, is_catalogued(self.state(), id));
                self.cache.provenances.insert(id.clone(), provenance);
            }
        }
        for source in new {
            for tie in ties(self.state(), &self.cache.provenances, &earlier, &source) {
                self.journal.record(Event::Origin(tie))?;
            }
            earlier.push(source);
        }
        Ok(())
    }
}

fn is_catalogued(state: &State, id: &SourceId) -> bool {
    let is_catalogue = |name: &str| {
        state.setup.providers.iter().any(|it| it.name == name && it.kinds == [Kind::Literature])
    };
    state.records(id).any(|record| is_catalogue(&record.provider))
}

/// Puts a source in the first group that it is linked to, and every other such group too.
/// Each tie leads straight to the head of the group.
fn ties(
    state: &State,
    all: &Provenances,
    earlier: &[SourceId],
    source: &SourceId,
) -> Vec<SourceLink> {
    let shared = |a: &SourceId, b: &SourceId| all[a].shared(&all[b]);
    let links: Vec<_> =
        earlier.iter().filter_map(|other| Some((other, shared(other, source)?))).collect();
    let Some((first, first_reason)) = links.first() else { return Vec::new() };
    let head = state.origin(first);
    let tie = |member: &SourceId, through: &SourceId, reason: &str| {
        let label = state.sources.get(through).map_or("another source", Source::label);
        let reason =
            shared(head, member).unwrap_or_else(|| format!("through “{label}” ({reason})"));
        SourceLink { source: member.clone(), to: head.clone(), reason }
    };
    let joined = earlier.iter().filter(|it| state.origin(it) != head).filter_map(|member| {
        let (_, reason) = links.iter().find(|it| state.origin(it.0) == state.origin(member))?;
        Some(tie(member, source, reason))
    });
    [tie(source, first, first_reason)].into_iter().chain(joined).collect()
}
