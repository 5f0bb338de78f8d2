//! `inquest why`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::print;
use inquest_common::error::Result;
use inquest_engine::hints::on_ledger_within;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest why\n  \
    inquest why 7c1e --all")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// Show every round of a long run
    #[arg(long)]
    all: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (_, state) = args.which.load(path)?;
    print(&on_ledger_within(&inquest_report::why(&state, args.all), &state.run, path))?;
    Ok(Exit::Done)
}
