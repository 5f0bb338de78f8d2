//! Between searching and reading: fetches the whole text behind promising results, so that
//! each work is judged once, at its fullest.

use super::command::{commanded, reserved_searches};
use super::merge;
use super::routing::privacy::{LinkOrigin, link_origin};
use crate::context::Context;
use crate::trust;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_search::pages::{self, Fetched, Fetcher, Want};
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::task::JoinSet;

const HELD_BACK: &str = "held back, as only a private source gives this link; \
    search.share_private = true allows it";

/// Whether this round's results have links at all. Local files have none.
pub fn has_links(cx: &Context) -> bool {
    let state = cx.state();
    let hits = reserved_searches(state).flat_map(|search| &search.outcome).flat_map(|it| &it.hits);
    !state.paused
        && hits
            .filter_map(|hit| state.sources.get(&hit.source))
            .any(|source| source.meta.links().next().is_some())
}

/// Merges first, so that no work is fetched twice.
pub fn begin(cx: &mut Context) -> Result<()> {
    cx.begin(StepKind::Fetch, cx.state().round)?;
    merge::merge_new_sources(cx)
}

/// Fetches the wanted pages that have no outcome yet, committing each as it comes.
pub async fn fetch(cx: &mut Context) -> Result<()> {
    let mut tasks = JoinSet::new();
    for (source, (links, origin)) in wanted_pages(cx)? {
        if !cx.state().was_fetched(&source) && !cx.must_halt() {
            if origin == LinkOrigin::Private && !cx.state().policy.search.share_private {
                let miss = Miss { kind: MissKind::Blocked, reason: HELD_BACK.into() };
                record(cx, source, vec![(links[0].clone(), miss)], None)?;
                continue;
            }
            let client = cx.resources.connected(&cx.journal.state.policy.net)?;
            let fetcher = Fetcher::new(&client, &cx.state().policy)?;
            let result = cx.journal.document(&source)?;
            let want = match origin {
                LinkOrigin::User => {
                    let may_be_private = links.iter().all(|it| trust::is_named_by_person(it));
                    Want::Named { may_be_private }
                }
                _ => Want::Fullest,
            };
            tasks.spawn(async move {
                let Fetched { misses, text } = fetcher.fetch(&links, &result, want).await;
                (source, misses, text.map(|(url, text)| (url, pages::combine(&result, text))))
            });
        }
    }
    cx.progress.working(&format!("Round {}: fetching {} pages", cx.state().round, tasks.len()));
    while let Some((source, misses, page)) = cx.next(&mut tasks, None).await? {
        record(cx, source, misses, page)?;
    }
    Ok(())
}

/// One event for each attempt, in one transaction. The last stands for the source.
fn record(
    cx: &mut Context,
    source: SourceId,
    misses: Vec<(String, Miss)>,
    page: Option<(String, Document)>,
) -> Result<()> {
    for (url, miss) in misses {
        let fetch = Fetch { source: source.clone(), url, page: None, miss: Some(miss) };
        cx.journal.record(Event::Fetch(fetch))?;
    }
    if let Some((url, document)) = page {
        let provider = cx.state().sources.get(&source).map(|it| it.provider.clone());
        let passage = Span::new(0, document.text.len());
        let id = cx.journal.add_source(&provider.unwrap_or_default(), Arc::new(document))?;
        let page = Some(Page { source: id, passage });
        cx.journal.record(Event::Fetch(Fetch { source, url, page, miss: None }))?;
    }
    cx.journal.commit()
}

/// Each source to fetch, with its links and who gave them. This depends only
/// on the state at the step's start.
fn wanted_pages(cx: &mut Context) -> Result<BTreeMap<SourceId, (Vec<String>, LinkOrigin)>> {
    let state = cx.state();
    let settings = state.policy.read.clone();
    let mut room = state.policy.budget.sources.saturating_sub(state.read.len());
    let queues: Vec<_> =
        commanded(state).map(|(sub, branch)| (sub.topic.clone(), state.unread(branch))).collect();
    let mut wanted = BTreeMap::new();
    for (topic, mut readings) in queues {
        readings.sort_by_key(|reading| reading.rank);
        let mut places = if settings.full_text { settings.pages } else { 0 };
        for Reading { source, query, .. } in readings {
            let document = cx.journal.document(&source)?;
            let state = cx.state();
            let is_new = !state.was_read(&source)
                && !state.fetches.contains_key(&source)
                && !wanted.contains_key(&source);
            let linked = || state.records(&source).filter(|it| it.meta.links().next().is_some());
            let origin = linked().map(|it| link_origin(state, it)).min();
            let origin = origin.filter(|_| is_new && document.meta.extent != Extent::Full);
            let Some(origin) = origin else { continue };
            let givers = linked().filter(|it| link_origin(state, it) == origin);
            let links = Vec::from_iter(givers.flat_map(|it| it.meta.links()).cloned());
            let question = state.lead(query).map_or(&topic.ask, |lead| &lead.ask);
            if origin == LinkOrigin::User
                || places > 0
                    && room > 0
                    && inquest_analysis::is_promising(&document, question, topic.form)
            {
                (places, room) = (places.saturating_sub(1), room.saturating_sub(1));
                wanted.insert(source, (links, origin));
            }
        }
    }
    Ok(wanted)
}
