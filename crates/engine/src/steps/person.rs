//! A person as the judge of a search: one passage at a time, each answer committed before the
//! next. A review's screeners vote instead.

use super::{batch, card, judgments, overrule, steer};
use crate::context::resources::HUMAN;
use crate::context::{Context, POLL_INTERVAL};
use inquest_analysis::read::verdicts;
use inquest_common::card::{Answer, Card};
use inquest_common::error::Result;
use inquest_core::record::*;

pub async fn judge(cx: &mut Context) -> Result<()> {
    // How many answers the person has gone back.
    let mut back = 0;
    while let Some(assignment) = cx.state().assignments.values().next().cloned() {
        take_corrections(cx)?;
        let Some(batch) = batch::batch(cx, &assignment)?.filter(|_| !cx.must_halt()) else { break };
        let Some(passage) = batch.passages.first() else { break };
        let undone = answer_before(cx, back).cloned();
        let (subquestion, reading) = match &undone {
            Some(it) => (it.subquestion, it.reading.clone()),
            None => (assignment.subquestion, passage.reading.clone()),
        };
        let mut card = card(cx, subquestion, &reading)?;
        card.earlier = undone.as_ref().map(|it| Eligibility::of(is_included(cx, it)));
        card.previous = answer_before(cx, back + 1).map(|it| it.reading.source.0.clone());
        let can_undo = card.previous.is_some();
        let (relevant, reason) = match ask(cx, card).await? {
            Answer::Leave => return cx.pause("the person judging left"),
            Answer::Undo => {
                back += usize::from(can_undo);
                continue;
            }
            Answer::Verdict { verdict, reason } => (verdict.passes(), reason),
        };
        let branch = cx.state().branches.get(&subquestion);
        let overruled = branch.and_then(|it| it.overruled.get(&reading.source));
        let overrules = match &undone {
            Some(it) => is_included(cx, it) != relevant || reason.is_some(),
            None => overruled.is_some_and(|it| it.relevant != relevant),
        };
        if overrules {
            let reason = reason.clone().unwrap_or("the first answer was undone".into());
            let source = reading.source.clone();
            let overruling = Overruling { subquestion, source, relevant, reason };
            cx.journal.record(Event::Overruling(overruling))?;
        }
        if undone.is_some() {
            overrule::quote_source(cx, subquestion, &reading.source)?;
            cx.journal.commit()?;
            back -= 1;
        } else {
            let verdict = verdicts::given(HUMAN, relevant, reason.unwrap_or(NO_REASON.into()));
            judgments::record_given(cx, assignment, batch, verdict).await?;
        }
    }
    Ok(())
}

/// The wait does not count against the time budget.
async fn ask(cx: &mut Context, card: Card) -> Result<Answer> {
    let (progress, active) = (cx.progress.clone(), cx.clock.seconds());
    let mut asking = tokio::task::spawn_blocking(move || progress.ask(&card));
    loop {
        let answered = tokio::time::timeout(POLL_INTERVAL, &mut asking).await;
        cx.clock.set(active);
        take_corrections(cx)?;
        if let Ok(answer) = answered {
            return Ok(answer.unwrap_or(Answer::Leave));
        }
    }
}

/// An overruling does not wait for the end of the batch, unless it is behind a request that does.
fn take_corrections(cx: &mut Context) -> Result<()> {
    cx.journal.catch_up()?;
    let corrects =
        |it: &RequestEvent| matches!(it.request, Request::Overrule(_) | Request::Exclude { .. });
    while cx.state().requests.front().is_some_and(corrects) {
        steer::apply_next(cx, |_, _| Ok(()))?;
    }
    cx.journal.commit()
}

/// The answer that was given this many answers ago.
fn answer_before(cx: &Context, back: usize) -> Option<&Judgment> {
    cx.state().judgments.iter().rev().nth(back.checked_sub(1)?)
}

fn is_included(cx: &Context, judgment: &Judgment) -> bool {
    let branch = cx.state().branches.get(&judgment.subquestion);
    let overruling = branch.and_then(|it| it.overruled.get(&judgment.reading.source));
    overruling.map_or(judgment.verdict.relevant, |it| it.relevant)
}

fn card(cx: &mut Context, subquestion: SubId, reading: &Reading) -> Result<Card> {
    let document = cx.journal.document(&reading.source)?;
    let state = cx.state();
    Ok(Card {
        question: state.graph.get(subquestion).map(|it| it.topic.text.clone()).unwrap_or_default(),
        judged: state.judgments.len(),
        included: state.judgments.iter().filter(|it| is_included(cx, it)).count(),
        ..card::of_record(state, &reading.source, &document, reading.passage)
    })
}
