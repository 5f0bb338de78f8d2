//! `inquest report`

use super::exit::Exit;
use super::output::{check_output, deliver, values};
use super::run_arg::RunArg;
use super::suffix::{check_workflow, report_format};
use clap::builder::PossibleValuesParser;
use inquest_common::error::{Error, Result};
use inquest_engine::{LastReport, last_report};
use inquest_report::REPORTS;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest report -o report.docx\n  inquest report -o report.html\n  inquest report --format json"
)]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// The form to print it in; by default that of the file's suffix, or else md
    #[arg(long, value_parser = PossibleValuesParser::new(values(REPORTS)))]
    format: Option<String>,
    /// Render it again from the events, rather than print the stored text
    #[arg(long)]
    fresh: bool,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What `export` does with a format that is one of a grid's reports.
pub fn export(path: &Path, which: RunArg, format: &str, output: Option<PathBuf>) -> Result<Exit> {
    run(path, Args { which, format: Some(format.into()), fresh: false, output })
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    check_output(args.output.as_deref(), path)?;
    let format = report_format(args.format.as_deref(), args.output.as_deref())?;
    let (ledger, run) = args.which.open(path)?;
    let Some(LastReport { state, markdown, seal, revision }) = last_report(&ledger, &run)? else {
        let next = format!(
            "Finish it with `inquest resume {run:.8}`, or end it with `inquest stop {run:.8} --reason …`."
        );
        return Err(Error::new(format!("run {run} has no report yet"), next));
    };
    super::overwrite::check_inputs(args.output.as_deref(), &state.start.inputs, &state.policy)?;
    check_workflow(format, state.workflow())?;
    let content = if args.fresh {
        format.write(&state, &inquest_report::markdown(&state, &seal), &seal)
    } else {
        let rendered = format.render_stored(&state, &markdown, &seal);
        if let Some(correction) = rendered.correction {
            super::terminal::tell(correction);
        }
        rendered.content
    };
    revision.into_iter().for_each(super::terminal::tell);
    args.which.mention_review(path, "report")?;
    deliver(&content, args.output.as_deref())?;
    Ok(Exit::Done)
}
