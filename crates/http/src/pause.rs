//! Lets a caller with other work to do be told of a server's pause, and not wait it out.

use inquest_common::failure::Failure;
use tokio::sync::watch;

tokio::task_local! {
    static CURRENT: Pausable;
}

/// Calls to one service. Once it asks one of them for a pause, those not yet sent end with the
/// same `Failure`, whose `pause` is set. Those in flight may still be answered.
#[derive(Clone, Default)]
pub struct Pausable(watch::Sender<Option<Failure>>);

impl Pausable {
    pub async fn run<T>(self, calls: impl Future<Output = T>) -> T {
        CURRENT.scope(self, calls).await
    }

    pub(crate) fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    pub(crate) fn pause(&self, failure: Failure) {
        self.0.send_replace(Some(failure));
    }

    /// Waits for a call's turn, unless a pause comes first.
    pub(crate) async fn until(&self, turn: impl Future<Output = ()>) -> Result<(), Failure> {
        let mut paused = self.0.subscribe();
        tokio::select! {
            _ = paused.wait_for(Option::is_some) => {}
            () = turn => {}
        }
        self.0.borrow().clone().map_or(Ok(()), Err)
    }
}
