//! `inquest resume`

use super::finish::{Output, finish};
use super::terminal::Screen;
use super::{Exit, Which};
use crate::engine::{self, Terms};
use crate::error::Result;
use crate::record::Asker;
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
    pub fn terms(self) -> Terms {
        Terms { set: self.set, corpus: self.corpus, trust: self.trust, by: Asker::Person }
    }
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    args.output.check(path)?;
    let (ledger, id) = args.which.open(path)?;
    let terms = args.again.terms();
    args.output.check_stored(&ledger, &id, &terms)?;
    let screen = Screen::open(args.interactive);
    let run = engine::resume(ledger, &id, &terms, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
