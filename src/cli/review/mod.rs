//! `inquest review`. One file a subcommand.

mod attach;
mod conflicts;
mod duplicates;
mod extract;
mod fetch;
mod merge;
mod missing;
mod screen;
mod status;
mod vote;

use super::exit::Exit;
use super::run_arg::RunArg;
use inquest_common::error::{Error, Result};
use inquest_engine::hints::on_review;
use inquest_engine::threads::block_on;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest review screen --as ana\n  \
    inquest review conflicts\n  \
    inquest review adjudicate aldous2021 include\n  \
    inquest review status")]
pub struct Args {
    /// The review's run: its id, or the start of it [default: the latest review]
    #[arg(long, global = true, value_name = "RUN")]
    run: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List merged and doubtful records, undo a merge, or settle a pair
    Duplicates(duplicates::Args),
    /// Answer the records that wait for you
    Screen(screen::Args),
    /// Give or change your answer for one record
    Vote(vote::Args),
    /// Take your last answer back
    Undo(vote::ScreenerArgs),
    /// List the records on which the screeners disagree
    Conflicts(conflicts::Args),
    /// Settle a record, whatever the screeners said
    Adjudicate(vote::Args),
    /// Take in the answers from another copy of the ledger
    Merge(merge::Args),
    /// Store full texts, and match them to the records that passed the first stage
    Attach(attach::Args),
    /// Fetch the open full texts of the records that lack one, from outside services
    Fetch(fetch::Args),
    /// Take back a record's full text, or the mark that none can be had
    Detach(attach::Detach),
    /// List the records that lack a full text, and the files that lack a record
    Missing(missing::Args),
    /// Count each screener's answers, and say how far they agree
    Status(status::Args),
    /// Make the study table, with a row for each included paper
    Extract(extract::Args),
}

pub fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let which = &RunArg::review(ledger, args.run)?;
    let exit = match args.command {
        Command::Duplicates(args) => duplicates::run(ledger, which, args),
        Command::Screen(args) => screen::run(ledger, which, args),
        Command::Vote(args) => vote::run(ledger, which, args, false),
        Command::Undo(who) => vote::undo(ledger, which, who),
        Command::Conflicts(args) => conflicts::run(ledger, which, args),
        Command::Adjudicate(args) => vote::run(ledger, which, args, true),
        Command::Merge(args) => merge::run(ledger, which, args),
        Command::Attach(args) => attach::run(ledger, which, args),
        Command::Fetch(args) => block_on(fetch::run(ledger, which, args)),
        Command::Detach(args) => attach::detach(ledger, which, args),
        Command::Missing(args) => missing::run(ledger, which, args),
        Command::Status(args) => status::run(ledger, which, args),
        Command::Extract(args) => block_on(extract::run(ledger, which, args)),
    };
    let run = which.run.as_deref().unwrap_or_default();
    exit.map_err(|error| Error { next: on_review(&error.next, run, ledger), ..error })
}
