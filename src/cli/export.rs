//! `inquest export`

use super::exit::Exit;
use super::output::{check_output, deliver, values};
use super::run_arg::RunArg;
use super::terminal::tell;
use clap::builder::{PossibleValue, PossibleValuesParser};
use inquest_common::error::{Error, Result};
use inquest_report::export::{EXPORTS, Export};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  inquest export --format ris -o sources.ris
  inquest export --format bibtex --all -o judged.bib
  inquest export --format csv -o evidence.csv
  inquest export --format appendix | pandoc -f markdown-smart -o appendix.docx
  inquest export --format dot | dot -Tsvg -o graph.svg
  inquest export 3fa9 --format ledger -o for-review.db";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// What to export
    #[arg(long, value_parser = PossibleValuesParser::new(formats()))]
    format: String,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List every judged source, and not only the relevant ones
    #[arg(long)]
    all: bool,
}

fn formats() -> Vec<PossibleValue> {
    let ledger = PossibleValue::new("ledger").help("The run as a ledger of its own; needs -o");
    values(EXPORTS).into_iter().chain([ledger]).collect()
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let format = Export::find(EXPORTS, &args.format);
    if args.all && !format.is_some_and(Export::lists_sources) {
        let cause = format!("--all does not apply to --format {}", args.format);
        let lists =
            Vec::from_iter(EXPORTS.iter().filter(|it| it.lists_sources()).map(Export::name));
        return Err(Error::new(
            cause,
            format!("Leave it out, or choose one of: {}.", lists.join(", ")),
        ));
    }
    let output = args.output.as_deref();
    check_output(output, path)?;
    let (ledger, state) = args.which.load(path)?;
    super::overwrite::check_inputs(output, &state.start.inputs, &state.policy)?;
    let run = &state.run;
    match (format, output) {
        (Some(format), _) => {
            deliver(&format.write(&state, &ledger.export_metadata(run)?, args.all), output)?;
        }
        (None, Some(file)) => {
            let head = ledger.extract(run, file)?;
            let file = file.to_string_lossy();
            let file = shlex::try_quote(&file).unwrap_or_default();
            tell(&format!(
                "Wrote run {run}. To check it: inquest verify --ledger {file} --seal {head}"
            ));
        }
        (None, None) => {
            return Err(Error::new(
                "a ledger cannot go to standard output",
                "Name a new file with -o.",
            ));
        }
    }
    Ok(Exit::Done)
}
