//! `inquest ask`

use super::exit::Exit;
use super::finish::{Output, finish};
use super::resume::ResumeArgs;
use super::screen::Screen;
use inquest_common::error::Result;
use inquest_engine::FollowUp;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest ask \"what about recurrence rates?\"\n  \
    inquest ask \"and in 2023?\" --run 7c1e")]
pub struct Args {
    /// The follow-up, or - to read it from standard input
    question: String,
    /// The id of the run to go on from, or the start of it [default: the latest]
    #[arg(long, value_name = "RUN")]
    run: Option<String>,
    /// The date to record as today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    today: Option<jiff::civil::Date>,
    #[command(flatten)]
    resume: ResumeArgs,
    #[command(flatten)]
    output: Output,
}

pub async fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let question = super::run::question(args.question)?;
    args.output.check(ledger)?;
    let options = args.resume.options();
    let follow_up = FollowUp::check(ledger, args.run.as_deref(), &question, args.today, &options)?;
    args.output.check_inputs(&follow_up.config.inputs, &follow_up.config.policy)?;
    let screen = Screen::open(false);
    let run = follow_up.start(screen.clone()).await?;
    finish(run, ledger, &screen, &args.output).await
}
