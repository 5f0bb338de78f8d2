//! Puts a report together.

use super::blocks::{Block, Line};
use super::composer::Composer;
use super::workflows::wording;
use inquest_core::record::Setup;
use inquest_core::state::State;

pub fn compose(state: &State, seal: &str) -> Vec<Block> {
    let wording = wording(state);
    let mut report = Composer::new(state);
    (wording.title)(&mut report);
    report.changes();
    (wording.body)(&mut report);
    report.retraction_checks();
    report.sources();
    if report.is_short {
        report.stop_line();
    }
    report.paragraph(footer(state, seal));
    report.blocks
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
