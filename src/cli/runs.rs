//! `inquest runs`

use super::Exit;
use super::terminal::{json, print};
use crate::error::Result;
use crate::evidence::one_line;
use crate::ledger::Ledger;
use crate::record::name_of;
use std::ops::ControlFlow;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest runs\n  \
    inquest runs --ledger research.db --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize, Default)]
struct Row {
    run: String,
    started: String,
    status: String,
    rounds: u32,
    claims: usize,
    question: String,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let ledger = Ledger::open(path)?;
    let rows: Vec<Row> = ledger.runs()?.into_iter().map(|run| row(&ledger, run)).collect();
    if args.json {
        print(&json(&rows))?;
        return Ok(Exit::Done);
    }
    let mut text = format!(
        "{:<10}{:<18}{:<12}{:>6}{:>8}  Question\n",
        "Run", "Started (UTC)", "Status", "Rounds", "Claims"
    );
    for Row { run, started, status, rounds, claims, question } in &rows {
        let question = one_line(question);
        let question = console::truncate_str(&question, 80, "…");
        text += &format!(
            "{run:<10.8}{:<18.16}{status:<12}{rounds:>6}{claims:>8}  {question}\n",
            started.replace('T', " ")
        );
    }
    print(&text)?;
    Ok(Exit::Done)
}

/// One damaged run must not hide the others.
fn row(ledger: &Ledger, run: String) -> Row {
    let mut started = None;
    let loaded = crate::engine::load(ledger, &run, |_, entry| {
        started.get_or_insert_with(|| entry.at.clone());
        Ok(ControlFlow::Continue(()))
    });
    let Ok(state) = loaded else { return Row { run, status: "damaged".into(), ..Row::default() } };
    let unfinished = if state.paused { "paused" } else { "unfinished" };
    Row {
        run,
        started: started.unwrap_or_default(),
        status: state.stopped_by().map_or(unfinished.into(), name_of),
        rounds: state.round,
        claims: state.standing_claims().len(),
        question: state.start.question,
    }
}
