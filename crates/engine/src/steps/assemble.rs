//! Collects the delegates' last reports, and stores the run's report.

use super::{changes, reflect, trials, written_answer};
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;

/// Does nothing in a run that was interrupted after this point.
pub fn begin(cx: &mut Context) -> Result<()> {
    if cx.state().assembling {
        return Ok(());
    }
    reflect::collect_reports(cx, |_, _, _| true, "the run has stopped")?;
    let command = Command {
        dependencies: cx.state().searched().map(|(sub, _)| sub.id).collect(),
        ..Command::new("Assemble the report from the delegates' claims.", "the report")
    };
    cx.send(Party::Coordinator, Party::Synthesizer, Body::Command(command))
}

pub fn finish(cx: &mut Context) -> Result<()> {
    written_answer::adopt(cx)?;
    trials::link(cx)?;
    changes::record_changes(cx)?;
    // The seal is the hash of a committed event.
    cx.journal.commit()?;
    let seal = cx.journal.head.clone();
    let text = cx.journal.store(inquest_report::markdown(cx.state(), &seal));
    cx.journal.record(Event::Report(StoredReport { text, seal }))
}
