//! `inquest review merge`

use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screening::{conclude, what_is_left};
use crate::cli::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::Stage;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest review merge ben.db")]
pub struct Args {
    /// The other copy of the ledger, which is left as it is
    #[arg(value_name = "LEDGER")]
    other: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let run = which.session(path)?.state().run.clone();
    let merged = inquest_engine::merge(path, &run, &args.other)?;
    let mut next = conclude(path, &run)?;
    let session = which.session(path)?;
    if session.state().has_full_text_stage() {
        next += &format!("\n{}", what_is_left(session.state(), Stage::FullText, path));
    }
    let answers = merged.answers.iter().map(|(name, &all)| match name.as_str() {
        "" => count(all, "answer"),
        name => format!("{} by {name}", count(all, "answer")),
    });
    let summary = match Vec::from_iter(answers.chain(merged.others())).join(", ") {
        all if all.is_empty() => {
            format!("{} has no answer that this ledger lacks.", args.other.display())
        }
        all => format!("Merged {all}."),
    };
    let notes = String::from_iter(merged.notes.iter().map(|it| format!("{it}\n")));
    print(&if args.json { json(&merged) } else { format!("{summary}\n{notes}{next}\n") })?;
    Ok(Exit::Done)
}
