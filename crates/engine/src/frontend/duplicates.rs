//! Lists a review's duplicates, and checks what a person decides of a pair.

use crate::setup::duplicate_list::{List, work_of};
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use std::collections::{BTreeSet, HashMap, HashSet};

pub use crate::setup::duplicate_list::Listed;

const SHOWN_BYTES: usize = 4000;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Both are screened, until a person says otherwise.
    Possible,
    Merged,
    Separate,
}

pub struct Pair {
    /// If they are merged, the first is the one that is kept.
    pub records: [Listed; 2],
    pub status: Status,
    /// Why the import merged or doubted them. Empty if it did neither.
    pub reason: String,
    pub is_decided: bool,
}

/// What a person says of two records.
pub struct Choice {
    pub kept: SourceId,
    pub other: SourceId,
    pub same: bool,
    /// The pair's status as their page showed it, by its name.
    pub seen: Option<String>,
}

pub struct Duplicates<'a> {
    ledger: &'a Ledger,
    state: &'a State,
    list: List,
    /// The work of each record that the import merged away, and nobody has brought back.
    folded: HashMap<SourceId, SourceId>,
}

impl Listed {
    /// What a person compares, each with its name.
    pub fn fields(&self) -> [(&'static str, String); 9] {
        let meta = &self.source.meta;
        let text = if self.text == meta.title { "" } else { &self.text };
        let shown = &text[..text.floor_char_boundary(SHOWN_BYTES)];
        [
            ("Title", meta.title.clone()),
            ("Authors", meta.authors.join("; ")),
            ("Date", meta.published.clone().unwrap_or_default()),
            ("Journal", meta.venue.clone().unwrap_or_default()),
            ("Volume and pages", meta.paper.locator().unwrap_or_default()),
            ("DOI", meta.doi.clone().unwrap_or_default()),
            ("PubMed id", meta.pmid.clone().unwrap_or_default()),
            ("File", meta.file.clone().unwrap_or_default()),
            ("Abstract", one_line(shown) + if shown.len() < text.len() { " …" } else { "" }),
        ]
    }
}

impl<'a> Duplicates<'a> {
    pub fn open(ledger: &'a Ledger, state: &'a State) -> Result<Self> {
        let list = List::load(ledger, state)?;
        let mut folded = HashMap::new();
        for ((first, _), others) in list.groups.iter().filter_map(|it| it.split_first()) {
            let ids = others.iter().map(|it| it.0.source.id.clone());
            let ids = ids.filter(|id| !state.duplicates.restored.contains(id));
            folded.extend(ids.map(|id| (id, first.source.id.clone())));
        }
        Ok(Self { ledger, state, list, folded })
    }

    pub fn pairs(&self) -> Result<Vec<Pair>> {
        let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
        let mut add = |mut records: [Listed; 2], reason: &str| {
            let [a, b] = records.each_ref().map(|it| it.source.id.clone());
            let decision = self.state.duplicates.decision(&a, &b);
            if decision.is_some_and(|it| it.kept == b) {
                records.reverse();
            }
            if seen.insert([(&a).min(&b).clone(), (&a).max(&b).clone()]) {
                let (status, is_decided) = (self.status(&a, &b), decision.is_some());
                pairs.push(Pair { records, status, reason: reason.into(), is_decided });
            }
        };
        for (records, doubt) in &self.list.possible {
            add(records.clone(), doubt);
        }
        for ((first, _), others) in self.list.groups.iter().filter_map(|it| it.split_first()) {
            others.iter().for_each(|(other, reason)| add([first.clone(), other.clone()], reason));
        }
        let decided =
            self.state.duplicates.decisions().into_iter().map(|it| (&it.kept, &it.other, ""));
        let links =
            self.state.merges.values().filter(|it| !self.state.duplicates.is_joined(&it.source));
        for (kept, other, reason) in
            decided.chain(links.map(|it| (&it.to, &it.source, &*it.reason)))
        {
            add([self.record(kept)?, self.record(other)?], reason);
        }
        Ok(pairs)
    }

    /// The record with this key or id. A merged record is itself, and not its work.
    pub fn find(&self, name: &str) -> Result<SourceId> {
        let drawn = self.state.searched_sources().filter_map(|id| self.state.sources.get(id));
        let all = self.listed().map(|it| &it.source).chain(drawn);
        let named = all.filter(|it| it.meta.key == name || it.id.0 == name).map(|it| &it.id);
        let named = BTreeSet::from_iter(named);
        match Vec::from_iter(named).as_slice() {
            [only] => Ok((*only).clone()),
            [] => Err(unknown(name)),
            several => {
                let ids = Vec::from_iter(several.iter().map(|it| it.0.as_str())).join(", ");
                Err(Error::new(
                    format!("`{name}` fits several records: {ids}"),
                    "Give one of those ids.",
                ))
            }
        }
    }

