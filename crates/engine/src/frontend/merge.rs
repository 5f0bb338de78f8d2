//! Takes into a review what people did in another copy of its ledger. The other copy is only
//! read, and this one only grows, in one transaction.

use super::desk::Desk;
use super::duplicates::Duplicates;
use crate::context::Context;
use crate::context::journal::{Journal, load};
use crate::run::Run;
use crate::setup::open::offline_resources;
use crate::setup::pool_copy;
use crate::setup::stored::{already_driven, append_verified};
use crate::steps::{self, steer};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Quiet;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::{Ledger, RunLock};
use inquest_search::corpus;
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long a driver is given to pause.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Default, serde::Serialize)]
pub struct Merged {
    /// The new answers, by screener.
    pub answers: BTreeMap<String, usize>,
    /// Those that only the other copy had drawn.
    pub records: usize,
    pub attachments: usize,
    pub exclusions: usize,
    /// Decisions on whether two records are one work.
    pub duplicates: usize,
    /// What the copies differ in, and how that was left.
    pub notes: Vec<String>,
}

/// A run, with its events that a merge looks at.
struct History {
    state: State,
    hashes: HashSet<String>,
    entries: Vec<Entry>,
}

/// What the other copy has, and this one lacks.
#[derive(Default)]
struct News {
    votes: Vec<Vote>,
    attachments: Vec<Attachment>,
    files: Vec<FullTextFile>,
    exclusions: Vec<RequestEvent>,
    deduplications: Vec<Deduplication>,
    notes: Vec<String>,
}

pub fn merge(path: &Path, run: &str, other: &Path) -> Result<Merged> {
    let (mut ledger, from, name) = (Ledger::open(path)?, Ledger::open(other)?, other.display());
    let first =
        |ledger: &Ledger| Ok::<_, Error>(ledger.last_of_kind(run, "run")?.map(|it| it.hash));
    if first(&from)? != first(&ledger)? {
        return Err(Error::new(
            format!("{name} is not a copy of this review: it lacks run {run:.8}"),
            "Start the review once, and give each screener `inquest export --format ledger -o COPY.db`.",
        ));
    }
    if let Some(fault) = from.verify(run, None)?.faults.first() {
        let cause = format!("{name} is damaged, and nothing was merged: {fault}");
        return Err(Error::new(cause, "Ask for that copy again."));
    }
    append_verified(&mut ledger, run, &[])?;
    let (ours, theirs) = (History::of(&ledger, run)?, History::of(&from, run)?);
    let mut news = News::of(&ours, &theirs);
    let runs = ledger.runs()?;
    let others = Vec::from_iter(from.runs()?.into_iter().filter(|it| !runs.contains(it)));
    news.notes
        .extend(others.iter().map(|it| format!("Run {it:.8} is only in {name}, and stays there.")));
    let mut merged = Merged {
        attachments: news.attachments.len(),
        exclusions: news.exclusions.len(),
        duplicates: news.deduplications.len(),
        notes: news.notes.clone(),
        ..Merged::default()
    };
    if news.records().next().is_none() && news.files.is_empty() && news.deduplications.is_empty() {
        return Ok(merged);
    }
    check(&Journal::open(Ledger::open(path)?, run)?, &theirs.state, &news)?;
    let lock = take_over(&ledger, run)?;
    let journal = Journal::open(ledger, run)?;
    // Another merge may have come first.
    let news = News::of(&History::of(&journal.ledger, run)?, &theirs);
    let resources = offline_resources(&journal.state, Arc::new(Quiet));
    let Run { cx, .. } = &mut Run::new(journal, resources, lock, Arc::new(Quiet))?;
    deduplicate(cx, &from, &theirs.state, &news)?;
    merged.records = draw(cx, &from, &theirs.state, &news)?;
    for vote in &news.votes {
        *merged.answers.entry(vote.screener.clone()).or_default() += 1;
    }
    record(cx, &from, &theirs.state, news)?;
    cx.journal.commit()?;
    cx.journal.ledger.checkpoint().map(|()| merged)
}

impl History {
    fn of(ledger: &Ledger, run: &str) -> Result<Self> {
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
        adjudicates,
        at: entry.at.clone(),
    })
}

fn vote_in(entry: &Entry) -> Option<&Vote> {
    if let Event::Vote(vote) = &entry.event { Some(vote) } else { None }
}

