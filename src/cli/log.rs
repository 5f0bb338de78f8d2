//! `inquest log`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::print;
use inquest_common::error::Result;
use inquest_core::record::Entry;
use std::ops::ControlFlow;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest log | grep searched\n  \
    inquest log 7c1e --json")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// Print every event as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, run) = args.which.open(path)?;
    inquest_engine::load(&ledger, &run, |state, entry| {
        if args.json {
            print(&format!("{}\n", as_json(entry)))?;
        } else if let Some(line) = inquest_report::describe(state, &entry.event) {
            print(&format!("{:<7}{}\n", entry.id, line.replace('\n', " ")))?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(Exit::Done)
}

pub fn as_json(Entry { id, at, hash, event }: &Entry) -> serde_json::Value {
    let body = event.body().and_then(|body| serde_json::from_str::<serde_json::Value>(&body)).ok();
    serde_json::json!({ "seq": id.0, "at": at, "kind": event.kind(), "body": body, "hash": hash })
}
