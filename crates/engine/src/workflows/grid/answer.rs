//! Answers a grid's cells side by side, each once, and sums them up for the whole.

use crate::context::Context;
use crate::llm;
use crate::steps::answer::{evidence, is_frozen, read, record, record_reading};
use inquest_analysis::answer::{Candidate, CandidateItem, Cite, Evidence, Outcome};
use inquest_analysis::grid::{self, StudyColumn};
use inquest_analysis::llm::cells;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use std::collections::VecDeque;
use tokio::task::JoinHandle;

pub async fn answer(cx: &mut Context) -> Result<()> {
    let mut waiting = VecDeque::from(if is_frozen(cx) { Vec::new() } else { due(cx.state()) });
    appraise(cx, &waiting).await?;
    let at_once = std::thread::available_parallelism().map_or(1, usize::from) + 1;
    let mut reading = VecDeque::new();
    loop {
        cx.journal.catch_up()?;
        while reading.len() < at_once && !cx.must_halt() {
            let Some(id) = waiting.pop_front() else { break };
            let Some(evidence) = evidence(cx, id)? else { continue };
            let evidence = of_own_row(evidence);
            let task = match cells::recorded(cx.state(), id, &evidence) {
                Some(outcome) => tokio::spawn(async { Ok(outcome) }),
                None => read_cell(cx, evidence),
            };
            reading.push_back((id, task));
        }
        // In planned order, so that claims get the same ids each time.
        let Some((id, task)) = reading.pop_front() else { break };
        let left = waiting.len() + reading.len() + 1;
        cx.progress.working(&format!("Round {}: {left} cells to answer", cx.state().round));
        record_reading(cx, id, task.await)?;
        cx.journal.commit()?;
    }
    ask_model(cx).await?;
    let whole = summary(cx.state());
    record(cx, SubId::ROOT, whole)
}

/// A language model reads the studies of the cells that ask about an effect.
async fn appraise(cx: &mut Context, due: &VecDeque<SubId>) -> Result<()> {
    let mut weighed = Vec::new();
    for &id in due {
        if cx.team().is_some()
            && cx.state().graph.get(id).is_some_and(|it| it.topic.pico().is_some())
        {
            weighed.extend(evidence(cx, id)?.map(|it| (id, of_own_row(it))));
        }
    }
    llm::studies::read(cx, &Vec::from_iter(weighed.iter().map(|(id, it)| (*id, it)))).await
}

/// A language model fills or corrects the cells that it has not read yet.
async fn ask_model(cx: &mut Context) -> Result<()> {
    if cx.team().is_none() || cx.state().start.inputs.judge.is_some() {
        return Ok(());
    }
    let mut open = Vec::new();
    for id in cells::unread(cx.state()) {
        open.extend(evidence(cx, id)?.map(|it| (id, of_own_row(it))));
    }
    for (id, outcome) in llm::cells::read(cx, open).await? {
        record(cx, id, outcome)?;
    }
    Ok(())
}

/// A built-in column is read from the study's record, and any other as a question.
fn read_cell(cx: &Context, evidence: Evidence) -> JoinHandle<Result<Outcome, Failure>> {
    let of_record = || {
        let (request, passage) = (cx.state().grid()?, &evidence.passages.first()?.passage);
        let column =
            StudyColumn::of(request, evidence.topic.cell.as_ref()?, &passage.document.meta)?;
        Some((request.clone(), column, passage.clone()))
    };
    let Some((request, column, passage)) = of_record() else { return read(cx, evidence) };
    let models = cx.resources.mind.models.clone();
    tokio::task::spawn_blocking(move || {
        grid::study_cell(models.as_deref(), &request, column, &passage).or_else(|failure| {
            let notices =
                vec![format!("No model could read for an effect ({failure}), so word rules did.")];
            Ok(Outcome { notices, ..grid::study_cell(None, &request, column, &passage)? })
        })
    })
}

/// The cells whose answer may have changed, those that have none first.
fn due(state: &State) -> Vec<SubId> {
    // A run that is resumed or steered at its end may have other settings or sources.
    let is_reconsidered = state.phase == Phase::Decide && !state.decisions.is_empty();
    let is_due = |cell: &&Subquestion| {
        let Some(attempt) = state.attempt(cell.id) else { return state.awaits_answer(cell) };
        let command = state.branches.get(&cell.id).and_then(|it| it.command.as_ref());
        let has_news = command.is_some_and(|it| it.0 == state.round && attempt.round < it.0);
        let is_withdrawn = attempt.best.as_ref().is_some_and(|it| !state.upholds(it));
        let is_open = is_reconsidered && state.answer(cell.id).is_none();
        !state.is_dropped(cell) && (has_news || is_withdrawn || is_open)
    };
    let mut due = Vec::from_iter(state.grid_cells().into_iter().filter(is_due).map(|it| it.id));
    due.sort_by_key(|&id| state.attempt(id).is_some());
    due
}

fn of_own_row(mut evidence: Evidence) -> Evidence {
    let Some(cell) = &evidence.topic.cell else { return evidence };
    let passages = Vec::from_iter(evidence.passages.iter().map(|it| &it.passage));
    let mut is_own = grid::of_row(cell, &passages, &evidence.policy).into_iter();
    evidence.passages.retain(|_| is_own.next() == Some(true));
    let is_read = |claim: &Claim| {
        evidence.passages.iter().any(|it| it.passage.reading.source == claim.source)
    };
    evidence.claims.retain(|(claim, _)| is_read(claim));
    if cell.source.is_some() {
        evidence.works = Some(1);
    }
    evidence
}

/// It is as sure as the least sure cell that it gives.
fn summary(state: &State) -> Outcome {
    let columns = state.grid().map_or(&[][..], |grid| &grid.columns);
    let (mut items, mut lines, mut confidence) = (Vec::new(), Vec::new(), 1.0_f64);
    let rows = state.grid_rows();
    for row in &rows {
        for (cell, column) in row.cells.iter().zip(columns) {
            let Some(answer) = state.answer(cell.id) else { continue };
            let label = format!("{}, {column}", row.name);
            lines.push(format!("{label}: {}", answer.text));
            confidence = confidence.min(answer.confidence);
            let cites = answer.claims.iter().copied().map(Cite::Claim).collect();
            items.push(CandidateItem { label: Some(label), text: answer.text.clone(), cites });
        }
    }
    if items.is_empty() {
        let missing =
            if rows.is_empty() { "No source has a row." } else { "No cell has an answer." };
        return Outcome { missing: Some(missing.into()), ..Outcome::default() };
    }
    let answer = Answer { text: lines.join("\n"), confidence, ..Answer::default() };
    Some(Candidate { answer, items, ..Candidate::default() }).into()
}
