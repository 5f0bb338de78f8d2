//! `inquest check`, which starts a run if it is given sources.

use super::exit::Exit;
use super::run::Options;
use inquest_common::bounded::{self, MB};
use inquest_common::error::Result;
use inquest_engine::RunRequest;
use inquest_engine::threads::block_on;
use std::path::{Path, PathBuf};

/// A Word file may hold pictures.
const MAX_BYTES: u64 = 64 * MB;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest check draft.md --corpus papers/\n  \
    inquest check report.docx --source pubmed -o check.html\n  \
    echo 'Emissions fell by 12% [c3].' | inquest check\n\n\
    With --corpus, --source or --url, it is a run that finds evidence for each factual sentence. \
    Without them it checks sentences against what they cite, and writes nothing.")]
pub struct Args {
    /// A draft. With no sources: sentences with marks such as [c3], or JSON Lines of text with claims or quotes
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The run whose claims are cited: its id, or the start of it [default: the latest]
    #[arg(long, conflicts_with_all = ["corpus", "source", "url"])]
    run: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(ledger: &Path, Args { file, run, options }: Args) -> Result<Exit> {
    if !options.names_sources() {
        let (mind, json) = options.without_run()?;
        return super::check::run(ledger, super::check::Args { file, run, mind, json });
    }
    let path = Some(file.as_path()).filter(|it| *it != Path::new("-"));
    let bytes = match path {
        Some(path) => bounded::read_file(path, MAX_BYTES, "a draft")?,
        None => bounded::read(std::io::stdin(), Path::new("standard input"), MAX_BYTES, "a draft")?,
    };
    let draft = Some(inquest_engine::read_draft(&bytes, path)?);
    block_on(super::run::investigate(
        ledger,
        RunRequest { draft, ..RunRequest::default() },
        options,
    ))
}
