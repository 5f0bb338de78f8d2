//! Reads a user's input up to a limit. `docs/settings.md` states each limit.

use crate::error::{Error, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const MB: u64 = 1 << 20;

/// A whole file of at most `most` bytes. `what` names its kind, as in "a policy".
pub fn read_file(path: &Path, most: u64, what: &str) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| Error::file("read", path, &error))?;
    if file.metadata().is_ok_and(|it| it.is_file() && it.len() > most) {
        return Err(too_large(path, most, what));
    }
    read(file, path, most, what)
}

/// The same for a stream, whose size is not known beforehand and which may never end.
pub fn read(input: impl Read, name: &Path, most: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = input.take(most + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::file("read", name, &error))?;
    if bytes.len() as u64 > most { Err(too_large(name, most, what)) } else { Ok(bytes) }
}

fn too_large(name: &Path, most: u64, what: &str) -> Error {
    let limit = if most >= MB { format!("{} MB", most / MB) } else { format!("{most} bytes") };
    Error::new(
        format!("{} is larger than the limit of {limit} for {what}", name.display()),
        "Check that it is what you meant to give, or shorten it.",
    )
}
