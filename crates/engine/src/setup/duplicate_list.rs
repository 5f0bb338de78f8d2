//! The ledger's copy of the records that an import merged or doubted, so that people can look them
//! over with no file at hand.

use crate::context::journal::Journal;
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use inquest_search::corpus::{self, Corpus, Merged};
use inquest_search::identity;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub source: Source,
    pub text: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct List {
    /// Each work's records as they were imported, with why each was merged. The first has the
    /// work's id.
    pub groups: Vec<Vec<(Listed, String)>>,
    pub possible: Vec<([Listed; 2], String)>,
}

impl Listed {
    fn new(document: Document) -> Self {
        Self { source: Source::new(corpus::NAME, &document), text: document.text }
    }

    fn document(&self) -> Document {
        self.source.document(self.text.clone())
    }
}

impl List {
    pub fn load(ledger: &Ledger, state: &State) -> Result<Self> {
        let Some(list) = &state.duplicates.list else { return Ok(Self::default()) };
        serde_json::from_str(&ledger.text(&list.text)?).map_err(|error| {
            let cause = format!("the list of duplicates cannot be read: {error}");
            Error::new(cause, "Run `inquest verify` to see what is damaged.")
        })
    }

    fn works(&self) -> impl Iterator<Item = &SourceId> {
        let merged = self.groups.iter().filter_map(|group| Some(&group.first()?.0));
        merged.chain(self.possible.iter().flat_map(|it| &it.0)).map(|it| &it.source.id)
    }

    /// Keeps the groups and pairs whose works pass a test.
    fn keep(&mut self, test: impl Fn(&[&SourceId]) -> bool) {
        self.groups.retain(|group| group.first().is_some_and(|it| test(&[&it.0.source.id])));
        self.possible.retain(|pair| test(&pair.0.each_ref().map(|it| &it.source.id)));
    }

    fn of(corpus: &Corpus) -> Result<Self> {
        let group = |Merged { work, records }| {
            let mut all =
                Vec::from_iter(records.into_iter().map(|(it, why)| (Listed::new(it), why)));
            if let Some(first) = all.first_mut() {
                first.0.source.id = Source::new(corpus::NAME, &work).id;
            }
            all
        };
        let pair = |(works, doubt): ([Document; 2], String)| (works.map(Listed::new), doubt);
        Ok(Self {
            groups: corpus.merged().map(|it| it.map(group)).collect::<Result<_>>()?,
            possible: corpus.possible().map(|it| it.map(pair)).collect::<Result<_>>()?,
        })
    }
}

/// A group's work, with nothing borrowed from the records that have left it.
pub fn work_of(group: &[(Listed, String)], has_left: impl Fn(&SourceId) -> bool) -> Option<Listed> {
    let ((first, _), others) = group.split_first()?;
    let others = Vec::from_iter(others.iter().filter(|it| !has_left(&it.0.source.id)));
    let mut work = first.document();
    identity::combine(&mut work, others.iter().map(|it| it.0.document()));
    let duplicate = |(it, reason): &&(Listed, String)| Duplicate {
        key: it.source.meta.key.clone(),
        reason: reason.clone(),
    };
    work.meta.duplicates = others.iter().map(duplicate).collect();
    Some(Listed { source: Source { meta: work.meta, ..first.source.clone() }, text: work.text })
}

/// Does nothing if the run has this list already. `pool` has the works that are screened.
pub fn record(journal: &mut Journal, corpus: &Corpus, pool: &[SourceId]) -> Result<()> {
    let (mut list, pool) = (List::of(corpus)?, HashSet::<_>::from_iter(pool));
    if !list.works().all(|id| pool.contains(id)) {
        // A renamed export's records keep their old ids, and so their place in the old list.
        list.keep(|ids| ids.iter().all(|id| pool.contains(id)));
        let mut old = List::load(&journal.ledger, &journal.state)?;
        let listed = HashSet::<_>::from_iter(list.works().cloned());
        old.keep(|ids| {
            ids.iter().all(|id| pool.contains(id)) && !ids.iter().all(|id| listed.contains(*id))
        });
        list.groups.append(&mut old.groups);
        list.possible.append(&mut old.possible);
    }
    let json = serde_json::to_string(&list).map_err(|error| {
        Error::new(format!("the duplicates cannot be stored: {error}"), "Please report this.")
    })?;
    let is_recorded = match &journal.state.duplicates.list {
        Some(stored) => stored.text == sha256(&json),
        None => list.groups.is_empty() && list.possible.is_empty(),
    };
    if is_recorded {
        return Ok(());
    }
    let possible = list.possible.into_iter().map(|pair| pair.0.map(|it| it.source.id)).collect();
    let (text, merged) = (journal.store(json), corpus.duplicates());
    journal.record(Event::DuplicateList(DuplicateList { text, merged, possible }))
}
