//! What every tool works with.

use super::limits::Limits;
use inquest_common::error::{Error, Result};
use inquest_core::state::State;
use inquest_engine::{RunManager, latest};
use inquest_ledger::Ledger;

pub struct ServerState {
    pub manager: RunManager,
    pub limits: Limits,
}

impl ServerState {
    /// The ledger, and the whole id of one of its runs.
    pub fn find(&self, run: &str) -> Result<(Ledger, String)> {
        let found = Ledger::open(&self.manager.ledger).and_then(|ledger| {
            let id = ledger.find_run(Some(run))?;
            Ok((ledger, id))
        });
        // A run is in the ledger only once it is set up.
        found.map_err(|error| match self.manager.monitor(run) {
            Some(monitor) => monitor.snapshot().error.unwrap_or_else(|| {
                Error::new(
                    format!("run {run} is still starting"),
                    "Wait for it with follow_investigation.",
                )
            }),
            None => error,
        })
    }

    pub fn open(&self, run: &str) -> Result<(Ledger, State)> {
        let (ledger, id) = self.find(run)?;
        let state = latest(&ledger, &id)?;
        Ok((ledger, state))
    }

    /// The ledger and its runs, newest first; `None` before the first run.
    pub fn runs(&self) -> Result<Option<(Ledger, Vec<String>)>> {
        if !Ledger::exists(&self.manager.ledger)? {
            return Ok(None);
        }
        let ledger = Ledger::open(&self.manager.ledger)?;
        let runs = ledger.runs()?.into_iter().rev().collect();
        Ok(Some((ledger, runs)))
    }
}
