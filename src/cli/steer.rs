//! `inquest steer`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::screen::Screen;
use super::terminal::print;
use inquest_common::error::Result;
use inquest_core::record::Requester;
use inquest_engine::requests::{Steering, describe, steer};
use inquest_engine::{hints::resume_command, submit};
use std::path::Path;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest steer --add \"What does it cost?\" --drop q3\n  inquest steer --overrule c5 --reason \"a different population\""
)]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    #[command(flatten)]
    changes: Changes,
    /// The subquestion that --query, --url or --overrule is for
    #[arg(long = "for", value_name = "ID")]
    target: Option<String>,
    /// Why, for --exclude and --overrule
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Changes {
    /// Add a subquestion
    #[arg(long, value_name = "TEXT")]
    add: Vec<String>,
    /// Add a row to a grid
    #[arg(long, value_name = "NAME")]
    row: Vec<String>,
    /// Add a column to a grid
    #[arg(long, value_name = "TEXT")]
    ask: Vec<String>,
    /// Drop a subquestion, with its parts
    #[arg(long, value_name = "ID")]
    drop: Vec<String>,
    /// Add a search
    #[arg(long, value_name = "TEXT")]
    query: Vec<String>,
    /// Read a page
    #[arg(long, value_name = "URL")]
    url: Vec<String>,
    /// Leave a source out; takes its id or record key, or one of its claims
    #[arg(long, value_name = "ID")]
    exclude: Vec<String>,
    /// Reverse the judgment of a source; takes the same ids
    #[arg(long, value_name = "ID")]
    overrule: Vec<String>,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, state) = args.which.load(path)?;
    let Args {
        changes: Changes { add, row, ask, drop, query, url, exclude, overrule },
        target,
        reason,
        ..
    } = args;
    let requests = steer(
        &state,
        &Steering { add, row, ask, drop, query, url, exclude, overrule, target, reason },
    )?;
    let told: String = requests.iter().map(|request| describe(&state, request) + "\n").collect();
    let next = match submit(ledger, &state.run, requests, Requester::Person, Screen::new())? {
        Some(idle) if idle.state().is_reopened() => {
            std::mem::drop(idle);
            super::screening::conclude(path, &state.run)?
        }
        Some(_) => {
            format!("To go on, and get a new report: {}", resume_command(&state.short_id(), path))
        }
        None if state.is_screened_by_people() => "The screening goes on.".into(),
        None => "The run will take this up at its next step.".into(),
    };
    print(&format!("{told}{next}\n"))?;
    Ok(Exit::Done)
}
