//! Keeps the paths that an assistant names inside the folders that the person gave.

use inquest_common::error::{Error, Result};
use inquest_common::files::Disk;
use inquest_common::sandbox;
use inquest_core::policy::Policy;
use inquest_core::state::State;
use std::path::{Path, PathBuf};

/// With no folder given, the working folder serves unless it holds the whole home folder.
pub fn confine(given: &[PathBuf]) -> Result<()> {
    let real = |path: &PathBuf| path.canonicalize().map_err(|it| Error::file("read", path, &it));
    let mut folders = given.iter().map(real).collect::<Result<Vec<_>>>()?;
    if given.is_empty() {
        let home = dirs::home_dir().and_then(|home| home.canonicalize().ok());
        let is_narrow = |here: &PathBuf| {
            here.parent().is_some() && !home.as_ref().is_some_and(|home| home.starts_with(here))
        };
        folders.extend(Path::new(".").canonicalize().ok().filter(is_narrow));
    }
    sandbox::confine_to(folders);
    Ok(())
}

/// A missing path is judged by its nearest folder, so a refusal does not tell what exists.
pub fn check(path: &str) -> Result<()> {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let real = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    if real.is_some_and(|real| sandbox::allows(&real)) {
        return Ok(());
    }
    let folders = Vec::from_iter(sandbox::folders().iter().map(|it| it.to_string_lossy()));
    let folders = if folders.is_empty() { "none was given".into() } else { folders.join(", ") };
    Err(Error::new(
        format!("{path} is hidden, or outside the folders that this server may read ({folders})"),
        "Go on without it, or ask the person to name its folder: `inquest mcp FOLDER`.",
    ))
}

/// The paths in a policy, other than those of the person's own.
pub fn check_settings(policy: &Policy, persons: &Policy) -> Result<()> {
    if policy.other_ledger() != persons.other_ledger() {
        policy.other_ledger().into_iter().try_for_each(check)?;
    }
    if policy.figures.measures != persons.figures.measures && !policy.figures.measures.is_empty() {
        check(&policy.figures.measures)?;
    }
    let theirs = persons.team.prompt_paths(&Disk);
    let is_in_theirs = |path: &PathBuf| {
        let real = |it: &PathBuf| it.canonicalize().ok();
        let folder = theirs.first().and_then(real);
        theirs.contains(path) || real(path).zip(folder).is_some_and(|(it, all)| it.starts_with(all))
    };
    let prompts = policy.team.prompt_paths(&Disk);
    prompts.iter().filter(|it| !is_in_theirs(it)).try_for_each(|it| check(&it.to_string_lossy()))
}

/// A stored run may have been started by the person, on any files.
pub fn check_run(state: &State) -> Result<()> {
    let inputs = &state.start.inputs;
    inputs.corpus.iter().map(String::as_str).chain(inputs.labels()).try_for_each(check)
}
