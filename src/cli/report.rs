//! `inquest report`

use super::exit::Exit;
use super::output::{check_output, deliver, values};
use super::run_arg::RunArg;
use clap::builder::PossibleValuesParser;
use inquest_common::error::{Error, Result};
use inquest_engine::{LastReport, last_report, resume_command};
use inquest_report::{Format, REPORTS};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest report --format html -o report.html\n  inquest report --format json -o findings.json"
)]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// The form to print it in
    #[arg(long, default_value = "md", value_parser = PossibleValuesParser::new(values(REPORTS)))]
    format: String,
    /// Render it again from the events, rather than print the stored text
    #[arg(long)]
    fresh: bool,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    check_output(args.output.as_deref(), path)?;
    let (ledger, run) = args.which.open(path)?;
    let Some(LastReport { state, markdown, seal, revision }) = last_report(&ledger, &run)? else {
        let next = format!(
            "Finish it with `{}`, or end it with `inquest stop`.",
            resume_command(&run, path)
        );
        return Err(Error::new(format!("run {run} has no report yet"), next));
    };
    super::overwrite::check_inputs(args.output.as_deref(), &state.start.inputs, &state.policy)?;
    let format = Format::find(REPORTS, &args.format).unwrap_or(&REPORTS[0]);
    let text = if args.fresh {
        (format.render)(&state, &inquest_report::markdown(&state, &seal), &seal)
    } else {
        let rendered = format.render_stored(&state, &markdown, &seal);
        if let Some(correction) = rendered.correction {
            super::terminal::tell(correction);
        }
        rendered.text
    };
    revision.into_iter().for_each(super::terminal::tell);
    deliver(&text, args.output.as_deref())?;
    Ok(Exit::Done)
}
