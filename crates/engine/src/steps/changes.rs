//! For an update, records what has changed since the earlier report.

use super::compare;
use crate::context::Context;
use crate::context::journal::load;
use inquest_common::error::Result;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use std::ops::ControlFlow;

/// If this run is an update, records how it differs from the earlier one.
pub fn record_changes(cx: &mut Context) -> Result<()> {
    let Some(Earlier { run, seal }) = cx.state().start.updates.clone() else { return Ok(()) };
    if !cx.journal.ledger.runs()?.contains(&run) {
        return cx.notice(format!(
            "Run {run:.8}, which this one updates, is no longer in the ledger, \
             so the two were not compared again."
        ));
    }
    let was = load(&cx.journal.ledger, &run, |state, _| {
        let is_reached = state.report.as_ref().is_some_and(|report| report.seal == seal);
        Ok(if is_reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    let mut changes = compare::compare(&was, cx.state());
    for claim in compare::evidence(&was) {
        let excerpt = compare::excerpt(&was, claim);
        let held = compare::counterpart(&was, claim, cx.state()).map(|it| it.id);
        let excerpt = Excerpt { claim: held, ..excerpt };
        match find_quote(cx, &was, claim)? {
            Err(reason) => changes.lost.push(Lost { excerpt, reason: reason.into() }),
            Ok(source) if cx.state().stale.contains_key(&source) => {
                changes
                    .gone_stale
                    .extend((!was.stale.contains_key(&claim.source)).then_some(excerpt));
            }
            Ok(_) => {}
        }
    }
    if cx.state().changes.as_ref() == Some(&changes) {
        return Ok(());
    }
    cx.journal.record(Event::Changes(changes))
}

/// The source of this run that holds an earlier claim's words, quoted or not, or why none does.
fn find_quote(
    cx: &mut Context,
    was: &State,
    claim: &Claim,
) -> Result<Result<SourceId, &'static str>> {
    let state = cx.state();
    let same = state.sources.keys().filter(|id| compare::is_same(was, &claim.source, state, id));
    let mut reason = "its source was not found again";
    for id in Vec::from_iter(same.cloned()) {
        let document = cx.journal.document(&id)?;
        let id = cx.state().canonical(&id);
        if cx.state().is_retracted(id) {
            return Ok(Err("its source has been retracted"));
        } else if one_line(&document.text).contains(&one_line(&claim.quote)) {
            return Ok(Ok(id.clone()));
        }
        reason = match document.meta.extent {
            Extent::Full => "its source no longer says so",
            _ if reason.contains("no longer") => reason,
            _ => "it is not in the part of its source that was read",
        };
    }
    Ok(Err(reason))
}
