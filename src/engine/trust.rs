//! A ledger may come from a stranger. What it says to open is opened only if this user
//! once named it, or confirms it now.

use crate::error::{Error, Result};
use crate::record::{Inputs, sha256};
use std::path::PathBuf;

/// All that a run reaches for outside its ledger.
pub fn reach(inputs: &Inputs) -> Vec<String> {
    let paths = inputs.corpus.iter().map(String::as_str).chain(inputs.labels());
    paths.map(|path| format!("read {path}")).collect()
}

fn marks(item: &str) -> [PathBuf; 2] {
    [crate::folders::data(), crate::folders::cache()]
        .map(|folder| folder.join("trusted").join(sha256(item)))
}

/// If no mark can be written, the user is merely asked again later.
pub fn remember(items: &[String]) {
    let write = |mark: &PathBuf| {
        mark.parent().is_some_and(|dir| std::fs::create_dir_all(dir).is_ok())
            && std::fs::write(mark, "").is_ok()
    };
    for item in items {
        marks(item).iter().any(write);
    }
}

pub fn check(items: &[String]) -> Result<()> {
    let unknown = items.iter().filter(|item| !marks(item).iter().any(|mark| mark.exists()));
    let list: String = unknown.map(|item| format!("\n  {item}")).collect();
    if list.is_empty() {
        return Ok(());
    }
    let cause =
        format!("this run was set up by someone else, or on another machine, and would:{list}");
    Err(Error::new(cause, "If that is what you want, resume it with --trust."))
}
