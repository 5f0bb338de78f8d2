//! Inquest investigates a question and keeps every query, source, judgment and claim in
//! a SQLite ledger.
//!
//! [`investigate`] is one call from a question to a [`Report`]:
//!
//! ```no_run
//! let report = inquest::investigate("Does exercise prevent falls?", "papers/")?;
//! if let Some(answer) = report.answer() {
//!     println!("{} ({:.2})", answer.text, answer.confidence);
//! }
//! # Ok::<(), inquest::Error>(())
//! ```
//!
//! [`Investigation`] is the builder behind it. It takes settings, and your own
//! [`Provider`]s, [`Judge`] and [`Delegate`]s. Either way the run is an ordinary one, which
//! `inquest verify`, `replay`, `why` and `show` can read.
//!
//! `examples/` has a program for each, and `ARCHITECTURE.md` is the map of this crate.

#![warn(missing_docs, clippy::exhaustive_enums, clippy::exhaustive_structs)]

mod api;
mod cli;
mod eval;
mod mcp;
mod web;

pub use api::{
    Answer, AnswerKind, Claim, Delegate, Document, Error, ErrorKind, Failure, Grid, Investigation,
    Judge, Passage, Provider, Query, Report, Row, Stance, StopRule, Study, Verdict, investigate,
};

/// Runs the `inquest` command with this process's arguments.
///
/// It must be all that the program's own `main` does: to parse a PDF, it starts the same
/// executable again.
pub fn main() -> std::process::ExitCode {
    inquest_formats::pdf::use_own_command();
    cli::main()
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
