//! Where a result goes: to standard output, or to the file that `-o` names.

use super::{overwrite, terminal};
use clap::builder::PossibleValue;
use inquest_common::error::{Error, Result};
use inquest_report::Format;
use std::io::Write;
use std::path::Path;

/// Refuses, before any work, a place where the result could not or must not go.
pub fn check_output(output: Option<&Path>, ledger: &Path) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_default();
    let fault = match () {
        () if overwrite::is_ledger(output, ledger) => "it is a ledger",
        () if output.is_dir() => "it is a folder",
        () if !absolute(output).parent().is_some_and(Path::is_dir) => "its folder does not exist",
        () => return Ok(()),
    };
    Err(overwrite::refusal(output, fault))
}

pub fn deliver(text: &str, output: Option<&Path>) -> Result<()> {
    let Some(path) = output else { return terminal::print(text) };
    write(path, text).map_err(|error| Error {
        next: format!(
            "{} The ledger has it all: `inquest report` or `export` prints it.",
            error.next
        ),
        ..error
    })
}

/// A file is replaced whole or not at all. A link, a pipe or a device is written through.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let old = path.symlink_metadata().ok();
    let is_plain = old.as_ref().is_none_or(|it| it.is_file() && !it.permissions().readonly());
    let beside = || {
        let create = |draft: &Path| inquest_common::private::file().create_new(true).open(draft);
        tempfile::Builder::new().make_in(path.parent()?, create).ok()
    };
    let written = match is_plain.then(beside).flatten() {
        None => inquest_common::private::write(path, text),
        Some(mut draft) => old
            .map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))
            .and_then(|()| draft.as_file_mut().write_all(text.as_bytes()))
            .and_then(|()| draft.persist(path).map(drop).map_err(|failure| failure.error)),
    };
    written.map_err(|error| Error::file("write", path, &error))
}

/// The values of a `--format`.
pub fn values<R>(formats: &[Format<R>]) -> Vec<PossibleValue> {
    let value =
        |it: &Format<R>| PossibleValue::new(it.name()).aliases(&it.names[1..]).help(it.help);
    formats.iter().map(value).collect()
}
