//! `inquest table`

use super::exit::Exit;
use super::run::Options;
use inquest_common::error::Result;
use inquest_core::record::GridRequest;
use inquest_engine::RunRequest;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest table --corpus filings/ --row Apple --row Netflix --ask revenue -o peers.xlsx\n  \
    inquest table \"exercise in cancer\" --corpus trials.ris --ask \"Who funded it?\"\n\n\
    A grid has at most 2,000 cells.")]
pub struct Args {
    /// With no --row, each source that is relevant to this is a row; with neither, every source is
    topic: Option<String>,
    /// A row, such as a company; may be repeated
    #[arg(long, value_name = "NAME")]
    row: Vec<String>,
    /// A column: a question, or a few words such as "net margin"; may be repeated
    #[arg(long, value_name = "TEXT", required = true)]
    ask: Vec<String>,
    #[command(flatten)]
    options: Options,
}

pub async fn run(ledger: &Path, Args { topic, row, ask, options }: Args) -> Result<Exit> {
    let topic = topic.map(super::run::question).transpose()?;
    let grid = GridRequest { topic, rows: row, columns: ask, review: None };
    let asked = RunRequest { grid: Some(grid), ..RunRequest::default() };
    super::run::investigate(ledger, asked, options).await
}
