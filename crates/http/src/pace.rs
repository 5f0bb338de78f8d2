//! Keeps all delegates, together, within each host's rate.

use super::{Request, locked};
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

/// At most this many calls start in any stretch of this length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pace {
    pub calls: usize,
    pub every: Duration,
}

impl Pace {
    pub const fn new(calls: usize, milliseconds: u64) -> Self {
        Self { calls, every: Duration::from_millis(milliseconds) }
    }
}

#[derive(Default)]
pub struct Hosts(Mutex<HashMap<(String, Pace), Arc<Host>>>);

pub struct Host {
    pace: Pace,
    /// When the latest calls began. The lock is fair, so calls go in the order they came.
    starts: tokio::sync::Mutex<VecDeque<Instant>>,
    held_until: Mutex<Instant>,
}

impl Hosts {
    pub fn of(&self, request: &Request) -> Arc<Host> {
        let new = || {
            Arc::new(Host {
                pace: request.pace,
                starts: Default::default(),
                held_until: Mutex::new(Instant::now()),
            })
        };
        locked(&self.0)
            .entry((request.url.authority().into(), request.pace))
            .or_insert_with(new)
            .clone()
    }
}

impl Host {
    /// Waits until a call may start.
    pub async fn turn(&self) {
        let mut starts = self.starts.lock().await;
        if let Some(oldest) = starts.front().filter(|_| starts.len() >= self.pace.calls) {
            sleep_until(*oldest + self.pace.every).await;
            starts.pop_front();
        }
        while let Some(until) = self.held() {
            sleep_until(until).await;
        }
        starts.push_back(Instant::now());
    }

    fn held(&self) -> Option<Instant> {
        Some(*locked(&self.held_until)).filter(|until| *until > Instant::now())
    }

    pub fn hold(&self, wait: Duration) {
        let mut until = locked(&self.held_until);
        *until = (*until).max(Instant::now() + wait);
    }
}
