//! Between searching and reading: fetches the whole text behind promising results, so that
//! each work is judged once, at its fullest.

use super::Run;
use super::coordinator::{commanded, ordered};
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
enum Giver {
    User,
    Public,
    Private,
}

impl Run {
    /// Whether this round's results have links at all. Local files have none.
    pub(super) fn may_fetch(&self) -> bool {
        let state = self.state();
        let hits = ordered(state).flat_map(|search| &search.outcome).flat_map(|it| &it.hits);
        !state.paused
            && hits
                .filter_map(|hit| state.sources.get(&hit.source))
                .any(|source| source.meta.link.is_some())
    }

    /// Merges first, so that no work is fetched twice.
    pub(super) fn begin_fetching(&mut self) -> Result<()> {
        self.begin(StepKind::Fetch, self.state().round)?;
        self.merge_new_sources()
    }

    /// Fetches the wanted pages that have no outcome yet, committing each as it comes.
    pub(super) async fn fetch(&mut self) -> Result<()> {
        let mut tasks = JoinSet::new();
        for (source, (url, giver)) in self.wanted_pages()? {
            if !self.state().was_fetched(&source) && !self.must_halt() {
                if giver == Giver::Private && !self.state().policy.search.share_private {
                    let miss = Some(Miss { kind: MissKind::Blocked, reason: HELD_BACK.into() });
                    self.journal.record(Event::Fetch(Fetch { source, url, page: None, miss }))?;
                    self.journal.commit()?;
                    continue;
                }
                let client = self.resources.connected(&self.journal.state.policy.net)?;
                let result = self.journal.document(&source)?;
                let named = giver == Giver::User && super::trust::is_named_by_person(&url);
                tasks.spawn(async move {
                    (pages::fetch(&client, &url, named, &result).await, source, url)
                });
            }
        }
        self.progress.working(&format!(
            "Round {}: fetching {} pages",
            self.state().round,
            tasks.len()
        ));
        while let Some((fetched, source, url)) = self.next(&mut tasks, None).await? {
            let mut fetch = Fetch { source, url, page: None, miss: None };
            match fetched {
                Ok(document) => {
                    let provider = self
                        .state()
                        .sources
                        .get(&fetch.source)
                        .map(|it| it.provider.clone())
                        .unwrap_or_default();
                    let passage = Span::new(0, document.text.len());
                    fetch.page = Some(Page {
                        source: self.journal.add_source(&provider, Arc::new(document))?,
                        passage,
                    });
                }
                Err(miss) => fetch.miss = Some(miss),
            }
            self.journal.record(Event::Fetch(fetch))?;
            self.journal.commit()?;
        }
        Ok(())
    }

    /// Each source to fetch, with its link and who gave that. This depends only
    /// on the state at the step's start.
    fn wanted_pages(&mut self) -> Result<BTreeMap<SourceId, (String, Giver)>> {
        let state = self.state();
        let settings = state.policy.read.clone();
        let mut room = state.policy.budget.sources.saturating_sub(state.read.len());
        let queues: Vec<_> = commanded(state)
            .map(|(sub, branch)| (sub.topic.clone(), state.unread(branch)))
            .collect();
        let mut wanted = BTreeMap::new();
        for (topic, mut readings) in queues {
            readings.sort_by_key(|reading| reading.rank);
            let mut places = if settings.full_text { settings.pages } else { 0 };
            for Reading { source, query, .. } in readings {
                let document = self.journal.document(&source)?;
                let state = self.state();
                let is_new = !state.was_read(&source)
                    && !state.fetches.contains_key(&source)
                    && !wanted.contains_key(&source);
                let links = state.records(&source).filter_map(|record| {
                    let giver = match record.provider.as_str() {
                        pages::NAMED => Giver::User,
                        provider if state.is_outside(provider) => Giver::Public,
                        _ => Giver::Private,
                    };
                    Some((record.meta.link.clone()?, giver))
                });
                let link = links
                    .min_by_key(|(_, giver)| *giver)
                    .filter(|_| is_new && document.meta.extent != Extent::Full);
                let Some((link, giver)) = link else { continue };
                let question = state.lead(query).map_or(&topic.ask, |lead| &lead.ask);
                if giver == Giver::User
                    || places > 0
                        && room > 0
                        && inquest_analysis::is_promising(&document, question, topic.form)
                {
                    (places, room) = (places.saturating_sub(1), room.saturating_sub(1));
                    wanted.insert(source, (link, giver));
                }
            }
        }
        Ok(wanted)
    }
}
