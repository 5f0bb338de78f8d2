//! Downloads a large file of known size, which may redirect to any host and take long.

use super::{Client, Fault, PASSING_SHARE, builder};
use crate::record::Failure;
use backon::Retryable;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use tempfile::NamedTempFile;

impl Client {
    /// Writes to a new temporary file in `folder`, telling `seen` the bytes so far.
    pub async fn download(
        &self,
        url: &str,
        size: u64,
        folder: &Path,
        seen: &(dyn Fn(u64) + Sync),
    ) -> Result<NamedTempFile, Failure> {
        // With no route to the host, waiting only delays the fallback.
        let failure = |error: reqwest::Error| Failure {
            lasting: error.is_connect() || error.is_builder() || error.is_timeout(),
            ..Fault::from(error).failure
        };
        let http = builder(&self.settings).build().map_err(failure)?;
        let attempt = || async {
            let mut file = NamedTempFile::new_in(folder).map_err(Failure::lasting)?;
            let mut response = http.get(url).send().await.map_err(failure)?;
            let status = response.status();
            if !status.is_success() {
                let lasting = !status.is_server_error() && status.as_u16() != 429;
                return Err(Failure { message: format!("the server answered {status}"), lasting });
            }
            let mut received = 0;
            seen(received);
            while let Some(chunk) = response.chunk().await.map_err(failure)? {
                received += chunk.len() as u64;
                if received > size {
                    return Err(Failure::lasting("the file is larger than it should be"));
                }
                file.write_all(&chunk).map_err(Failure::lasting)?;
                seen(received);
            }
            Ok(file)
        };
        let waits: Vec<_> = self
            .settings
            .retry_seconds
            .iter()
            .map(|wait| Duration::from_secs_f64(wait * PASSING_SHARE))
            .collect();
        attempt.retry(waits.into_iter()).when(|failure| !failure.lasting).await
    }
}
