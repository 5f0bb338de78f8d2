//! `inquest resume`

use super::finish::{Output, finish};
use super::terminal::Screen;
use super::{Exit, Which};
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
    which: Which,
    #[command(flatten)]
    again: Again,
    /// Let the lead put its questions to you
    #[arg(long)]
    interactive: bool,
    #[command(flatten)]
    output: Output,
}

/// On what terms a stored run is used again.
#[derive(clap::Args)]
pub struct Again {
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

impl Again {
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
    let options = args.again.options();
    args.output.check_stored(&ledger, &id, &options)?;
    let screen = Screen::open(args.interactive);
    let run = inquest_engine::resume(ledger, &id, &options, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