impl News {
    fn of(ours: &History, theirs: &History) -> Self {
        let (here, there, mut news) = (&ours.state, &theirs.state, Self::default());
        // Not by its record, which one copy may have found to be a duplicate of another.
        let identity = |it: &Vote| (it.at.clone(), it.screener.clone(), it.stage, it.verdict);
        let had = Vec::from_iter(ours.entries.iter().filter_map(vote_in).map(identity));
        let had = std::collections::BTreeSet::from_iter(had);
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
    fn records(&self) -> impl Iterator<Item = &SourceId> {
        let excluded = self.exclusions.iter().filter_map(|it| match &it.request {
            Request::Exclude { source, .. } => Some(source),
            _ => None,
        });
        let attached = self.attachments.iter().map(|it| &it.record);
        self.votes.iter().map(|it| &it.source).chain(attached).chain(excluded)
    }
}

/// Refuses what would be stored and never counted.
fn check(journal: &Journal, there: &State, news: &News) -> Result<()> {
    let here = &journal.state;
    let is_stranger = |it: &&Vote| {
        !it.adjudicates
            && !it.screener.is_empty()
            && !here.policy.review.screeners.contains(&it.screener)
    };
    if let Some(vote) = news.votes.iter().find(is_stranger) {
        return Err(Error::new(
            format!("the other copy has answers by `{}`, who is no screener here", vote.screener),
            "Name every screener with `inquest resume --set review.screeners=NAME …`, and merge again.",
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

/// A driver that waits for answers is paused, since a merge adds to what it has drawn.
fn take_over(ledger: &Ledger, run: &str) -> Result<RunLock> {
    if let Some(lock) = ledger.lock(run)? {
        return Ok(lock);
    }
    Desk::open(Ledger::open(ledger.path())?, run)?.pause("another copy was merged in")?;
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        std::thread::sleep(PATIENCE / 400);
        if let Some(lock) = ledger.lock(run)? {
            return Ok(lock);
        }
    }
    Err(already_driven(run))
}

fn copy_source(cx: &mut Context, from: &Ledger, there: &State, id: &SourceId) -> Result<()> {
    let is_new = !cx.state().sources.contains_key(id);
    let Some(source) = there.sources.get(id).filter(|_| is_new) else { return Ok(()) };
    let document = Arc::new(source.document(from.text(&source.text)?));
    cx.journal.add_source(&source.provider, document).map(drop)
}

/// These come before the votes, some of which may be on a record that one of them brings back.
fn deduplicate(cx: &mut Context, from: &Ledger, there: &State, news: &News) -> Result<()> {
    for decision in &news.deduplications {
        copy_source(cx, from, there, &decision.kept)?;
        copy_source(cx, from, there, &decision.other)?;
        if decision.restores {
            let duplicates = Duplicates::open(&cx.journal.ledger, cx.state())?;
            if let Some(work) = duplicates.work_after(&decision.kept, decision) {
                cx.journal.record(Event::Source(work.source))?;
            }
        }
        cx.journal.record(Event::Deduplication(decision.clone()))?;
    }
    Ok(())
}

/// Records that only the other copy drew become one batch here, and says how many there are.
fn draw(cx: &mut Context, from: &Ledger, there: &State, news: &News) -> Result<usize> {
    let (state, mut listed) = (cx.state(), HashSet::new());
    let is_new =
        |id: &&SourceId| there.is_drawn(id) && !state.is_drawn(id) && listed.insert(id.0.clone());
    let records = Vec::from_iter(news.records().filter(is_new));
    if records.is_empty() {
        return Ok(0);
    }
    let (id, round, phase) = (QueryId(state.searches.len() + 1), state.round, state.phase);
    let why = "drawn and answered in another copy of the ledger";
    let proposal = Proposal::new(Purpose::Screening, state.start.asked(), why, records.len());
    let (subquestion, provider) = (SubId::ROOT, corpus::NAME.into());
    let (repeats, retries, public, held) = (None, None, false, false);
    cx.journal.record(Event::Query(Query {
        id,
        subquestion,
        provider,
        proposal,
        repeats,
        retries,
        public,
        held,
    }))?;
    let passages = std::collections::HashMap::<_, _>::from_iter(there.found.iter().cloned());
    let mut hits = Vec::new();
    for (source, &passage) in records.iter().filter_map(|id| passages.get_key_value(*id)) {
        copy_source(cx, from, there, source)?;
        hits.push(Hit { source: source.clone(), passage, score: 0.0 });
    }
    let sent = format!("the records that were {why}");
    cx.journal.record(Event::Outcome(Outcome { query: id, round, sent, hits, failure: None }))?;
    let is_deciding = matches!(phase, Phase::Decide | Phase::Assemble | Phase::Done);
    cx.begin(if is_deciding { StepKind::Decide } else { StepKind::Read }, round)?;
    steps::merge::merge_new_sources(cx)?;
    Ok(records.len())
}

fn record(cx: &mut Context, from: &Ledger, there: &State, news: News) -> Result<()> {
    for vote in news.votes {
        // A record that a person merged keeps its votes, in case that is undone.
        let is_joined = cx.state().duplicates.is_joined(&vote.source);
        let source =
            if is_joined { &vote.source } else { cx.state().canonical(&vote.source) }.clone();
        cx.journal.record(Event::Vote(Vote { source, ..vote }))?;
    }
    for file in news.files {
        file.source.iter().try_for_each(|id| copy_source(cx, from, there, id))?;
        cx.journal.record(Event::FullTextFile(file))?;
    }
    for attachment in news.attachments {
        attachment.full_text.iter().try_for_each(|id| copy_source(cx, from, there, id))?;
        cx.journal.record(Event::Attachment(attachment))?;
    }
    news.exclusions.into_iter().try_for_each(|it| cx.journal.record(Event::Request(it)))?;
    steer::apply_requests(cx, |_, _| Ok(()))
}
