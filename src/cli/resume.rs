//! `inquest resume`

use super::exit::Exit;
use super::finish::{Output, finish};
use super::run_arg::RunArg;
use super::screen::Screen;
use inquest_common::error::Result;
use inquest_core::record::Requester;
use inquest_engine::ResumeOptions;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest resume\n  \
    inquest resume 7c1e --set budget.rounds=12")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    #[command(flatten)]
    resume: ResumeArgs,
    /// Let the lead put its questions to you
    #[arg(long)]
    interactive: bool,
    #[command(flatten)]
    output: Output,
}

/// What may change when a stored run is resumed or updated.
#[derive(clap::Args)]
pub struct ResumeArgs {
    /// Change one of the run's settings; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Where the run's files are now, if they have moved; may be repeated
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Allow the paths, pages and servers that someone else's ledger names
    #[arg(long)]
    trust: bool,
}

impl ResumeArgs {
    pub fn options(self) -> ResumeOptions {
        ResumeOptions {
            set: self.set,
            corpus: self.corpus,
            trust: self.trust,
            by: Requester::Person,
        }
    }
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    args.output.check(path)?;
    let (ledger, id) = args.which.open(path)?;
    let options = args.resume.options();
    args.output.check_stored(&ledger, &id, &options)?;
    let screen = Screen::open(args.interactive);
    let run = inquest_engine::resume(ledger, &id, &options, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
