//! Between searching and reading: fetches the whole text behind promising results, so that
//! each work is judged once, at its fullest.

use super::command::{commanded, reserved_searches};
use super::merge;
use crate::context::Context;
use crate::trust;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_search::pages;
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::task::JoinSet;

const HELD_BACK: &str = "held back, as only a private source gives this link; \
    search.share_private = true allows it";

/// Who gave a link, the most preferred first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LinkOrigin {
    User,
    Public,
    Private,
}

/// Whether this round's results have links at all. Local files have none.
pub fn has_links(cx: &Context) -> bool {
    let state = cx.state();
    let hits = reserved_searches(state).flat_map(|search| &search.outcome).flat_map(|it| &it.hits);
    !state.paused
        && hits
            .filter_map(|hit| state.sources.get(&hit.source))
            .any(|source| source.meta.link.is_some())
}

/// Merges first, so that no work is fetched twice.
pub fn begin(cx: &mut Context) -> Result<()> {
    cx.begin(StepKind::Fetch, cx.state().round)?;
    merge::merge_new_sources(cx)
}

/// Fetches the wanted pages that have no outcome yet, committing each as it comes.
pub async fn fetch(cx: &mut Context) -> Result<()> {
    let mut tasks = JoinSet::new();
    for (source, (url, origin)) in wanted_pages(cx)? {
        if !cx.state().was_fetched(&source) && !cx.must_halt() {
            if origin == LinkOrigin::Private && !cx.state().policy.search.share_private {
                let miss = Some(Miss { kind: MissKind::Blocked, reason: HELD_BACK.into() });
                cx.journal.record(Event::Fetch(Fetch { source, url, page: None, miss }))?;
                cx.journal.commit()?;
                continue;
            }
            let client = cx.resources.connected(&cx.journal.state.policy.net)?;
            let result = cx.journal.document(&source)?;
            let named = origin == LinkOrigin::User && trust::is_named_by_person(&url);
            tasks.spawn(
                async move { (pages::fetch(&client, &url, named, &result).await, source, url) },
            );
        }
    }
    cx.progress.working(&format!("Round {}: fetching {} pages", cx.state().round, tasks.len()));
    while let Some((fetched, source, url)) = cx.next(&mut tasks, None).await? {
        let mut fetch = Fetch { source, url, page: None, miss: None };
        match fetched {
            Ok(document) => {
                let provider = cx
                    .state()
                    .sources
                    .get(&fetch.source)
                    .map(|it| it.provider.clone())
                    .unwrap_or_default();
                let passage = Span::new(0, document.text.len());
                fetch.page = Some(Page {
                    source: cx.journal.add_source(&provider, Arc::new(document))?,
                    passage,
                });
            }
            Err(miss) => fetch.miss = Some(miss),
        }
        cx.journal.record(Event::Fetch(fetch))?;
        cx.journal.commit()?;
    }
    Ok(())
}

/// Each source to fetch, with its link and who gave that. This depends only
/// on the state at the step's start.
fn wanted_pages(cx: &mut Context) -> Result<BTreeMap<SourceId, (String, LinkOrigin)>> {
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
            let links = state.records(&source).filter_map(|record| {
                let origin = match record.provider.as_str() {
                    pages::NAMED => LinkOrigin::User,
                    provider if state.is_outside(provider) => LinkOrigin::Public,
                    _ => LinkOrigin::Private,
                };
                Some((record.meta.link.clone()?, origin))
            });
            let link = links
                .min_by_key(|(_, origin)| *origin)
                .filter(|_| is_new && document.meta.extent != Extent::Full);
            let Some((link, origin)) = link else { continue };
            let question = state.lead(query).map_or(&topic.ask, |lead| &lead.ask);
            if origin == LinkOrigin::User
                || places > 0
                    && room > 0
                    && inquest_analysis::is_promising(&document, question, topic.form)
            {
                (places, room) = (places.saturating_sub(1), room.saturating_sub(1));
                wanted.insert(source, (link, origin));
            }
        }
    }
    Ok(wanted)
}
