//! What every request shares.

use super::collections::Collections;
use super::fetches::Fetches;
use super::guard::Guard;
use super::request::Request;
use super::runs::Runs;
use super::summaries::Summaries;
use inquest_common::error::Result;
use inquest_engine::RunManager;
use inquest_ledger::Ledger;
use std::collections::HashMap;
use std::sync::Mutex;

pub struct App {
    pub guard: Guard,
    pub collections: Collections,
    /// The form that each run was started from, to give back if the run cannot open.
    pub start_forms: Mutex<HashMap<String, Request>>,
    pub manager: RunManager,
    pub runs: Runs,
    pub summaries: Summaries,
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
