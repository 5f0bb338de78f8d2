//! `inquest review extract`

use crate::cli::exit::Exit;
use crate::cli::finish::{Output, finish};
use crate::cli::run_arg::RunArg;
use crate::cli::screen::Screen;
use inquest_common::error::Result;
use inquest_core::record::Requester;
use inquest_engine::{RunRequest, extraction};
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest review extract -o studies.xlsx\n  \
    inquest review extract --ask participants --ask \"Who funded it?\"\n\n\
    Then confirm or correct each cell with `inquest cells`, or in the app.")]
pub struct Args {
    /// A column; may be repeated [default: design, participants, population, intervention, comparator, outcome and effect]
    #[arg(long, value_name = "TEXT")]
    ask: Vec<String>,
    /// local: small models. lexical: word rules only [default: the review's]
    #[arg(long, value_parser = inquest_analysis::NAMES)]
    mind: Option<String>,
    /// A language model to read each paper too, such as ollama/qwen3
    #[arg(long, value_name = "PROVIDER/NAME")]
    model: Option<String>,
    /// Override one setting, as in budget.usd=2; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(ledger: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (_, review) = which.load(ledger)?;
    let Args { ask, mind, model, set, output } = args;
    output.check(ledger)?;
    let asked = extraction(&review, ask)?;
    let request = RunRequest { mind: mind.or(asked.mind.clone()), model, set, ..asked };
    let config = request.check(Requester::Person)?;
    // The table opens none of the review's files, and must not replace one either.
    let inputs = &review.start.inputs;
    crate::cli::overwrite::check_inputs(output.output.as_deref(), inputs, &review.policy)?;
    output.check_inputs(&config.inputs, &config.policy)?;
    let screen = Screen::open(false);
    let run = inquest_engine::start(ledger, config, screen.clone()).await?;
    finish(run, ledger, &screen, &output).await
}
