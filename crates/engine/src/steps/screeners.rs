//! A review that people screen. They append their votes themselves, from any process, so the
//! driver only waits for them, and takes up meanwhile whatever else is asked of the run.

use super::{admit, batch, judgments, steer};
use crate::context::Context;
use inquest_analysis::read::verdicts;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

/// Adds a person's subquestion.
type AddQuestion<'a> = &'a dyn Fn(&mut Context, &str) -> Result<()>;

/// Includes the known papers, and waits until the next batch may be drawn.
pub async fn read(cx: &mut Context, add_question: AddQuestion<'_>) -> Result<()> {
    for work in cx.state().assignments.clone().into_values() {
        let mut queries = work.readings.iter().filter_map(|it| cx.state().query(it.query));
        if queries.all(|it| it.proposal.purpose == Purpose::Known)
            && let Some(batch) = batch::batch(cx, &work)?
        {
            judgments::record_given(cx, work, batch, verdicts::known()).await?;
        }
    }
    loop {
        keep_up(cx, add_question)?;
        if cx.state().paused || cx.must_halt() || !cx.state().awaits_answers() {
            return Ok(());
        }
        await_answers(cx).await?;
    }
}

/// Records a decision, with no vote between it and the state that it was made from.
pub async fn decide(cx: &mut Context, add_question: AddQuestion<'_>) -> Result<()> {
    loop {
        keep_up(cx, add_question)?;
        let state = cx.state();
        if state.paused {
            return Ok(());
        }
        let decision = (cx.must_halt() || !state.awaits_answers())
            .then(|| inquest_core::stop::decide(state, &state.policy))
            .filter(|it| !state.must_settle_before(it));
        let Some(decision) = decision else {
            await_answers(cx).await?;
            continue;
        };
        // It would fall in the middle of a card, and show one screener the other's counts.
        let line =
            (!state.is_screened_by_people()).then(|| inquest_report::round_line(state, &decision));
        if cx.journal.commit_if_current(vec![Event::Decision(decision)], &[])? {
            line.iter().for_each(|line| cx.progress.say(line));
            return Ok(());
        }
    }
}

/// Pauses instead, where no answer could come.
async fn await_answers(cx: &mut Context) -> Result<()> {
    if cx.resources.asks_person && cx.progress.has_screeners() {
        return cx.await_events().await;
    }
    cx.pause("some records wait for a person")
}

/// A commit also folds what others have appended meanwhile, which must not be left waiting.
fn keep_up(cx: &mut Context, add_question: AddQuestion<'_>) -> Result<()> {
    cx.journal.commit()?;
    cx.journal.catch_up()?;
    loop {
        let head = cx.journal.head.clone();
        steer::apply_requests(cx, add_question)?;
        quote_included(cx)?;
        cx.journal.commit()?;
        if cx.journal.head == head {
            return Ok(());
        }
    }
}

/// The records that votes have included, and that have yet to be quoted.
pub fn unquoted(state: &State) -> Vec<Reading> {
    let Some((_, branch)) = state.searched().next() else { return Vec::new() };
    let refused = state.rejections.iter().map(|it| &it.source);
    let tried: HashSet<_> = state.claims.iter().map(|it| &it.source).chain(refused).collect();
    let lacks_quote = |it: &&Judgment| {
        let source = &it.reading.source;
        it.verdict.quotes.is_empty()
            && !tried.contains(source)
            && !state.cast(Stage::Abstract, source).is_empty()
    };
    state.accepted(branch).into_iter().filter(lacks_quote).map(|it| it.reading.clone()).collect()
}

/// Gives each of those its finding.
pub fn quote_included(cx: &mut Context) -> Result<()> {
    let Some((sub, _)) = cx.state().searched().next() else { return Ok(()) };
    let (subquestion, ask) = (sub.id, sub.topic.ask.clone());
    for reading in unquoted(cx.state()) {
        let quote = verdicts::finding(&*cx.journal.document(&reading.source)?, &ask);
        admit::admit_quote(cx, subquestion, &reading, &quote)?;
    }
    Ok(())
}
