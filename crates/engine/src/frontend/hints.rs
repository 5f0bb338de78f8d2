//! Makes the commands in a hint act on the ledger and the review that the hint is about.

use inquest_common::regex;
use std::path::Path;

const USUAL_LEDGER: &str = "inquest.db";

pub fn resume_command(run: &str, ledger: &Path) -> String {
    on_ledger(&format!("inquest resume {run}"), ledger)
}

pub fn on_ledger(hint: &str, ledger: &Path) -> String {
    let is_usual = ledger == Path::new(USUAL_LEDGER)
        && std::env::var_os("INQUEST_LEDGER").is_none_or(|it| it == USUAL_LEDGER);
    if is_usual {
        return hint.into();
    }
    let path = ledger.to_string_lossy();
    with_flag(hint, "inquest ", "--ledger", &shlex::try_quote(&path).unwrap_or_default())
}

pub fn on_review(hint: &str, run: &str, ledger: &Path) -> String {
    on_ledger(&with_flag(hint, "inquest review ", "--run", &format!("{run:.8}")), ledger)
}

/// For a text that also quotes sources. Its hints are the lines that name the run.
pub fn on_ledger_within(text: &str, run: &str, ledger: &Path) -> String {
    let id = format!("{run:.8}");
    let line = |it: &str| if it.contains(&id) { on_ledger(it, ledger) } else { it.into() };
    text.split_inclusive('\n').map(line).collect()
}

/// A command stands in backticks, or else takes the rest of its line.
fn with_flag(hint: &str, start: &str, flag: &str, value: &str) -> String {
    let command = regex!(r"(?m)`inquest [^`\n]*|(?:^|:) *inquest .*");
    let mut flagged = hint.to_string();
    for found in Vec::from_iter(command.find_iter(hint)).into_iter().rev() {
        if found.as_str().contains(start) && !found.as_str().contains(flag) {
            flagged.insert_str(found.end(), &format!(" {flag} {value}"));
        }
    }
    flagged
}
