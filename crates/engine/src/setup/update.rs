//! Starts an earlier investigation again, as a new run that is compared with it.

use super::open::open_resources;
use super::resume::ResumeOptions;
use super::start::{Origin, create};
use super::stored::{append_verified, exclusions};
use crate::context::journal::load;
use crate::run::Run;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::Phase;
use inquest_ledger::Ledger;
use std::ops::ControlFlow;
use std::sync::Arc;

pub async fn update(
    mut ledger: Ledger,
    id: &str,
    today: Option<jiff::civil::Date>,
    options: &ResumeOptions,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    append_verified(&mut ledger, id, &[])?;
    let mut added = Vec::new();
    let state = load(&ledger, id, |state, entry| {
        if let Event::Applied(Applied { request: add @ Request::Add { .. }, by }) = &entry.event {
            added.push((
                SubId(state.graph.len() + 1),
                RequestEvent { request: add.clone(), by: *by },
            ));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let short = state.short_id();
    let Some(report) = state.report.as_ref().filter(|_| state.phase == Phase::Done) else {
        return Err(Error::new(
            format!("run {short} has not finished, so there is nothing to compare with"),
            format!("Finish it with `inquest resume {short}`, or name another run."),
        ));
    };
    let config = options.config(&state, today, &[])?;
    let (then, today) = (&state.start.today, config.today);
    if then.parse().is_ok_and(|then| today < then) {
        return Err(Error::new(
            format!("run {short} is as of {then}, which is later than {today}"),
            "Give a later date with --today.",
        ));
    }
    // The same services as before: a key that was set since then adds none.
    let resources = open_resources(&config, ledger.path(), Some(&state.setup), &progress).await?;
    added.retain(|(id, _)| state.branches.get(id).is_none_or(|branch| !branch.dropped));
    let requests = added.into_iter().map(|(_, asked)| asked).chain(exclusions(&state)).collect();
    let updates = Some(Earlier { run: id.into(), seal: report.seal.clone() });
    let origin = Origin { updates, follows: state.start.follows.clone(), requests };
    create(ledger.path(), config, resources, Some(origin), progress)
}
