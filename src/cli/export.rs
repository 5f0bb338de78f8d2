//! `inquest export`

use super::run::{check_output, deliver};
use super::terminal::tell;
use super::{Exit, Which, load};
use crate::error::{Error, Result};
use crate::report::export::{Format, render};
use clap::builder::{PossibleValue, PossibleValuesParser};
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
    which: Which,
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
    let value = |format: Format| {
        let value = PossibleValue::new(format.name());
        match format {
            Format::Ris => value.help("The sources, for reference managers and screening tools"),
            Format::Bibtex => value.help("The sources, for LaTeX"),
            Format::CslJson => value.help("The sources, for Zotero and pandoc"),
            Format::Csv => value.help("The evidence table, a row for each claim"),
            Format::Appendix => value.alias("prisma").help("The search log and the flow counts"),
            Format::Dot => value.help("The graph of subquestions, for Graphviz"),
        }
    };
    let ledger = PossibleValue::new("ledger").help("The run as a ledger of its own; needs -o");
    Format::ALL.map(value).into_iter().chain([ledger]).collect()
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let format = Format::named(if args.format == "prisma" { "appendix" } else { &args.format });
    if args.all && !format.is_some_and(Format::lists_sources) {
        let cause = format!("--all does not apply to --format {}", args.format);
        return Err(Error::new(cause, "Leave it out, or choose ris, bibtex or csl-json."));
    }
    let output = args.output.as_deref();
    check_output(output, path)?;
    let (ledger, run) = args.which.open(path)?;
    let state = load(&ledger, &run)?;
    match (format, output) {
        (Some(format), _) => {
            deliver(&render(&state, &ledger.particulars(&run)?, format, args.all), output)?;
        }
        (None, Some(file)) => {
            let head = ledger.extract(&run, file)?;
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
