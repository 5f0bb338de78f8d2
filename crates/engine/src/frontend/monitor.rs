//! What a run in the background shows of itself, and how a person's answers reach it.

use inquest_common::card::{Answer, Card};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

const KEPT_LINES: usize = 200;

/// How a run in this process is going. The ledger has none of this.
#[derive(Clone, Default)]
pub struct ProgressSnapshot {
    pub is_running: bool,
    pub working: String,
    pub lines: Vec<String>,
    pub error: Option<Error>,
    /// The search result that waits for a person, with a number that no other card of the run has.
    /// A review's cards come from `RunManager::next_card`.
    pub card: Option<(usize, Card)>,
}

#[derive(Default)]
pub struct RunMonitor {
    seen: Mutex<Shared>,
    changed: Condvar,
}

#[derive(Default)]
struct Shared {
    snapshot: ProgressSnapshot,
    answer: Option<Answer>,
}

/// A poisoned lock here guards only plain data, which is still good.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn stale() -> Error {
    Error::new(
        "this answer was not saved: that record no longer waits for one",
        "It was answered in another tab or window. Go on with the record that is shown now.",
    )
}

impl RunMonitor {
    pub(crate) fn running() -> Self {
        let monitor = Self::default();
        locked(&monitor.seen).snapshot.is_running = true;
        monitor
    }

    pub fn snapshot(&self) -> ProgressSnapshot {
        locked(&self.seen).snapshot.clone()
    }

    /// Answers a card, and refuses one that has been answered already, as from another tab.
    pub fn answer(&self, card: usize, answer: Answer) -> Result<()> {
        let mut seen = locked(&self.seen);
        seen.snapshot.card.take_if(|(number, _)| *number == card).ok_or_else(stale)?;
        seen.answer = Some(answer);
        self.changed.notify_all();
        Ok(())
    }

    /// Waits a little for the next card, or for the run to end.
    pub fn settle(&self, patience: std::time::Duration) {
        let is_busy = |seen: &mut Shared| seen.snapshot.is_running && seen.snapshot.card.is_none();
        drop(self.changed.wait_timeout_while(locked(&self.seen), patience, is_busy));
    }

    pub(crate) fn end(&self, error: Option<Error>) {
        let snapshot = &mut locked(&self.seen).snapshot;
        (snapshot.is_running, snapshot.error) = (false, error);
        self.changed.notify_all();
    }
}

impl Progress for RunMonitor {
    fn say(&self, line: &str) {
        let lines = &mut locked(&self.seen).snapshot.lines;
        lines.drain(..lines.len().saturating_sub(KEPT_LINES));
        lines.push(line.into());
    }

    fn working(&self, line: &str) {
        locked(&self.seen).snapshot.working = line.into();
    }

    fn download(&self, name: &str, done: u64, total: u64) {
        self.working(&format!("Downloading {name}: {} of {} MB", done >> 20, total >> 20));
    }

    fn has_screeners(&self) -> bool {
        true
    }

    fn ask(&self, card: &Card) -> Answer {
        let mut seen = locked(&self.seen);
        // From its content, so that a page from before a resume answers no other record.
        let mut number = DefaultHasher::new();
        (&card.record, &card.question, &card.text, card.judged, &card.previous).hash(&mut number);
        seen.snapshot.card = Some((number.finish() as usize, card.clone()));
        self.changed.notify_all();
        let answered = self.changed.wait_while(seen, |seen| seen.answer.is_none());
        answered.unwrap_or_else(PoisonError::into_inner).answer.take().unwrap_or(Answer::Leave)
    }
}
