//! `inquest stop`

use super::terminal::{Screen, print};
use super::{Exit, Which, load};
use crate::error::{Error, Result};
use crate::evidence::one_line;
use crate::record::{Request, Rule, name_of};
use crate::state::Phase;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest stop --reason \"enough for the meeting\"")]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Why; it goes into the ledger and the report
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    let reason = one_line(&args.reason);
    if reason.is_empty() {
        return Err(Error::new(
            "the reason is empty",
            "Say in a few words why the run should stop.",
        ));
    }
    let (ledger, id) = args.which.open(path)?;
    let state = load(&ledger, &id)?;
    let short = state.short_id();
    // A run that was blocked or ran out of budget is still waiting for someone to decide.
    let is_final =
        |rule: &Rule| state.phase == Phase::Done && !matches!(rule, Rule::Blocked | Rule::Budget);
    if let Some(rule) = state.stopped_by().filter(is_final) {
        let cause = format!("run {short} has already stopped, by the rule `{}`", name_of(rule));
        return Err(Error::new(cause, format!("`inquest why {short}` explains it.")));
    }
    match crate::engine::submit(ledger, &id, vec![Request::Stop { reason }], Screen::new())? {
        Some(mut run) => {
            run.drive().await?;
            print(&format!("Run {short} is stopped. Its report: inquest report {short}\n"))?;
        }
        None => {
            print(&format!("Run {short} will stop at its next step, and report what it has.\n"))?
        }
    }
    Ok(Exit::Done)
}
