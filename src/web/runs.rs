//! Keeps the runs that are being looked at folded, and catches up with their new events.

use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

const KEPT_RUNS: usize = 4;

pub struct Folded {
    pub state: State,
    pub history: History,
}

/// What the fold itself does not keep.
#[derive(Default)]
pub struct History {
    pub length: usize,
    pub messages: Vec<Message>,
    pub rejected: Vec<RejectedSentence>,
    pub pause: String,
    /// Whether the run has been steered since the latest report.
    pub is_steered: bool,
}

impl History {
    fn see(&mut self, entry: &Entry) {
        self.length = entry.id.0;
        match &entry.event {
            Event::Message(message) => self.messages.push(message.clone()),
            Event::RejectedSentence(rejected) => self.rejected.push(rejected.clone()),
            Event::Pause(pause) => self.pause.clone_from(&pause.reason),
            Event::Applied(_) => self.is_steered = true,
            Event::Report(_) => self.is_steered = false,
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Runs(Mutex<HashMap<String, Arc<Mutex<Option<Folded>>>>>);

impl Runs {
    pub fn with<T>(
        &self,
        ledger: &Ledger,
        run: &str,
        look: impl FnOnce(&Folded) -> Result<T>,
    ) -> Result<T> {
        let slot = {
            let mut runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if runs.len() >= KEPT_RUNS && !runs.contains_key(run) {
                runs.clear();
            }
            runs.entry(run.into()).or_default().clone()
        };
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        // It is out of its slot while it changes, so that a failure leaves no half of it behind.
        let folded = match slot.take() {
            Some(mut folded) => {
                ledger.scan(run, folded.history.length, |entry| {
                    folded.history.see(&entry);
                    folded.state.apply(&entry.event)
                })?;
                folded
            }
            None => {
                let mut history = History::default();
                let state = inquest_engine::load(ledger, run, |_, entry| {
                    history.see(entry);
                    Ok(ControlFlow::Continue(()))
                })?;
                Folded { state, history }
            }
        };
        look(slot.insert(folded))
    }
}
