//! Slows down for a site that refuses requests, and asks it again one page at a time.

use crate::Response;
use crate::lock::locked;
use inquest_common::failure::{Miss, MissKind};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::RwLock;
use tokio::time::{Instant, sleep_until};
use url::Url;

/// Between the requests to a site that has refused one. It doubles with each further refusal.
const GAP: Duration = Duration::from_millis(500);
/// A site that refuses so many lone requests in a row is left alone for `REST`.
const MAX_REFUSALS: u32 = 3;
const REST: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Throttles(Mutex<HashMap<String, Arc<Throttle>>>);

#[derive(Default)]
pub struct Throttle {
    /// Requests share this lock until the site refuses one. From then on each takes it alone.
    turn: RwLock<()>,
    is_slowed: AtomicBool,
    started: AtomicUsize,
    ended: AtomicUsize,
    backoff: Mutex<Backoff>,
}

#[derive(Default, Clone, Copy)]
struct Backoff {
    not_before: Option<Instant>,
    refusals: u32,
}

/// Whether a status says that the site is asked too much.
pub fn is_busy(status: u16) -> bool {
    matches!(status, 429 | 503)
}

pub fn failed(reason: String) -> Miss {
    Miss { kind: MissKind::Failed, reason }
}

impl Throttles {
    pub fn of(&self, url: &Url) -> Arc<Throttle> {
        locked(&self.0).entry(url.origin().ascii_serialization()).or_default().clone()
    }
}

impl Throttle {
    /// The first reply that is no refusal of the pace. It waits no longer than `patience` at a
    /// time, and tries again no sooner than the site's own `delay`.
    pub async fn send<F>(
        &self,
        delay: Option<Duration>,
        patience: Duration,
        send: impl Fn() -> F,
    ) -> Result<Response, Miss>
    where
        F: Future<Output = Result<Response, Miss>>,
    {
        let gap = GAP.max(delay.unwrap_or_default());
        if let Some(response) = self.in_parallel(gap, &send).await? {
            return Ok(response);
        }
        let _alone = self.turn.write().await;
        loop {
            let Backoff { not_before, refusals } = *locked(&self.backoff);
            if let Some(time) = not_before {
                if time.duration_since(Instant::now()) > patience.max(GAP * 8).max(gap) {
                    return Err(failed("the site is busy, and needs too long a pause".into()));
                }
                sleep_until(time).await;
            }
            let response = send().await?;
            let refusals = if is_busy(response.status) { refusals + 1 } else { 0 };
            locked(&self.backoff).refusals = refusals;
            let is_last = refusals >= MAX_REFUSALS;
            self.slow_down(gap.max(if is_last { REST } else { GAP * (1 << refusals) }), &response);
            if refusals == 0 {
                return Ok(response);
            }
            if is_last {
                return Err(failed(format!("the server answered {}", response.status)));
            }
        }
    }

    /// `None` if the request is to be made alone.
    async fn in_parallel<F>(
        &self,
        gap: Duration,
        send: impl Fn() -> F,
    ) -> Result<Option<Response>, Miss>
    where
        F: Future<Output = Result<Response, Miss>>,
    {
        let _shared = self.turn.read().await;
        if self.is_slowed.load(SeqCst) {
            return Ok(None);
        }
        let ended_before = self.ended.load(SeqCst);
        self.started.fetch_add(1, SeqCst);
        let response = send().await;
        let had_company = self.started.load(SeqCst) > ended_before + 1;
        self.ended.fetch_add(1, SeqCst);
        let response = response?;
        // A lone request's 403 is about the page.
        if is_busy(response.status) || response.status == 403 && had_company {
            tracing::info!(host = response.url.host_str(), response.status, "slowing down");
            self.slow_down(gap, &response);
            return Ok(None);
        }
        Ok(Some(response))
    }

    /// No request goes out before `gap` has passed, nor within a pause that the reply asks for.
    pub fn slow_down(&self, gap: Duration, response: &Response) {
        self.is_slowed.store(true, SeqCst);
        let asked = response.retry_after().filter(|_| response.status >= 400).unwrap_or_default();
        let time = Instant::now() + asked.max(gap).min(REST * 60);
        let mut backoff = locked(&self.backoff);
        backoff.not_before = backoff.not_before.max(Some(time));
    }
}
