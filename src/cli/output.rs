//! Where a result goes: to standard output, or to the file that `-o` names.

use super::{overwrite, terminal};
use clap::builder::PossibleValue;
use inquest_common::error::{Error, Result};
use inquest_report::{Content, Format};
use std::io::{IsTerminal, Write};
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

pub fn deliver(content: &Content, output: Option<&Path>) -> Result<()> {
    let Some(path) = output else {
        return match content {
            Content::Text(text) => terminal::print(text),
            Content::Binary(_) if std::io::stdout().is_terminal() => Err(not_for_a_terminal()),
            Content::Binary(bytes) => terminal::print_bytes(bytes),
        };
    };
    write(path, content).map_err(|error| Error {
        next: format!(
            "{} The ledger has it all: `inquest report` or `export` prints it.",
            error.next
        ),
        ..error
    })
}

fn not_for_a_terminal() -> Error {
    Error::new("this format is not text, so a terminal cannot show it", "Name a file with -o.")
}

/// A file is replaced whole or not at all. A link, a pipe or a device is written through.
pub fn write(path: &Path, content: &Content) -> Result<()> {
    let old = path.symlink_metadata().ok();
    let is_plain = old.as_ref().is_none_or(|it| it.is_file() && !it.permissions().readonly());
    let beside = || {
        let create = |draft: &Path| inquest_common::private::file().create_new(true).open(draft);
        tempfile::Builder::new().make_in(path.parent()?, create).ok()
    };
    let written = match is_plain.then(beside).flatten() {
        None => match inquest_common::private::file().truncate(true).open(path) {
            Ok(file) if file.is_terminal() && matches!(content, Content::Binary(_)) => {
                return Err(not_for_a_terminal());
            }
            opened => opened.and_then(|mut file| file.write_all(content.as_bytes())),
        },
        Some(mut draft) => old
            .map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))
            .and_then(|()| draft.as_file_mut().write_all(content.as_bytes()))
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
