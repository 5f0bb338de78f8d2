//! What every request shares.

use super::fetches::Fetches;
use super::guard::Guard;
use super::runs::Runs;
use inquest_common::error::Result;
use inquest_engine::RunManager;
use inquest_ledger::Ledger;

pub struct App {
    pub guard: Guard,
    pub manager: RunManager,
    pub runs: Runs,
    pub fetches: Fetches,
    pub follow_ups: super::pages::follow_up::Asked,
}

impl App {
    /// A run's whole id and its ledger, once the run is in it.
    pub fn find(&self, run: &str) -> Result<(String, Ledger)> {
        let ledger = Ledger::open(&self.manager.ledger)?;
        Ok((ledger.find_run(Some(run))?, ledger))
    }
}
