//! Keeps the runs that are being looked at folded, and catches up with their new events.

use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use maud::Markup;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Beyond either, the run that was looked at longest ago is let go.
const KEPT_RUNS: usize = 64;
const KEPT_EVENTS: usize = 400_000;
const KEPT_PAGES: usize = 32;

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
    head: String,
    /// The latest report's, until something that it shows changes.
    seal: Option<String>,
    /// These are slow to work out for a large review, and hold until the next event.
    pages: RefCell<HashMap<String, Markup>>,
    has_work_left: OnceCell<bool>,
}

impl History {
    fn see(&mut self, entry: &Entry) {
        self.length = entry.id.0;
        self.head.clone_from(&entry.hash);
        self.pages.get_mut().clear();
        self.has_work_left.take();
        match &entry.event {
            Event::Report(written) => self.seal = Some(written.seal.clone()),
            Event::Review(_) | Event::Request(_) => {}
            _ => self.seal = None,
        }
        match &entry.event {
            Event::Message(message) => self.messages.push(message.clone()),
            Event::RejectedSentence(rejected) => self.rejected.push(rejected.clone()),
            Event::Pause(pause) => self.pause.clone_from(&pause.reason),
            Event::Applied(_) => self.is_steered = true,
            Event::Report(_) => self.is_steered = false,
            _ => {}
        }
    }

    /// The seal of a review's report, as its downloads have it.
    pub fn review_seal(&self) -> &str {
        self.seal.as_deref().unwrap_or(&self.head)
    }

    /// Whether a review has records that people have yet to settle.
    pub fn has_work_left(&self, state: &State) -> bool {
        *self.has_work_left.get_or_init(|| inquest_report::unfinished(state).is_some())
    }

    /// Renders once what depends only on `key` and on the run's events.
    pub fn cached(&self, key: String, render: impl FnOnce() -> Markup) -> Markup {
        if let Some(page) = self.pages.borrow().get(&key) {
            return page.clone();
        }
        let page = render();
        let mut pages = self.pages.borrow_mut();
        if pages.len() >= KEPT_PAGES {
            pages.clear();
        }
        pages.insert(key, page.clone());
        page
    }
}

struct Kept {
    run: String,
    events: usize,
    slot: Arc<Mutex<Option<Folded>>>,
}

/// The one that was last looked at comes last.
#[derive(Default, Clone)]
pub struct Runs(Arc<Mutex<Vec<Kept>>>);

impl Runs {
    fn all(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self, run: &str) {
        self.all().retain(|it| it.run != run);
    }

    fn slot(&self, run: &str) -> Arc<Mutex<Option<Folded>>> {
        let mut all = self.all();
        let kept = match all.iter().position(|it| it.run == run) {
            Some(at) => all.remove(at),
            None => Kept { run: run.into(), events: 0, slot: Arc::default() },
        };
        while all.len() >= KEPT_RUNS || all.iter().map(|it| it.events).sum::<usize>() > KEPT_EVENTS
        {
            all.remove(0);
        }
        let slot = kept.slot.clone();
        all.push(kept);
        slot
    }

    pub fn with<T>(
        &self,
        ledger: &Ledger,
        run: &str,
        look: impl FnOnce(&Folded) -> Result<T>,
    ) -> Result<T> {
        let slot = self.slot(run);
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
        if let Some(kept) = self.all().iter_mut().find(|it| it.run == run) {
            kept.events = folded.history.length;
        }
        look(slot.insert(folded))
    }
}
