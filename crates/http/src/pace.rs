//! Keeps all delegates, together, within each host's rate.

use crate::lock::locked;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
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
    /// One limiter for each call that the pace allows, used in rotation: a single one with a
    /// burst would let nearly twice as many start in one period. The lock keeps calls in order.
    limiters: tokio::sync::Mutex<VecDeque<DefaultDirectRateLimiter>>,
    held_until: Mutex<Instant>,
}

impl Hosts {
    pub fn of(&self, authority: &str, pace: Pace) -> Arc<Host> {
        let new = || {
            let quotas = Quota::with_period(pace.every).into_iter().cycle().take(pace.calls);
            let limiters = VecDeque::from_iter(quotas.map(RateLimiter::direct)).into();
            Arc::new(Host { limiters, held_until: Mutex::new(Instant::now()) })
        };
        locked(&self.0).entry((authority.into(), pace)).or_insert_with(new).clone()
    }
}

impl Host {
    /// Waits until a call may start.
    pub async fn until_ready(&self) {
        let mut limiters = self.limiters.lock().await;
        loop {
            while let Some(until) = self.held() {
                sleep_until(until).await;
            }
            if let Some(limiter) = limiters.front() {
                limiter.until_ready().await;
                limiters.rotate_left(1);
            }
            if self.held().is_none() {
                return;
            }
        }
    }

    fn held(&self) -> Option<Instant> {
        Some(*locked(&self.held_until)).filter(|until| *until > Instant::now())
    }

    /// Stops all calls for a while, after the server has reported a rate limit.
    pub fn hold(&self, wait: Duration) {
        let mut until = locked(&self.held_until);
        *until = (*until).max(Instant::now() + wait);
    }
}
