//! Takes into a review what people did in another copy of its ledger. The other copy is only
//! read, and this one only grows, in one transaction for each run.

mod checks;
mod news;

use super::duplicates::Duplicates;
use super::screening_session::ScreeningSession;
use crate::context::Context;
use crate::context::journal::Journal;
use crate::run::Run;
use crate::setup::open::offline_resources;
use crate::setup::stored::{already_driven, append_verified};
use crate::steps::{self, steer};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Quiet;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::{Ledger, RunLock};
use inquest_search::corpus;
use news::{History, News, check};
use std::collections::{BTreeMap, HashSet};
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
    /// Full texts that were detached, or marked as not retrievable.
    pub without_text: usize,
    pub exclusions: usize,
    /// Decisions on whether two records are one work.
    pub duplicates: usize,
    /// Checks of cells in the review's study tables.
    pub cell_checks: usize,
    /// What the copies differ in, and how that was left.
    pub notes: Vec<String>,
}

impl Merged {
    /// What was taken in besides answers, each in a few words.
    pub fn others(&self) -> Vec<String> {
        let all = [
            (self.records, "newly drawn record"),
            (self.attachments, "full text"),
            (self.without_text, "detached or unretrievable full text"),
            (self.duplicates, "settled pair"),
            (self.exclusions, "exclusion"),
            (self.cell_checks, "checked cell"),
        ];
        all.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun)).collect()
    }
}

pub fn merge(path: &Path, run: &str, other: &Path) -> Result<Merged> {
    let mut merged = merge_screening(path, run, other)?;
    let carried = checks::carry(&mut Ledger::open(path)?, &Ledger::open(other)?, run)?;
    merged.cell_checks = carried.cells;
    merged.notes.extend(carried.notes);
    Ok(merged)
}

fn merge_screening(path: &Path, run: &str, other: &Path) -> Result<Merged> {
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
    let attachments = news.attachments.iter().filter(|it| it.full_text.is_some()).count();
    let mut merged = Merged {
        attachments,
        without_text: news.attachments.len() - attachments,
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

/// A driver that waits for answers is paused, since a merge adds to what it has drawn.
fn take_over(ledger: &Ledger, run: &str) -> Result<RunLock> {
    if let Some(lock) = ledger.lock(run)? {
        return Ok(lock);
    }
    ScreeningSession::open(Ledger::open(ledger.path())?, run)?
        .pause("another copy was merged in")?;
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