    /// The decision, unless it is stale or would lose what the review knows of a record.
    pub(super) fn check(&self, choice: &Choice, at: String) -> Result<Deduplication> {
        let (state, same) = (self.state, choice.same);
        let [a, b] = [self.record(&choice.kept)?.source, self.record(&choice.other)?.source];
        let (both, status) =
            (format!("{} and {}", a.meta.key, b.meta.key), self.status(&a.id, &b.id));
        let refuse = |cause: String, next: &str| Err(Error::new(cause, next));
        if a.id == b.id {
            return refuse(format!("{} is named twice", a.meta.key), "Name two records.");
        }
        if choice.seen.as_ref().is_some_and(|seen| *seen != name_of(status)) {
            let cause = format!("{both} are now {}", name_of(status));
            return refuse(cause, "They were settled in another tab or window. Reload the page.");
        }
        if status == if same { Status::Merged } else { Status::Separate } {
            return refuse(
                format!("{both} are {} already", name_of(status)),
                "Nothing needs doing.",
            );
        }
        let [kept, other] = [&a.id, &b.id].map(|it| self.holder(it).clone());
        if !same {
            // Of two records that the import merged, one that does not stand for the work leaves it.
            let leaving = [&b.id, &a.id].into_iter().find(|it| self.holder(it) != *it);
            return Ok(match leaving.filter(|_| kept == other) {
                Some(other) => {
                    Deduplication { kept, other: other.clone(), same, restores: true, at }
                }
                None => {
                    let is_reversed = *state.canonical(&kept) == other;
                    let (kept, other) = if is_reversed { (other, kept) } else { (kept, other) };
                    Deduplication { kept, other, same, restores: false, at }
                }
            });
        }
        let holds = |id: &SourceId| {
            let id = state.canonical(id);
            let is_given = state.is_relevant(id) && state.cast(Stage::Abstract, id).is_empty();
            [is_given, state.full_text(id).is_some(), !state.excluded.contains_key(id)]
        };
        let what = ["is included already", "has the full text", "is the one that was not left out"];
        let mut lost = what.iter().zip(holds(&other).into_iter().zip(holds(&kept)));
        if let Some((what, _)) = lost.find(|(_, (dropped, kept))| *dropped && !kept) {
            return refuse(format!("{} {what}", b.meta.key), "Keep that record instead.");
        }
        Ok(Deduplication { kept, other, same, restores: false, at })
    }

    /// The events that record a decision, and the texts that they name.
    pub(super) fn events(&self, decision: Deduplication) -> Result<(Vec<Event>, Vec<String>)> {
        let (mut events, mut texts) = (Vec::new(), Vec::new());
        for id in [&decision.kept, &decision.other] {
            let loses_record = decision.restores && *id == decision.kept;
            if self.state.sources.contains_key(id) && !loses_record {
                continue;
            }
            let work = self.work_after(id, &decision);
            let Listed { source, text } = work.map_or_else(|| self.record(id), Ok)?;
            events.push(Event::Source(source));
            texts.push(text);
        }
        events.push(Event::Deduplication(decision));
        Ok((events, texts))
    }

    /// A work that the import merged, with the records that it still has after a decision.
    pub(super) fn work_after(&self, id: &SourceId, decision: &Deduplication) -> Option<Listed> {
        let has_left = |id: &SourceId| {
            self.state.duplicates.restored.contains(id)
                || decision.restores && *id == decision.other
        };
        let mut groups = self.list.groups.iter();
        work_of(groups.find(|it| it.first().is_some_and(|it| it.0.source.id == *id))?, has_left)
    }

    fn status(&self, a: &SourceId, b: &SourceId) -> Status {
        let [a, b] = [a, b].map(|it| self.holder(it));
        match self.state.duplicates.decision(a, b) {
            _ if self.state.canonical(a) == self.state.canonical(b) => Status::Merged,
            Some(_) => Status::Separate,
            None => Status::Possible,
        }
    }

    /// The work that the import folded a record into, or else the record.
    fn holder<'b>(&'b self, id: &'b SourceId) -> &'b SourceId {
        self.folded.get(id).unwrap_or(id)
    }

    fn listed(&self) -> impl Iterator<Item = &Listed> {
        let merged = self.list.groups.iter().flatten().map(|it| &it.0);
        merged.chain(self.list.possible.iter().flat_map(|it| &it.0))
    }

    pub fn record(&self, id: &SourceId) -> Result<Listed> {
        if let Some(source) = self.state.sources.get(id).filter(|it| it.provider != FULL_TEXT) {
            return Ok(Listed { source: source.clone(), text: self.ledger.text(&source.text)? });
        }
        self.listed().find(|it| it.source.id == *id).cloned().ok_or_else(|| unknown(&id.0))
    }
}

fn unknown(name: &str) -> Error {
    let cause = format!("the review has no record `{}`", one_line(name));
    Error::new(cause, "Name one that is among the duplicates, or that has come up for screening.")
}
