//! Links the registrations that match the question to the papers that the run found.

use crate::context::Context;
use inquest_analysis::studies::trials;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::trial::is_registry_page;
use std::collections::{BTreeSet, HashSet};

pub fn link(cx: &mut Context) -> Result<()> {
    if cx.state().registry_searches().next().is_none() {
        return Ok(());
    }
    let mut papers = Vec::new();
    for id in paper_records(cx.state()) {
        let document = cx.journal.document(&id)?;
        papers.push((cx.state().canonical(&id).clone(), trials::numbers(&document), document));
    }
    let mut links = Vec::new();
    for registration in relevant(cx)? {
        let meta = &cx.journal.document(&registration)?.meta;
        let reports = papers.iter().filter(|(_, numbers, paper)| {
            numbers.contains(&meta.key) || trials::lists(meta, &paper.meta)
        });
        let mut papers = Vec::from_iter(reports.map(|it| it.0.clone()));
        papers.dedup();
        links.push(TrialLink { registration, papers });
    }
    if cx.state().trials.as_ref() == Some(&links) {
        return Ok(());
    }
    cx.journal.record(Event::Trials(TrialLinks { trials: links }))
}

/// In the registry's order, each trial once.
fn relevant(cx: &mut Context) -> Result<Vec<SourceId>> {
    let state = cx.state();
    let mut hits = Vec::new();
    for search in state.registry_searches() {
        let Some(sub) = state.graph.get(search.query.subquestion) else { continue };
        let sources = search.outcome.iter().flat_map(|it| &it.hits).map(|it| &it.source);
        let kept = sources.filter(|it| !state.excluded.contains_key(*it));
        hits.extend(kept.map(|it| (sub.topic.clone(), it.clone())));
    }
    let (mut found, mut numbers) = (Vec::new(), HashSet::new());
    for (topic, id) in hits {
        let document = cx.journal.document(&id)?;
        if trials::is_relevant(&topic, &document) && numbers.insert(document.meta.key.clone()) {
            found.push(id);
        }
    }
    Ok(found)
}

/// The records of each work that may be a paper, a work's together. A news item or an
/// encyclopedia that names a trial does not publish it.
fn paper_records(state: &State) -> Vec<SourceId> {
    let is_paper = |source: &Source| {
        let provider = state.setup.providers.iter().find(|it| it.name == source.provider);
        let holds_papers = |kind: &Kind| matches!(kind, Kind::Own | Kind::Literature);
        source.meta.doi.is_some() || provider.is_some_and(|it| it.kinds.iter().all(holds_papers))
    };
    let works = BTreeSet::from_iter(state.found.iter().map(|it| state.canonical(&it.0)));
    let works = works.into_iter().filter(|work| state.records(work).any(is_paper));
    let records = works.flat_map(|work| state.records(work));
    records.filter(|it| !is_registry_page(&it.meta)).map(|it| it.id.clone()).collect()
}
