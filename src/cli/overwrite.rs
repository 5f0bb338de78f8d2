//! Keeps `-o` from replacing an input.

use inquest_common::error::{Error, Result};
use inquest_common::files::Disk;
use inquest_core::policy::Policy;
use inquest_core::record::Inputs;
use inquest_ledger::Ledger;
use same_file::Handle;
use std::path::{Path, PathBuf};

/// As many links as an operating system follows.
const MAX_LINKS: usize = 40;

pub fn refusal(output: &Path, fault: &str) -> Error {
    Error::new(
        format!("cannot write to {}: {fault}", output.display()),
        "Name another file with -o.",
    )
}

/// Whether `output` is any ledger, or the place of this one or of a side file of it.
pub fn is_ledger(output: &Path, ledger: &Path) -> bool {
    let (output, ledger) = (destination(output), destination(ledger));
    let name = output.to_string_lossy();
    let sides = ["-wal", "-shm", "-journal"].into_iter().filter_map(|it| name.strip_suffix(it));
    let mut places = sides.map(Path::new).chain([&*output]);
    places.any(|it| it == ledger || it.is_file() && Ledger::exists(it).unwrap_or(false))
}

/// Where a write would land, even if nothing is there yet.
fn destination(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_default();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name(target);
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let real = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    real.unwrap_or(path)
}

/// Refuses an output that is one of a run's inputs, under whatever name.
pub fn check_inputs(output: Option<&Path>, inputs: &Inputs, policy: &Policy) -> Result<()> {
    let has_content = |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let Some(output) = output.filter(has_content) else { return Ok(()) };
    let Ok(target) = Handle::from_path(output) else { return Ok(()) };
    // Opening a pipe would block, so only files are compared.
    let is_target =
        |path: &Path| path.is_file() && Handle::from_path(path).is_ok_and(|it| it == target);
    let is_in_folder = |root: &String| {
        let files = inquest_search::corpus::files_of(Path::new(root));
        files.iter().any(|file| is_target(file))
    };
    let command = policy.sources.get("command").and_then(|it| it["run"].as_array());
    let mut command = command.into_iter().flatten().filter_map(|word| word.as_str());
    let fault = match () {
        () if inputs.corpus.iter().any(|root| is_target(Path::new(root))) => "it is the corpus",
        () if inputs.draft.iter().flat_map(|it| &it.path).any(|it| is_target(Path::new(it))) => {
            "it is the draft"
        }
        () if inputs.labels().is_some_and(|it| is_target(Path::new(it))) => "it holds the labels",
        () if policy.team.prompt_paths(&Disk).iter().any(|it| is_target(it)) => "it is a prompt",
        () if is_target(Path::new(&policy.figures.measures)) => "it holds the measures",
        () if command.any(|word| is_target(Path::new(word))) => "sources.command.run names it",
        () if is_target(Path::new(".env")) => "it holds keys",
        () if Handle::stdin().is_ok_and(|it| it == target) => "it is the standard input",
        // A run does not record which files its policy came from.
        () if is_policy(output) => "it is a policy",
        () if !is_own_output(output) && inputs.corpus.iter().any(is_in_folder) => {
            "it is a file of the corpus"
        }
        () => return Ok(()),
    };
    Err(refusal(output, fault))
}

fn is_policy(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    inquest_search::load_policy(&path.to_string_lossy(), &[]).is_ok()
}

fn is_own_output(path: &Path) -> bool {
    let bytes =
        inquest_common::bounded::read_file(path, 256 * inquest_common::bounded::MB, "a report");
    bytes.is_ok_and(|bytes| inquest_formats::is_own_output(&bytes))
}
