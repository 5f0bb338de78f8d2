//! Fetches a page as a well-behaved robot, checking every redirect.

use crate::client::{Client, MAX_REDIRECTS, RobotsTxt};
use crate::lock::locked;
use crate::robots::Robots;
use crate::throttle::{failed, is_busy};
use crate::{Fault, Pace, Request, Response, guard};
use inquest_common::failure::{Miss, MissKind};
use reqwest::header::LOCATION;
use std::sync::Arc;
use std::time::{Duration, Instant};
use url::Url;

const PACE: Pace = Pace::new(8, 1000);
/// The longest that a page waits for its turn under a `Crawl-delay`.
const LONGEST_TURN: Duration = Duration::from_secs(60);
/// A page is one of many, so it gets one quick second try and no long wait.
const WAITS: [f64; 1] = [2.0];

/// Where a link ended.
pub enum Arrival {
    Page(Box<Response>),
    /// At an address that the caller has barred. It was not requested.
    Barred(Url),
}

fn blocked(reason: impl Into<String>) -> Miss {
    Miss { kind: MissKind::Blocked, reason: reason.into() }
}

impl Client {
    /// `named` says that the user gave this link, so its own site may be a private one.
    pub async fn page(
        &self,
        link: &str,
        named: bool,
        is_barred: fn(&Url) -> bool,
    ) -> Result<Arrival, Miss> {
        let first = Url::parse(link).map_err(|error| blocked(format!("not a link: {error}")))?;
        let is_trusted =
            |url: &Url| self.settings.allow_private || named && url.origin() == first.origin();
        let mut url = first.clone();
        for _ in 0..=MAX_REDIRECTS {
            if is_barred(&url) {
                return Ok(Arrival::Barred(url));
            }
            url = self.checked(&url, is_trusted(&url)).await?;
            let rules = self.rules(&url, &is_trusted, is_barred).await?;
            if !rules.allows(&url) {
                return Err(blocked("robots.txt does not allow it"));
            }
            self.await_turn(&rules).await?;
            let response = self.get(&url, rules.delay).await?;
            match (redirect(&response), response.status) {
                (Some(next), _) => url = next,
                (None, 200..300) => return Ok(Arrival::Page(Box::new(response))),
                (None, status @ (401..=403 | 451)) => {
                    return Err(blocked(format!("the site refused it ({status})")));
                }
                (None, status) => return Err(failed(format!("the server answered {status}"))),
            }
        }
        Err(blocked("too many redirects"))
    }

    /// One item of many that a service gives to programs, so with a page's patience and no
    /// robots.txt. `None` if the status is one of `absent`.
    pub async fn item(&self, request: &Request, absent: &[u16]) -> Result<Option<Response>, Miss> {
        let response = self.throttled(&self.services, request, None, absent).await?;
        match response.check() {
            _ if absent.contains(&response.status) => Ok(None),
            Ok(()) => Ok(Some(response)),
            Err(fault) => Err(failed(self.scrub(&fault.failure.message))),
        }
    }

    async fn await_turn(&self, rules: &Robots) -> Result<(), Miss> {
        let Some(delay) = rules.delay else { return Ok(()) };
        let deadline = *locked(&self.deadline);
        let can_wait =
            |wait| wait <= LONGEST_TURN && deadline.is_none_or(|it| Instant::now() + wait < it);
        let wait = rules.book(can_wait).ok_or_else(|| {
            let seconds = delay.as_secs_f64();
            blocked(format!("its Crawl-delay of {seconds} seconds is too long to wait for"))
        })?;
        tokio::time::sleep(wait).await;
        Ok(())
    }

    /// The address to ask for, if the link may be followed.
    async fn checked(&self, url: &Url, is_trusted: bool) -> Result<Url, Miss> {
        self.guard.check(url, is_trusted).await.map_err(blocked)?;
        Ok(if is_trusted { url.clone() } else { guard::secure_if_proxied(url, &self.proxies) })
    }

    async fn rules(
        &self,
        url: &Url,
        is_trusted: &(dyn Fn(&Url) -> bool + Sync),
        is_barred: fn(&Url) -> bool,
    ) -> RobotsTxt {
        let fetch = || async {
            let mut url = url.join("/robots.txt").map_err(|error| blocked(error.to_string()))?;
            for _ in 0..=MAX_REDIRECTS {
                url = self.checked(&url, is_trusted(&url)).await?;
                // A server fault means "keep out", and a missing file "no rules" (RFC 9309).
                let response = self.get(&url, None).await?;
                match redirect(&response) {
                    Some(next) if is_barred(&next) => break,
                    Some(next) => url = next,
                    None if response.check().is_ok() => {
                        return Ok(Arc::new(Robots::new(&response.text())));
                    }
                    None => break,
                }
            }
            Ok(Arc::default())
        };
        let site =
            locked(&self.robots).entry(url.origin().ascii_serialization()).or_default().clone();
        site.get_or_init(fetch).await.clone()
    }

    async fn get(&self, url: &Url, delay: Option<Duration>) -> Result<Response, Miss> {
        let mut request = Request::get(url.clone(), PACE);
        // The SEC refuses any other form of name.
        if url.domain().is_some_and(|domain| domain == "sec.gov" || domain.ends_with(".sec.gov")) {
            request = request.header("user-agent", format!("Inquest {}", self.settings.contact));
        }
        self.throttled(&self.pages, &request, delay, &[]).await
    }

    /// Any reply short of a rate limit, or of a server fault that is not `expected`.
    async fn throttled(
        &self,
        http: &reqwest::Client,
        request: &Request,
        delay: Option<Duration>,
        expected: &[u16],
    ) -> Result<Response, Miss> {
        let read = |response: &Response| match response.check() {
            _ if expected.contains(&response.status) => Ok(response.clone()),
            Err(fault) if !fault.failure.lasting && !is_busy(response.status) => {
                Err(Fault { retry_after: None, ..fault })
            }
            _ => Ok(response.clone()),
        };
        let waits = &WAITS[..WAITS.len().min(self.settings.retry_seconds.len())];
        // A quick second try would break a `Crawl-delay`.
        let waits = if delay.is_none() { waits } else { &[] };
        let send = || async {
            self.retrying(http, request, waits, read).await.map_err(|it| failed(it.message))
        };
        let patience = Duration::from_secs_f64(self.settings.patience_seconds);
        self.throttles.of(&request.url).send(delay, patience, send).await
    }
}

fn redirect(response: &Response) -> Option<Url> {
    let location = response.header(LOCATION).filter(|_| (300..400).contains(&response.status))?;
    response.url.join(location).ok()
}
