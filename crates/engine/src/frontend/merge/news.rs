//! What another copy of a review's ledger has that this one lacks, and whether it can count here.

use crate::context::journal::{Journal, load};
use crate::setup::pool_copy;
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::Ledger;
use inquest_search::corpus;
use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

/// A run, with its events that a merge looks at.
pub struct History {
    pub state: State,
    hashes: HashSet<String>,
    entries: Vec<Entry>,
}

/// What the other copy has, and this one lacks.
#[derive(Default)]
pub struct News {
    pub votes: Vec<Vote>,
    pub attachments: Vec<Attachment>,
    pub files: Vec<FullTextFile>,
    pub exclusions: Vec<RequestEvent>,
    pub deduplications: Vec<Deduplication>,
    pub notes: Vec<String>,
}

impl History {
    pub fn of(ledger: &Ledger, run: &str) -> Result<Self> {
        let (mut hashes, mut entries) = (HashSet::new(), Vec::new());
        let state = load(ledger, run, |state, entry| {
            hashes.insert(entry.hash.clone());
            let event = as_vote(state, entry).map_or_else(|| entry.event.clone(), Event::Vote);
            if matches!(event, Event::Vote(_) | Event::Attachment(_) | Event::Deduplication(_)) {
                entries.push(Entry { event, ..entry.clone() });
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Self { state, hashes, entries })
    }

    fn has_attached(&self, attachment: &Attachment) -> bool {
        self.entries.iter().any(|it| matches!(&it.event, Event::Attachment(it) if it == attachment))
    }
}

/// An overruling, or a person's judgment of format 1, as the vote that it amounts to.
fn as_vote(state: &State, entry: &Entry) -> Option<Vote> {
    let (source, relevant, reason, adjudicates) = match &entry.event {
        Event::Overruling(it) => (&it.source, it.relevant, &it.reason, true),
        Event::Judgment(Judgment { reading, verdict, .. })
            if state.is_screened_by_people() && !state.known().contains(&reading.source) =>
        {
            (&reading.source, verdict.relevant, &verdict.reason, false)
        }
        _ => return None,
    };
    Some(Vote {
        source: source.clone(),
        stage: Stage::Abstract,
        screener: String::new(),
        verdict: Some(Eligibility::of(relevant)),
        reason: if reason == NO_REASON { String::new() } else { reason.clone() },
        note: String::new(),
        adjudicates,
        at: entry.at.clone(),
    })
}

fn vote_in(entry: &Entry) -> Option<&Vote> {
    if let Event::Vote(vote) = &entry.event { Some(vote) } else { None }
}

impl News {
    pub fn of(ours: &History, theirs: &History) -> Self {
        let (here, there, mut news) = (&ours.state, &theirs.state, Self::default());
        // Not by its record, which one copy may have found to be a duplicate of another.
        let identity = |it: &Vote| (it.at.clone(), it.screener.clone(), it.stage, it.verdict);
        let had = Vec::from_iter(ours.entries.iter().filter_map(vote_in).map(identity));
        let had = BTreeSet::from_iter(had);
        let since = theirs.entries.iter().filter(|it| !ours.hashes.contains(&it.hash));
        news.votes =
            since.filter_map(vote_in).filter(|it| !had.contains(&identity(it))).cloned().collect();
        let is_lacking = |entry: &&Entry| ours.entries.iter().all(|it| it.event != entry.event);
        let decided =
            theirs.entries.iter().filter(|it| matches!(it.event, Event::Deduplication(_)));
        for entry in decided.filter(is_lacking) {
            if let Event::Deduplication(decision) = &entry.event {
                news.deduplications.push(decision.clone());
            }
        }
        let title = |id| there.sources.get(id).map_or("", Source::label);
        for vote in &news.votes {
            let own = here
                .vote_of(vote.stage, &vote.source, &vote.screener)
                .filter(|_| !vote.adjudicates);
            let is_last = there.vote_of(vote.stage, &vote.source, &vote.screener) == Some(vote);
            let is_unseen = |it: &Vote| !there.cast(it.stage, &it.source).contains(it);
            if is_last && own.is_some_and(|it| it.verdict != vote.verdict && is_unseen(it)) {
                let title = title(&vote.source);
                news.notes
                    .push(format!("“{title}” has other answers under one name. The later counts."));
            }
        }
        for attachment in there.attachments.values().filter(|it| !ours.has_attached(it)) {
            match here.attachments.get(&attachment.record) {
                Some(own) if own.full_text == attachment.full_text && own.full_text.is_some() => {}
                Some(own) if !theirs.has_attached(own) => news.notes.push(format!(
                    "Both copies changed the full text of “{}”. This copy's is kept.",
                    title(&attachment.record)
                )),
                _ => news.attachments.push(attachment.clone()),
            }
        }
        let files = there.full_text_files.values();
        news.files =
            files.filter(|it| !here.full_text_files.contains_key(&it.name)).cloned().collect();
        let is_new = |it: &RequestEvent| matches!(&it.request, Request::Exclude { source, .. } if !here.excluded.contains_key(source));
        news.exclusions = crate::setup::stored::exclusions(there).filter(is_new).collect();
        for (key, own, other) in here.policy.differences(&there.policy) {
            news.notes.push(format!("{key} is {other} in the other copy, and stays {own} here."));
        }
        news
    }

    /// The records that it names, those with answers first and in their order.
    pub fn records(&self) -> impl Iterator<Item = &SourceId> {
        let excluded = self.exclusions.iter().filter_map(|it| match &it.request {
            Request::Exclude { source, .. } => Some(source),
            _ => None,
        });
        let attached = self.attachments.iter().map(|it| &it.record);
        self.votes.iter().map(|it| &it.source).chain(attached).chain(excluded)
    }
}

/// Refuses what would be stored and never counted.
pub fn check(journal: &Journal, there: &State, news: &News) -> Result<()> {
    let here = &journal.state;
    let is_stranger = |it: &&Vote| {
        !it.adjudicates
            && !it.screener.is_empty()
            && !here.policy.review.screeners.contains(&it.screener)
    };
    if let Some(vote) = news.votes.iter().find(is_stranger) {
        return Err(Error::new(
            format!("the other copy has answers by `{}`, who is no screener here", vote.screener),
            format!(
                "Name every screener with `inquest resume {} --set review.screeners=NAME …`, and merge again.",
                here.short_id()
            ),
        ));
    }
    if here.phase == Phase::Plan {
        return Err(Error::new("this copy has drawn no record yet", "Resume it, and merge again."));
    }
    if here.pool == there.pool && here.setup.works() == there.setup.works() {
        return Ok(());
    }
    let pool = pool_copy::read(journal)?;
    let pool: HashSet<_> = pool.iter().map(|it| Source::new(corpus::NAME, it).id).collect();
    let is_absent = |id: &&SourceId| {
        !pool.contains(*id) && !here.is_drawn(id) && !there.duplicates.restored.contains(id)
    };
    let decided = news.deduplications.iter().flat_map(|it| [&it.kept, &it.other]);
    news.records().chain(decided).find(is_absent).map_or(Ok(()), |id| {
        let title = there.sources.get(id).map_or("", Source::label);
        Err(Error::new(
            format!(
                "the other copy has screened “{title}”, which is not in this copy's collection"
            ),
            "Merge the other way round, or resume this copy with the other's files first.",
        ))
    })
}
