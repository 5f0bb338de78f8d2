//! `inquest review screen`

use super::vote::ScreenerArgs;
use crate::cli::exit::Exit;
use crate::cli::finish::{Output, finish_as};
use crate::cli::run_arg::RunArg;
use crate::cli::screen::Screen;
use crate::cli::screening::screen_records;
use inquest_common::error::{Error, Result};
use inquest_core::record::{Requester, Stage};
use inquest_core::state::{Phase, Resolution};
use inquest_engine::ResumeOptions;
use inquest_engine::threads::block_on;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest review screen --as ana\n  \
    inquest review screen --stage full-text")]
pub struct Args {
    #[command(flatten)]
    who: ScreenerArgs,
    #[command(flatten)]
    output: Output,
}

pub fn run(path: &Path, which: &RunArg, Args { who, output }: Args) -> Result<Exit> {
    let mut session = which.session(path)?;
    let (stage, screener) = (who.stage.get(), session.screener(&who.name.unwrap_or_default())?);
    if stage == Stage::Abstract && !session.state().is_screened_by_people() {
        return Err(Error::new(
            format!("run {} was judged by a program or by labels", session.state().short_id()),
            "Start the review with --judge human, or change one record with `inquest review vote`.",
        ));
    }
    // Full texts are not ranked, and another window may be drawing the records.
    if stage == Stage::FullText || session.is_driven() {
        if output.json || output.output.is_some() {
            let cause = "this screening ends with no report, so --json and -o do not apply";
            return Err(Error::new(cause, "Leave them out, and use `inquest report` afterwards."));
        }
        screen_records(&mut session, stage, &screener, path)?;
        let state = session.state();
        let is_settled = |it| matches!(state.resolution(stage, it), Resolution::Settled { .. });
        let is_done = match stage {
            Stage::Abstract => state.phase == Phase::Done,
            Stage::FullText => {
                state.sought().into_iter().all(|it| is_settled(it) || state.is_lost(it))
            }
        };
        return Ok(if is_done { Exit::Done } else { Exit::Resumable });
    }
    drop(session);
    output.check(path)?;
    let (ledger, id) = which.open(path)?;
    let options =
        ResumeOptions { set: Vec::new(), corpus: Vec::new(), trust: false, by: Requester::Person };
    output.check_stored(&ledger, &id, &options)?;
    let screen = Screen::new();
    block_on(async {
        let run = inquest_engine::resume(ledger, &id, &options, screen.clone()).await?;
        finish_as(run, Some(&screener), path, &screen, &output).await
    })
}
