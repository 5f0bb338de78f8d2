//! `inquest update`

use super::finish::{Output, finish};
use super::terminal::Screen;
use super::{Exit, Which};
use crate::engine::{self, Terms};
use crate::error::Result;
use crate::record::Asker;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest update -o brief.md")]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The date to record as today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<jiff::civil::Date>,
    /// Change one setting of the earlier run; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Where the run's files are now, if they have moved; may be repeated
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Allow the paths that someone else's ledger names
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    output: Output,
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    args.output.check(path)?;
    let (ledger, id) = args.which.open(path)?;
    let screen = Screen::open(false);
    let terms = Terms { set: args.set, corpus: args.corpus, trust: args.trust, by: Asker::Person };
    let run = engine::update(ledger, &id, args.today, &terms, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
