//! `inquest stop`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::screen::Screen;
use super::terminal::print;
use inquest_common::error::Result;
use inquest_core::record::Requester;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest stop --reason \"enough for the meeting\"")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// Why; it goes into the ledger and the report
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub async fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, state) = args.which.load(path)?;
    let (short, request) =
        (state.short_id(), inquest_engine::requests::stop(&state, &args.reason)?);
    match inquest_engine::submit(
        ledger,
        &state.run,
        vec![request],
        Requester::Person,
        Screen::new(),
    )? {
        Some(mut run) => {
            run.drive().await?;
            let told = format!("Run {short} is stopped. Its report: inquest report {short}\n");
            print(&inquest_engine::hints::on_ledger(&told, path))?;
        }
        None => {
            print(&format!("Run {short} will stop at its next step, and report what it has.\n"))?
        }
    }
    Ok(Exit::Done)
}
