//! One request and its reply.

use super::Pace;
use inquest_common::failure::Failure;
use inquest_common::settings::Net;
use reqwest::header::{CONTENT_TYPE, HeaderMap, RETRY_AFTER};
use std::borrow::Cow;
use std::time::{Duration, SystemTime};
use url::Url;

/// It has no `Debug`, because it may hold a key.
#[derive(Clone)]
pub struct Request {
    pub url: Url,
    pub method: reqwest::Method,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    pub pace: Pace,
}

#[derive(Clone)]
pub struct Response {
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

/// A failed attempt, with what is needed to decide on another.
#[derive(Debug)]
pub struct Fault {
    pub failure: Failure,
    /// Whether the server said that it is being asked too often.
    pub is_limit: bool,
    pub retry_after: Option<Duration>,
}

impl Request {
    pub fn get(url: Url, pace: Pace) -> Self {
        Self { url, method: reqwest::Method::GET, headers: Vec::new(), body: Vec::new(), pace }
    }

    pub fn param(mut self, name: &str, value: impl ToString) -> Self {
        self.url.query_pairs_mut().append_pair(name, &value.to_string());
        self
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    /// Makes it a POST of this JSON.
    pub fn json(self, body: &impl std::fmt::Display) -> Self {
        Self { method: reqwest::Method::POST, body: body.to_string().into(), ..self }
            .header("content-type", "application/json")
    }

    pub(super) async fn send(
        &self,
        http: &reqwest::Client,
        settings: &Net,
    ) -> Result<Response, Fault> {
        let mut request = http.request(self.method.clone(), self.url.clone());
        request = self
            .headers
            .iter()
            .fold(request, |request, (name, value)| request.header(*name, value));
        if !self.body.is_empty() {
            request = request.body(self.body.clone());
        }
        // The whole exchange is timed, so that a body that drips for ever ends too.
        let mut reply =
            request.timeout(Duration::from_secs_f64(settings.timeout_seconds)).send().await?;
        let mut body = Vec::new();
        // Chunks arrive decompressed, so the cap is on what memory must hold.
        while let Some(chunk) = reply.chunk().await? {
            if (body.len() + chunk.len()) >> 20 >= settings.max_megabytes {
                return Err(Fault::lasting(format!(
                    "the reply is larger than net.max_megabytes ({})",
                    settings.max_megabytes
                )));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response {
            url: reply.url().clone(),
            status: reply.status().as_u16(),
            headers: reply.headers().clone(),
            body,
        })
    }
}

impl Response {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    pub fn header(&self, name: impl reqwest::header::AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The fault that the status stands for, if it is no success.
    pub fn check(&self) -> Result<(), Fault> {
        let is_page = self.header(CONTENT_TYPE).is_some_and(|kind| kind.contains("html"));
        let said = if is_page || self.body.is_empty() {
            String::new()
        } else {
            format!(": {}", self.text())
        };
        let message = || format!("the server answered {}{said}", self.status);
        match self.status {
            200..300 => Ok(()),
            429 => Err(self.limit(message())),
            503 if self.retry_after().is_some() => Err(self.limit(message())),
            408 | 425 | 500.. => {
                Err(Fault { retry_after: self.retry_after(), ..Fault::passing(message()) })
            }
            _ => Err(Fault::lasting(message())),
        }
    }

    /// The body of a success, as JSON.
    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, Fault> {
        self.check()?;
        serde_json::from_slice(&self.body).map_err(Fault::unreadable)
    }

    /// This reply, taken as a rate limit.
    pub fn limit(&self, message: impl ToString) -> Fault {
        Fault {
            failure: Failure::passing(message),
            is_limit: true,
            retry_after: self.retry_after(),
        }
    }

    /// How long the server asks to be left alone.
    pub fn retry_after(&self) -> Option<Duration> {
        let exact = self.header("retry-after-ms").and_then(|it| it.trim().parse::<f64>().ok());
        if let Some(wait) = exact.and_then(|ms| Duration::try_from_secs_f64(ms / 1000.0).ok()) {
            return Some(wait);
        }
        let value = self.header(RETRY_AFTER)?.trim();
        let until = || {
            Some(
                httpdate::parse_http_date(value)
                    .ok()?
                    .duration_since(SystemTime::now())
                    .unwrap_or_default(),
            )
        };
        value
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .or_else(until)
    }
}

impl Fault {
    /// Worth another try soon.
    pub fn passing(message: impl ToString) -> Self {
        Self { failure: Failure::passing(message), is_limit: false, retry_after: None }
    }

    /// A bad key, a spent quota or a refused request: never tried again.
    pub fn lasting(message: impl ToString) -> Self {
        Self { failure: Failure::lasting(message), is_limit: false, retry_after: None }
    }

    pub fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::passing(format!("the reply could not be read: {cause}"))
    }
}

impl From<reqwest::Error> for Fault {
    /// Gives the innermost cause, which names the fault and holds no URL.
    fn from(error: reqwest::Error) -> Self {
        let causes =
            std::iter::successors(std::error::Error::source(&error), |cause| cause.source());
        let cause = causes.last().map_or("the request failed".into(), ToString::to_string);
        match () {
            // It has had its time once, and a round should not wait five times as long.
            () if error.is_timeout() => Self {
                retry_after: Some(Duration::MAX),
                ..Self::passing("no reply within net.timeout_seconds")
            },
            () if error.is_builder() => Self::lasting(cause),
            () if error.is_connect() => Self::passing(format!("cannot connect: {cause}")),
            () => Self::passing(cause),
        }
    }
}
