//! The shared client: its set-up, retries, and keys kept out of messages.

use crate::exchange::{Fault, Request, Response};
use crate::lock::locked;
use crate::{Pausable, guard, pace, throttle};
use backon::Retryable;
use hyper_util::client::proxy::matcher::Matcher;
use inquest_common::error::Error;
use inquest_common::failure::{Failure, Miss};
use inquest_common::settings::Net;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::sync::OnceCell;

/// A passing fault is waited out for this share of the time that a rate limit is.
pub const PASSING_SHARE: f64 = 0.02;
/// A server that asks for a longer wait than this has, for one run's purposes, said no.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// A longer pause than this is a spent quota.
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);
pub const MAX_REDIRECTS: usize = 8;
const MAX_MESSAGE_BYTES: usize = 400;
pub const AGENT: &str = concat!("inquest/", env!("CARGO_PKG_VERSION"));

pub type RobotsTxt = Result<Arc<crate::robots::Robots>, Miss>;

pub struct Client {
    /// For services, whose redirects may not leave the host that was given the key.
    pub(crate) services: reqwest::Client,
    /// For links in results. It follows no redirect itself, so that each can be checked.
    pub(crate) pages: reqwest::Client,
    pub(crate) guard: Arc<guard::Guard>,
    /// The same that the clients use.
    pub(crate) proxies: Matcher,
    hosts: pace::Hosts,
    pub(crate) throttles: throttle::Throttles,
    /// Each site's robots.txt, fetched once.
    pub(crate) robots: Mutex<HashMap<String, Arc<OnceCell<RobotsTxt>>>>,
    pub(crate) settings: Net,
    secrets: Mutex<Vec<String>>,
    pub(crate) deadline: Mutex<Option<Instant>>,
}

/// A client to share, or what a user can do if there can be none.
pub fn connect(settings: &Net) -> Result<Arc<Client>, Error> {
    Client::new(settings).map(Arc::new).map_err(|failure| {
        let next = "Check net.contact, the proxy variables and the system's certificates.";
        Error::new(format!("the network cannot be set up: {failure}"), next)
    })
}

/// Proxies are taken from the usual environment variables.
pub fn builder(settings: &Net) -> reqwest::ClientBuilder {
    let contact = if settings.contact.is_empty() {
        String::new()
    } else {
        format!(" ({})", settings.contact)
    };
    let timeout = Duration::from_secs_f64(settings.timeout_seconds);
    reqwest::Client::builder()
        .user_agent(format!("{AGENT}{contact}"))
        .connect_timeout(timeout)
        .read_timeout(timeout)
}

impl Client {
    pub fn new(settings: &Net) -> Result<Self, Failure> {
        let same_origin = reqwest::redirect::Policy::custom(|attempt| {
            let stays = attempt
                .previous()
                .first()
                .is_some_and(|first| first.origin() == attempt.url().origin());
            if stays && attempt.previous().len() <= MAX_REDIRECTS {
                attempt.follow()
            } else {
                attempt.stop()
            }
        });
        let guard = Arc::new(guard::Guard::default());
        let build = |builder: reqwest::ClientBuilder| {
            builder.build().map_err(|error| Fault::from(error).failure)
        };
        Ok(Self {
            services: build(builder(settings).redirect(same_origin))?,
            pages: build(
                builder(settings)
                    .redirect(reqwest::redirect::Policy::none())
                    .dns_resolver(guard.clone()),
            )?,
            guard,
            proxies: Matcher::from_system(),
            hosts: pace::Hosts::default(),
            throttles: throttle::Throttles::default(),
            robots: Mutex::default(),
            settings: settings.clone(),
            secrets: Mutex::default(),
            deadline: Mutex::default(),
        })
    }

    /// Keeps a key out of every failure's message, should a server echo it.
    pub fn conceal(&self, secret: &str) {
        let encoded: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        locked(&self.secrets)
            .extend([secret.into(), encoded].into_iter().filter(|it: &String| !it.is_empty()));
    }

    /// No retry waits past this.
    pub fn set_deadline(&self, deadline: Instant) {
        *locked(&self.deadline) = Some(deadline);
    }

    /// Calls a service. `read` sees every reply, whatever its status, since many services
    /// report faults under 200; what it returns decides whether to try again.
    pub async fn call<T>(
        &self,
        request: &Request,
        read: impl Fn(&Response) -> Result<T, Fault> + Sync,
    ) -> Result<T, Failure> {
        self.retrying(&self.services, request, &self.settings.retry_seconds, read).await
    }

    /// One short try, for an answer that the caller can do without.
    pub async fn peek(&self, request: &Request, wait: Duration) -> Option<Response> {
        tokio::time::timeout(wait, request.send(&self.services, &self.settings)).await.ok()?.ok()
    }

    pub(crate) async fn retrying<T>(
        &self,
        http: &reqwest::Client,
        request: &Request,
        waits: &[f64],
        read: impl Fn(&Response) -> Result<T, Fault> + Sync,
    ) -> Result<T, Failure> {
        let host = self.hosts.of(request.url.authority(), request.pace);
        let pausable = Pausable::current();
        let attempt = || async {
            let Some(pausable) = &pausable else {
                host.until_ready().await;
                return read(&request.send(http, &self.settings).await?);
            };
            let unsent = |failure| Fault { failure, is_limit: false, retry_after: None };
            pausable.until(host.until_ready()).await.map_err(unsent)?;
            let response = request.send(http, &self.settings).await?;
            read(&response).map_err(|mut fault| {
                let is_pause = |wait: &Duration| !wait.is_zero() && *wait <= LONGEST_PAUSE;
                if let Some(wait) = fault.retry_after.filter(is_pause).filter(|_| fault.is_limit) {
                    fault.failure.pause = Some(wait);
                    pausable.pause(fault.failure.clone());
                    // The pause holds for the service's full texts too.
                    self.throttles.of(&request.url).slow_down(wait, &response);
                }
                fault
            })
        };
        let wait = |fault: &Fault, planned: Option<Duration>| {
            let planned = planned?.mul_f64(if fault.is_limit { 1.0 } else { PASSING_SHARE });
            let wait = fault.retry_after.unwrap_or(planned);
            let in_time =
                || locked(&self.deadline).is_none_or(|deadline| Instant::now() + wait < deadline);
            let wait = (wait <= LONGEST_WAIT.max(planned) && in_time()).then_some(wait)?;
            tracing::info!(host = request.url.host_str(), ?wait, "waiting to try again");
            // A limit is the host's, so every delegate keeps to it.
            if fault.is_limit {
                host.hold(wait);
            }
            Some(wait)
        };
        let waits: Vec<_> = waits.iter().map(|&wait| Duration::from_secs_f64(wait)).collect();
        let result = attempt
            .retry(waits.into_iter())
            .when(|fault| !fault.failure.lasting && fault.failure.pause.is_none())
            .adjust(wait)
            .await;
        // A limit that outlasted every wait will not lift for the next query either.
        result.map_err(|fault| Failure {
            message: self.scrub(&fault.failure.message),
            lasting: fault.failure.lasting || fault.is_limit && fault.failure.pause.is_none(),
            pause: fault.failure.pause,
        })
    }

    /// A server's words as one short line, with no key in it.
    pub fn scrub(&self, message: &str) -> String {
        let hidden = locked(&self.secrets)
            .iter()
            .fold(message.to_string(), |text, secret| text.replace(secret, "[key]"));
        let line = inquest_common::text::one_line(&hidden);
        line[..line.floor_char_boundary(MAX_MESSAGE_BYTES)].into()
    }
}
