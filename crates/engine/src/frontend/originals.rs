//! The user's own PDFs behind a run's sources.

use crate::trust;
use inquest_core::record::{Setup, Source};
use inquest_core::state::State;
use inquest_search::corpus::{self, Original};
use std::path::PathBuf;

/// Why a source's file is not shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Absence {
    /// This user never named the run's folders.
    Untrusted,
    Missing,
    Changed,
}

/// Whether this user has named every path that the run's ledger does.
pub fn are_trusted(state: &State) -> bool {
    state.start.inputs.corpus.iter().all(|path| trust::is_confirmed(&trust::read(path)))
}

/// The file, or why it cannot be shown. `None` if the source is no local PDF.
pub fn pdf(state: &State, source: &Source) -> Option<Result<PathBuf, Absence>> {
    source.meta.file.as_ref().filter(|name| name.to_lowercase().ends_with(".pdf"))?;
    if !are_trusted(state) {
        return Some(Err(Absence::Untrusted));
    }
    let paths = Vec::from_iter(state.start.inputs.corpus.iter().map(PathBuf::from));
    // If the files changed during the run, the source may be from before that or after.
    let steady = fingerprint(&state.setup)
        .filter(|now| Some(*now) == fingerprint(&state.start.setup))
        .filter(|_| source.provider == corpus::NAME);
    Some(match corpus::original(&paths, steady, source) {
        Original::Unchanged(path) => Ok(path),
        Original::Changed => Err(Absence::Changed),
        Original::Missing => Err(Absence::Missing),
    })
}

fn fingerprint(setup: &Setup) -> Option<&str> {
    let files = setup.providers.iter().find(|it| it.name == corpus::NAME)?;
    Some(&files.fingerprint)
}
