//! Runs an earlier investigation again, and records what has changed since its report.

use super::{ResumeOptions, Run, RunResources, comparing, load, session};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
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
    session::build_on(&mut ledger, id, &[])?;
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
    let resources =
        RunResources::equip(&config, ledger.path(), Some(&state.setup), &progress).await?;
    added.retain(|(id, _)| state.branches.get(id).is_none_or(|branch| !branch.dropped));
    let excluded = state.excluded.clone().into_iter().map(|(source, reason)| RequestEvent {
        by: inquest_report::excluder(&state, &source),
        request: Request::Exclude { source, reason },
    });
    let requests = added.into_iter().map(|(_, asked)| asked).chain(excluded);
    let earlier = Earlier { run: id.into(), seal: report.seal.clone() };
    session::create(ledger.path(), config, resources, Some((earlier, requests.collect())), progress)
}

impl Run {
    /// If this run is an update, records how it differs from the earlier one.
    pub(super) fn record_changes(&mut self) -> Result<()> {
        let Some(Earlier { run, seal }) = self.state().start.updates.clone() else { return Ok(()) };
        if !self.journal.ledger.runs()?.contains(&run) {
            return self.notice(format!(
                "Run {run:.8}, which this one updates, is no longer in the ledger, \
                 so the two were not compared again."
            ));
        }
        let was = load(&self.journal.ledger, &run, |state, _| {
            let is_reached = state.report.as_ref().is_some_and(|report| report.seal == seal);
            Ok(if is_reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let mut changes = comparing::compare(&was, self.state());
        for claim in comparing::evidence(&was) {
            let excerpt = comparing::excerpt(&was, claim);
            let held = comparing::counterpart(&was, claim, self.state()).map(|it| it.id);
            let excerpt = Excerpt { claim: held, ..excerpt };
            match self.holder(&was, claim)? {
                Err(reason) => changes.lost.push(Lost { excerpt, reason: reason.into() }),
                Ok(source) if self.state().stale.contains_key(&source) => {
                    changes
                        .gone_stale
                        .extend((!was.stale.contains_key(&claim.source)).then_some(excerpt));
                }
                Ok(_) => {}
            }
        }
        if self.state().changes.as_ref() == Some(&changes) {
            return Ok(());
        }
        self.journal.record(Event::Changes(changes))
    }

    /// The source of this run that holds an earlier claim's words, quoted or not, or why none does.
    fn holder(&mut self, was: &State, claim: &Claim) -> Result<Result<SourceId, &'static str>> {
        let state = self.state();
        let same =
            state.sources.keys().filter(|id| comparing::is_same(was, &claim.source, state, id));
        let mut reason = "its source was not found again";
        for id in Vec::from_iter(same.cloned()) {
            let document = self.journal.document(&id)?;
            let id = self.state().canonical(&id);
            if self.state().is_retracted(id) {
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
}
