//! Keys, from the environment or from `.env`. Nothing else is taken from that file, so one in
//! a stranger's folder cannot set an address or a proxy.

use crate::bounded::{self, MB};
use crate::error::Result;
use std::path::Path;

const FILE: &str = ".env";
/// Stands for `$` while the file is parsed.
const DOLLAR: &str = "\u{e000}";

fn read() -> Result<Vec<u8>> {
    bounded::read_file(Path::new(FILE), MB, "a .env file")
}

/// Refuses a `.env` that is too large, whose keys would otherwise just seem to be missing.
pub fn check_env_file() -> Result<()> {
    match std::fs::metadata(FILE) {
        Ok(file) if file.is_file() && file.len() > MB => read().map(drop),
        _ => Ok(()),
    }
}

/// A key, from the environment or else from `.env` in the current folder.
pub fn secret(variable: &str) -> Option<String> {
    let trimmed = |key: String| Some(key.trim().to_string()).filter(|key| !key.is_empty());
    std::env::var(variable).ok().and_then(trimmed).or_else(|| {
        // dotenvy expands `$NAME`, which would send any secret of the environment as a key.
        let bytes = read().ok()?;
        let text = crate::decode::text(&bytes).replace("\\$", DOLLAR).replace('$', DOLLAR);
        let mut lines = dotenvy::from_read_iter(text.as_bytes()).flatten();
        trimmed(lines.find(|(name, _)| name == variable)?.1.replace(DOLLAR, "$"))
    })
}
