//! `inquest report`

use super::run::{check_output, deliver, resume_command};
use super::terminal::json;
use super::{Exit, Which};
use crate::error::{Error, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest report --format html -o report.html\n  inquest report --format json -o findings.json"
)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    #[arg(long, default_value = "md")]
    format: Format,
    /// Render it again from the events, rather than print the stored text
    #[arg(long)]
    fresh: bool,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Md,
    Html,
    Json,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    check_output(args.output.as_deref(), path)?;
    let (ledger, run) = args.which.open(path)?;
    let Some((state, written)) = crate::engine::last_report(&ledger, &run)? else {
        let next = format!(
            "Finish it with `{}`, or end it with `inquest stop`.",
            resume_command(&run, path)
        );
        return Err(Error::new(format!("run {run} has no report yet"), next));
    };
    let markdown = if args.fresh {
        crate::report::markdown(&state, &written.seal)
    } else {
        ledger.text(&written.text)?
    };
    let text = match args.format {
        Format::Md => markdown,
        Format::Html => crate::report::html::file(&state, &written.seal),
        Format::Json => json(&crate::report::json(&state, &markdown, &written.seal)),
    };
    deliver(&text, args.output.as_deref())?;
    Ok(Exit::Done)
}
