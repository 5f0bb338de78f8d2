//! The one HTTP client.

use crate::policy;
use crate::record::Failure;
use backon::Retryable;
use std::io::Write;
use std::time::Duration;

/// A passing fault is waited out for this share of the time that a rate limit is.
const PASSING_SHARE: f64 = 0.02;

pub struct Client {
    http: reqwest::Client,
    waits: Vec<Duration>,
}

impl Client {
    pub fn new(settings: &policy::Net) -> Result<Self, Failure> {
        let timeout = Duration::from_secs_f64(settings.timeout_seconds);
        let http = reqwest::Client::builder()
            .user_agent(concat!("inquest/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(timeout)
            .read_timeout(timeout)
            .build()
            .map_err(|error| Failure::lasting(describe(&error)))?;
        let waits =
            settings.retry_seconds.iter().map(|wait| Duration::from_secs_f64(wait * PASSING_SHARE));
        Ok(Self { http, waits: waits.collect() })
    }

    /// Downloads a file of known size into a new temporary file in `folder`.
    pub async fn download(
        &self,
        url: &str,
        size: u64,
        folder: &std::path::Path,
        seen: &(dyn Fn(u64) + Sync),
    ) -> Result<tempfile::NamedTempFile, Failure> {
        let attempt = || async {
            let mut file = tempfile::NamedTempFile::new_in(folder).map_err(Failure::lasting)?;
            let mut response = self.http.get(url).send().await.map_err(|error| failure(&error))?;
            let status = response.status();
            if !status.is_success() {
                let lasting = !status.is_server_error() && status.as_u16() != 429;
                return Err(Failure { message: format!("the server answered {status}"), lasting });
            }
            let mut received = 0;
            seen(received);
            while let Some(chunk) = response.chunk().await.map_err(|error| failure(&error))? {
                received += chunk.len() as u64;
                if received > size {
                    return Err(Failure::lasting("the file is larger than it should be"));
                }
                file.write_all(&chunk).map_err(Failure::lasting)?;
                seen(received);
            }
            Ok(file)
        };
        attempt.retry(self.waits.clone().into_iter()).when(|failure| !failure.lasting).await
    }
}

/// With no route to a host, waiting only delays the fallback.
fn failure(error: &reqwest::Error) -> Failure {
    Failure { message: describe(error), lasting: error.is_connect() || error.is_builder() }
}

/// The innermost cause, which names the fault and holds no URL.
fn describe(error: &reqwest::Error) -> String {
    let causes = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    causes.last().map_or("the request failed".into(), ToString::to_string)
}
