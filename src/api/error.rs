//! Why there is no finished report.

use super::Report;
use std::fmt;

/// What went wrong, and what to do next. It displays as both.
///
/// Advice that names a flag, such as `--corpus`, means the
/// [`Investigation`](crate::Investigation) method of that name.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    next: String,
    run: Option<String>,
    report: Option<Box<Report>>,
}

/// How far an investigation got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the setup cannot be used, so nothing was searched.
    Setup,
    /// Searches or the model kept failing. [`Error::report`] has what was found until then.
    Blocked,
    /// The run paused before its report, as when a judge fails. Its work is in the ledger.
    Paused,
    /// Something else broke, such as writing to the ledger.
    Failed,
}

impl Error {
    pub(super) fn new(
        kind: ErrorKind,
        error: inquest_common::error::Error,
        run: Option<&str>,
    ) -> Self {
        Self { kind, cause: error.cause, next: error.next, run: run.map(Into::into), report: None }
    }

    pub(super) fn with_report(self, report: Report) -> Self {
        Self { report: Some(Box::new(report)), ..self }
    }

    /// How far the investigation got.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong, in words for a person.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it, in words for a person.
    pub fn next_step(&self) -> &str {
        &self.next
    }

    /// The run's id in the ledger, if it had begun.
    pub fn run_id(&self) -> Option<&str> {
        self.run.as_deref()
    }

    /// The partial report of a [blocked](ErrorKind::Blocked) run.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.cause, self.next)
    }
}

// This is what `unwrap` and a `main` that fails print, so it leaves the report out.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind)
            .field("cause", &self.cause)
            .field("next_step", &self.next)
            .field("run_id", &self.run)
            .finish_non_exhaustive()
    }
}

impl std::error::Error for Error {}
