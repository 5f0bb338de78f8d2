//! Where a result goes: to standard output, or to the file that `-o` names.

use super::terminal;
use crate::error::{Error, Result};
use crate::report::Format;
use clap::builder::PossibleValue;
use std::path::Path;

/// Refuses, before any work, a place where the result could not or must not go.
pub fn check_output(output: Option<&Path>, ledger: &Path) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_default();
    let is_ledger = absolute(output) == absolute(ledger)
        || output.is_file() && crate::ledger::Ledger::exists(output).unwrap_or(false);
    let fault = match () {
        () if is_ledger => "it is a ledger",
        () if output.is_dir() => "it is a folder",
        () if !absolute(output).parent().is_some_and(Path::is_dir) => "its folder does not exist",
        () => return Ok(()),
    };
    Err(Error::new(
        format!("cannot write to {}: {fault}", output.display()),
        "Name another file with -o.",
    ))
}

pub fn deliver(text: &str, output: Option<&Path>) -> Result<()> {
    let Some(path) = output else { return terminal::print(text) };
    std::fs::write(path, text).map_err(|error| Error {
        next: "The ledger has it all: `inquest report` prints it.".into(),
        ..Error::file("write", path, &error)
    })
}

/// The values of a `--format`.
pub fn values<R>(formats: &[Format<R>]) -> Vec<PossibleValue> {
    let value =
        |it: &Format<R>| PossibleValue::new(it.name()).aliases(&it.names[1..]).help(it.help);
    formats.iter().map(value).collect()
}
