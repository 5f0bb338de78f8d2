//! The `RUN` argument that many commands take.

use inquest_common::error::Result;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use std::path::Path;

/// Names a run of the ledger.
#[derive(clap::Args)]
pub struct RunArg {
    /// The run's id, or the start of it [default: the latest]
    pub run: Option<String>,
}

impl RunArg {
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
