//! Downloads a large file of known size, which may redirect to any host and take long.

use crate::Fault;
use crate::client::{Client, PASSING_SHARE, builder};
use backon::Retryable;
use inquest_common::failure::Failure;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use tempfile::NamedTempFile;

/// How the name of a file that is not whole yet begins.
const PART: &str = ".part";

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
        let unwritable =
            |error| Failure::lasting(format!("cannot write in {}: {error}", folder.display()));
        let http = builder(&self.settings).build().map_err(failure)?;
        clear_leftovers(folder);
        let attempt = || async {
            let mut file = NamedTempFile::with_prefix_in(PART, folder).map_err(unwritable)?;
            // Where files cannot be locked, none is taken for a leftover either.
            let _ = file.as_file().lock();
            let mut response = http.get(url).send().await.map_err(failure)?;
            let status = response.status();
            if !status.is_success() {
                let lasting = !status.is_server_error() && status.as_u16() != 429;
                let message = format!("the server answered {status}");
                return Err(Failure { message, lasting, pause: None });
            }
            let mut received = 0;
            seen(received);
            while let Some(chunk) = response.chunk().await.map_err(failure)? {
                received += chunk.len() as u64;
                if received > size {
                    return Err(Failure::lasting("the file is larger than it should be"));
                }
                file.write_all(&chunk).map_err(unwritable)?;
                seen(received);
            }
            Ok(file)
        };
        let wait = |seconds: &f64| Duration::from_secs_f64(seconds * PASSING_SHARE);
        let waits = Vec::from_iter(self.settings.retry_seconds.iter().map(wait));
        attempt.retry(waits.into_iter()).when(|failure| !failure.lasting).await
    }
}

/// Removes what killed downloads left. One that is going on holds a lock.
fn clear_leftovers(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PART)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
