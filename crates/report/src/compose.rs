//! Puts a report together.

use super::blocks::{Block, Line};
use super::composer::Composer;
use super::workflows::wording;
use inquest_core::Workflow;
use inquest_core::record::{Setup, SourceId};
use inquest_core::state::{Phase, State};
use std::collections::HashMap;

pub fn compose(state: &State, seal: &str) -> Vec<Block> {
    let mut report = body(state);
    report.paragraph(footer(state, seal));
    report.blocks
}

/// All but the line that identifies the run.
pub fn body(state: &State) -> Composer<'_> {
    let wording = wording(state);
    let mut report = Composer::new(state);
    (wording.title)(&mut report);
    report.lead = report.blocks.len();
    report.changes();
    (wording.body)(&mut report);
    report.retraction_checks();
    report.sources();
    if report.is_short {
        report.stop_line();
    }
    report
}

/// The sources that the report cites, from its `[1]` on. None while there is no report.
pub fn numbering(state: &State) -> Vec<&SourceId> {
    let has_report = state.phase == Phase::Done || state.workflow() == Workflow::Review;
    if has_report { body(state).cited } else { Vec::new() }
}

/// Each of those sources with its number.
pub fn numbers(state: &State) -> HashMap<&SourceId, usize> {
    numbering(state).into_iter().zip(1..).collect()
}

fn footer(state: &State, seal: &str) -> Line {
    let Setup { mind, judge, .. } = &state.setup;
    let run = Line::new().text("Run ").code(state.short_id());
    let mut footer = run.text(" · policy ").code(&state.policy.name).text(" · mind ").code(mind);
    if ["human", "labels"].contains(&judge.as_str()) {
        footer = footer.text(" · judge ").code(judge);
    }
    footer.text(" · seal ").code(seal)
}
