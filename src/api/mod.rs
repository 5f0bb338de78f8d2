//! The public library. It has plain types of its own, none of a dependency or of the ledger, so
//! that those can change without breaking callers.

mod answer;
mod delegate;
mod drive;
mod error;
mod foreign;
mod grid;
mod investigation;
mod judge;
mod provider;
mod report;

pub use answer::{Answer, AnswerKind, Study};
pub use delegate::Delegate;
pub use error::{Error, ErrorKind};
pub use foreign::Failure;
pub use grid::{Grid, Row};
pub use investigation::Investigation;
pub use judge::{Judge, Passage, Verdict};
pub use provider::{Document, Provider, Query};
pub use report::{Claim, Report, Stance, StopRule};

/// Investigates a question in a file or folder, as `inquest run QUESTION --corpus PATH` does.
///
/// It blocks until the report is written. The run goes into the ledger that `INQUEST_LEDGER`
/// names, or else `./inquest.db`. The first call downloads small models; where it cannot,
/// word rules judge and the report says so. [`Investigation`] changes any of that.
///
/// # Errors
///
/// As [`Investigation::run`].
pub fn investigate(
    question: impl Into<String>,
    corpus: impl AsRef<std::path::Path>,
) -> Result<Report, Error> {
    Investigation::new(question).corpus(corpus).run()
}
