//! `inquest update`

use super::finish::{Output, finish};
use super::resume::Again;
use super::terminal::Screen;
use super::{Exit, Which};

use inquest_common::error::Result;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest update -o brief.md")]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The date to record as today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<jiff::civil::Date>,
    #[command(flatten)]
    again: Again,
    #[command(flatten)]
    output: Output,
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    args.output.check(path)?;
    let (ledger, id) = args.which.open(path)?;
    let terms = args.again.options();
    args.output.check_stored(&ledger, &id, &terms)?;
    let screen = Screen::open(false);
    let run = inquest_engine::update(ledger, &id, args.today, &terms, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
