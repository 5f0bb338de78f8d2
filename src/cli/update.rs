//! `inquest update`

use super::exit::Exit;
use super::finish::{Output, finish};
use super::resume::ResumeArgs;
use super::run_arg::RunArg;
use super::screen::Screen;

use inquest_common::error::Result;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest update -o brief.md")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// The date to record as today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<jiff::civil::Date>,
    #[command(flatten)]
    resume: ResumeArgs,
    #[command(flatten)]
    output: Output,
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    args.output.check(path)?;
    let (ledger, id) = args.which.open(path)?;
    let options = args.resume.options();
    args.output.check_stored(&ledger, &id, &options)?;
    let screen = Screen::open(false);
    let run = inquest_engine::update(ledger, &id, args.today, &options, screen.clone()).await?;
    finish(run, path, &screen, &args.output).await
}
