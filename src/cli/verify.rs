//! `inquest verify`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_ledger::Audit;
use std::path::Path;

const MAX_FAULTS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest verify\n  \
    inquest verify --all --ledger colleague.db\n  \
    inquest verify 7c1e --seal \"$SEAL\"")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// The seal from a report's last line. Only this detects a cut tail or a rewritten chain
    #[arg(long, value_name = "HASH")]
    seal: Option<String>,
    /// Check every run of the ledger
    #[arg(long, conflicts_with_all = ["run", "seal"])]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, run) = args.which.open(path)?;
    let runs = if args.all { ledger.runs()? } else { vec![run] };
    let audits = runs
        .iter()
        .map(|run| ledger.verify(run, args.seal.as_deref()))
        .collect::<Result<Vec<_>>>()?;
    let file = ledger.check_pages().err();
    let is_sound = file.is_none() && audits.iter().all(|audit| audit.faults.is_empty());
    print(&if args.json {
        let file = file.map(|fault| fault.cause);
        json(&serde_json::json!({ "ok": is_sound, "runs": audits, "file_fault": file }))
    } else {
        let runs = audits.iter().map(|audit| describe(audit, args.seal.is_some()));
        let file = file.map(|fault| format!("The file FAILS: {}\n{}\n", fault.cause, fault.next));
        runs.chain(file).collect()
    })?;
    Ok(if is_sound { Exit::Done } else { Exit::Negative })
}

fn describe(
    Audit { run, events, texts, claims, actions, faults, .. }: &Audit,
    sealed: bool,
) -> String {
    if !faults.is_empty() {
        let shown = &faults[..faults.len().min(MAX_FAULTS_SHOWN)];
        return format!(
            "Run {run} FAILS, with {}:\n  {}\n",
            count(faults.len(), "fault"),
            shown.join("\n  ")
        );
    }
    let seal = if sealed {
        "The seal is in the chain."
    } else {
        "To rule out a cut or rewritten chain, add --seal with a report's seal."
    };
    let actions =
        if *actions > 0 { format!(", {}", count(*actions, "action")) } else { String::new() };
    format!(
        "Run {run} is sound: {}, {}{actions} and {} checked. {seal}\n",
        count(*events, "event"),
        count(*texts, "text"),
        count(*claims, "quote")
    )
}
