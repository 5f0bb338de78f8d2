//! Shares the budget of sources among the subquestions, and records who reads what.

use super::command::commanded;
use super::merge;
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use std::collections::HashSet;

/// Merges what is one work, and shares out the reading within the budget.
pub fn assign(cx: &mut Context) -> Result<()> {
    if cx.state().paused {
        return Ok(());
    }
    cx.begin(StepKind::Read, cx.state().round)?;
    // A review has settled which of its papers are one work.
    if cx.state().start.inputs.review().is_none() {
        merge::merge_new_sources(cx)?;
    }
    let state = cx.state();
    let mut queues: Vec<_> =
        commanded(state).map(|(sub, branch)| (sub.id, state.unread(branch), Vec::new())).collect();
    // Turn by turn, so that a tight budget still reaches each subquestion's best results.
    let mut new_sources = HashSet::new();
    for turn in 0..queues.iter().map(|queue| queue.1.len()).max().unwrap_or(0) {
        for (_, unread, taken) in &mut queues {
            let Some(reading) = unread.get(turn) else { continue };
            let has_room = state.read.len() + new_sources.len() < state.policy.budget.sources;
            let is_paid = state.was_read(&reading.source) || new_sources.contains(&reading.source);
            if is_paid || has_room && new_sources.insert(reading.source.clone()) {
                taken.push(reading.clone());
            }
        }
    }
    for (subquestion, _, taken) in queues {
        for readings in taken.chunks(cx.resources.batch_size()) {
            let work = WorkId(cx.state().works + 1);
            cx.journal.record(Event::Assignment(Assignment {
                work,
                subquestion,
                readings: readings.into(),
            }))?;
        }
    }
    Ok(())
}
