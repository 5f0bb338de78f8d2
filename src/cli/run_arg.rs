//! The `RUN` argument that many commands take.

use inquest_common::error::{Error, Result};
use inquest_core::record::{Entry, Event};
use inquest_core::state::State;
use inquest_engine::ScreeningSession;
use inquest_engine::hints::on_ledger;
use inquest_ledger::Ledger;
use std::path::Path;

/// Names a run of the ledger.
#[derive(clap::Args)]
pub struct RunArg {
    /// The run's id, or the start of it [default: the latest]
    pub run: Option<String>,
}

impl RunArg {
    /// The run that is named, or else the latest review: a table may have been made since.
    pub fn review(path: &Path, named: Option<String>) -> Result<Self> {
        if named.is_some() {
            return Ok(Self { run: named });
        }
        let ledger = Ledger::open(path)?;
        for run in ledger.runs()?.into_iter().rev() {
            if let Some(Entry { event: Event::Start(start), .. }) =
                ledger.last_of_kind(&run, "run")?
                && start.policy["review"]["screen"] == true
            {
                return Ok(Self { run: Some(run) });
            }
        }
        let next =
            "Start one with `inquest run QUESTION --policy review --corpus FILE --judge human`.";
        Err(Error::new(format!("{} holds no review", path.display()), next))
    }

    /// The review whose study table is the latest run, if no run is named.
    pub fn review_behind(&self, path: &Path) -> Result<Option<String>> {
        let (ledger, run) = self.open(path)?;
        Ok(match ledger.last_of_kind(&run, "run")?.filter(|_| self.run.is_none()) {
            Some(Entry { event: Event::Start(start), .. }) => {
                start.inputs.review().map(String::from)
            }
            _ => None,
        })
    }

    /// Says so if a command that may have been meant for a review is about its table.
    pub fn mention_review(&self, path: &Path, command: &str) -> Result<()> {
        if let Some(review) = self.review_behind(path)? {
            let hint = format!(
                "This is the study table, which is the latest run. For its review: inquest {command} {review:.8}"
            );
            super::terminal::tell(&on_ledger(&hint, path));
        }
        Ok(())
    }

    /// Refuses a run that is no review.
    pub fn session(&self, path: &Path) -> Result<ScreeningSession> {
        let (ledger, run) = self.open(path)?;
        let session = ScreeningSession::open(ledger, &run)?;
        session.check_review().map(|()| session)
    }

    pub fn open(&self, path: &Path) -> Result<(Ledger, String)> {
        let ledger = Ledger::open(path)?;
        let run = ledger.find_run(self.run.as_deref())?;
        Ok((ledger, run))
    }

    pub fn load(&self, path: &Path) -> Result<(Ledger, State)> {
        let (ledger, run) = self.open(path)?;
        let state = inquest_engine::latest(&ledger, &run)?;
        Ok((ledger, state))
    }
}
