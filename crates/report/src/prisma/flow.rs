//! The counts of PRISMA 2020's flow diagram. Each record is in one of them, so they add up:
//!
//! - records = duplicates + unscreened + screened
//! - screened = excluded + awaiting + conflicts + sought (or, with no full texts, included)
//! - sought = not retrieved + assessed
//! - assessed = excluded + awaiting + conflicts + included, all at full text

use super::records::{Disposition, ScreenedRecord, screened};
use inquest_common::text::{count, grouped, one_line};
use inquest_core::record::{Decision, ProviderInfo, Rule, Stage};
use inquest_core::state::State;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::HashMap;

#[derive(Serialize)]
pub struct Flow {
    pub records: usize,
    pub databases: Vec<Tally>,
    pub duplicates: usize,
    /// Files and lines that gave no record.
    pub not_read: usize,
    pub unscreened: usize,
    pub screened: usize,
    pub excluded: usize,
    pub reasons: Vec<Tally>,
    pub awaiting: usize,
    pub conflicts: usize,
    /// Unset until that stage has begun.
    pub full_text: Option<FullText>,
    pub included: usize,
    /// How many of those included were known beforehand, and how many are retracted.
    pub known: usize,
    pub retracted: usize,
    /// Whether a program made these judgments, so that a person has yet to screen the records.
    pub provisional: bool,
    pub finished: bool,
    /// Why the rest is unscreened. Unset while screening goes on.
    #[serde(skip)]
    pub stop: Option<Rule>,
}

#[derive(Serialize)]
pub struct FullText {
    pub sought: usize,
    pub not_retrieved: usize,
    /// Those not retrieved that nobody has yet marked as not retrievable.
    pub missing: usize,
    pub assessed: usize,
    pub excluded: usize,
    pub reasons: Vec<Tally>,
    pub awaiting: usize,
    pub conflicts: usize,
}

/// The records of one database, or those excluded for one reason.
#[derive(Serialize)]
pub struct Tally {
    pub name: String,
    pub records: usize,
}

impl Flow {
    pub fn of(state: &State) -> Self {
        let all = screened(state);
        let at = |stage, disposition| {
            Vec::from_iter(
                all.iter().filter(|it| (it.stage, it.disposition) == (stage, disposition)),
            )
        };
        let providers = &state.setup.providers;
        let sum = |of: fn(&ProviderInfo) -> usize| providers.iter().map(of).sum::<usize>();
        let duplicates = sum(|it| it.duplicates) + state.merges.len();
        let present = sum(|it| it.works.unwrap_or(0) + it.duplicates);
        let records = present.max(duplicates + all.len());
        let databases = Vec::from_iter(providers.iter().flat_map(databases));
        let gone = records - databases.iter().map(|it| it.1).sum::<usize>();
        let gone = ("Screened, and since taken out of the files".to_owned(), gone);
        let included =
            Vec::from_iter(all.iter().filter(|it| it.disposition == Disposition::Included));
        let full_text = state.has_full_text_stage().then(|| {
            let sought = all.iter().filter(|it| it.stage == Stage::FullText).count();
            let not_retrieved = at(Stage::FullText, Disposition::NotRetrieved).len();
            let excluded = at(Stage::FullText, Disposition::Excluded);
            FullText {
                sought,
                not_retrieved,
                missing: state.missing_full_texts().len(),
                assessed: sought - not_retrieved,
                excluded: excluded.len(),
                reasons: reasons(&excluded),
                awaiting: at(Stage::FullText, Disposition::Awaiting).len(),
                conflicts: at(Stage::FullText, Disposition::Conflict).len(),
            }
        });
        let (excluded, known) = (at(Stage::Abstract, Disposition::Excluded), state.known());
        let mut flow = Self {
            records,
            databases: tally(databases.into_iter().chain([gone])),
            duplicates,
            not_read: sum(|it| it.unread.len()),
            unscreened: records - duplicates - all.len(),
            screened: all.len(),
            excluded: excluded.len(),
            reasons: if state.is_first_look() { Vec::new() } else { reasons(&excluded) },
            awaiting: at(Stage::Abstract, Disposition::Awaiting).len(),
            conflicts: at(Stage::Abstract, Disposition::Conflict).len(),
            full_text,
            included: included.len(),
            known: included.iter().filter(|it| known.contains(it.source)).count(),
            retracted: included.iter().filter(|it| state.is_retracted(it.source)).count(),
            provisional: state.is_first_look(),
            finished: false,
            stop: state.stopped_by(),
        };
        flow.finished = !flow.provisional && flow.remaining().is_none();
        flow
    }

    /// What is still to be done, as a sentence.
    pub fn remaining(&self) -> Option<String> {
        let full_text = self.full_text.as_ref();
        let left = [
            (if self.stop.is_none() { self.unscreened } else { 0 }, "record", " not yet screened"),
            (self.awaiting, "record", " awaiting another screener"),
            (self.conflicts + full_text.map_or(0, |it| it.conflicts), "conflict", " to settle"),
            (full_text.map_or(0, |it| it.awaiting), "full text", " awaiting a decision"),
            (
                full_text.map_or(0, |it| it.missing),
                "full text",
                " to find or to mark as not retrievable",
            ),
        ];
        let left = left.into_iter().filter(|it| it.0 > 0);
        let left = Vec::from_iter(left.map(|(number, noun, rest)| count(number, noun) + rest));
        let so_far = full_text.map_or(String::new(), |it| {
            let (sought, included) = (count(it.sought, "record"), grouped(self.included));
            format!(" Only records included on their full text now count as included: so far {included} of the {sought} that passed on title and abstract.")
        });
        (!left.is_empty()).then(|| format!("The counts will change: {}.{so_far}", left.join(", ")))
    }
}

/// The decision that stopped the review, or else what the stop rules make of the present answers.
/// A team gets none while records are unsettled, since the bound would show how those lean.
pub fn present_decision(state: &State) -> Option<Decision> {
    let recorded = state.decisions.last()?;
    if state.stopped_by().is_some() || state.is_first_look() {
        return Some(recorded.clone());
    }
    state.unsettled().is_empty().then(|| inquest_core::stop::decide(state, &state.policy))
}

/// Each export's count, or the collection's if the ledger has none, as in format 1.
fn databases(provider: &ProviderInfo) -> Vec<(String, usize)> {
    let total = provider.works.unwrap_or(0) + provider.duplicates;
    if !(1..=total).contains(&provider.imports.iter().map(|it| it.records).sum()) {
        return vec![(provider.label.clone(), total)];
    }
    let named = provider.imports.iter().map(|it| {
        (if it.database.is_empty() { &it.file } else { &it.database }.clone(), it.records)
    });
    named.collect()
}

fn reasons(excluded: &[&ScreenedRecord]) -> Vec<Tally> {
    let reason = |it: &&ScreenedRecord| match it.reason.trim().trim_end_matches('.') {
        "" => ("No reason given".to_owned(), 1),
        reason => (reason.to_owned(), 1),
    };
    tally(excluded.iter().map(reason))
}

/// Sums the counts of names that differ only in case or spacing. The largest comes first.
fn tally(counts: impl Iterator<Item = (String, usize)>) -> Vec<Tally> {
    let mut sums = HashMap::new();
    for (name, records) in counts.filter(|it| it.1 > 0) {
        let name = one_line(&name);
        sums.entry(name.to_lowercase()).or_insert(Tally { name, records: 0 }).records += records;
    }
    let mut sums = Vec::from_iter(sums.into_values());
    sums.sort_by_cached_key(|it| (Reverse(it.records), it.name.to_lowercase()));
    sums
}
