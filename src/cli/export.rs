//! `inquest export`

use super::exit::Exit;
use super::output::{check_output, deliver, values};
use super::run_arg::RunArg;
use super::suffix::{by_suffix, check_name, suffix};
use super::terminal::tell;
use clap::builder::{PossibleValue, PossibleValuesParser};
use inquest_common::error::{Error, Result};
use inquest_report::Content;
use inquest_report::export::{EXPORTS, Export, Selection};
use std::path::{Path, PathBuf};

const XLSX: &str = "xlsx";
const EXAMPLES: &str = "Examples:
  inquest export -o sources.ris
  inquest export --format bibtex --all -o judged.bib
  inquest export --format csv -o evidence.csv
  inquest export --format appendix -o appendix.docx
  inquest export -o flow.svg
  inquest export --format records -o screened.csv
  inquest export --format dot | dot -Tsvg -o graph.svg
  inquest export 3fa9 --format ledger -o for-review.db";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// What to export; by default, what the file's suffix means
    #[arg(long, required_unless_present = "output", value_parser = PossibleValuesParser::new(formats()))]
    format: Option<String>,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List every judged source, and not only the relevant ones
    #[arg(long)]
    all: bool,
    /// List the sources that were excluded, and not the relevant ones
    #[arg(long, conflicts_with = "all")]
    excluded: bool,
}

fn formats() -> Vec<PossibleValue> {
    let ledger = PossibleValue::new("ledger").help("The run as a ledger of its own; needs -o");
    values(EXPORTS).into_iter().chain([ledger]).collect()
}

/// The format that a file's suffix means.
fn implied(output: &Path) -> Result<&'static str> {
    match by_suffix(EXPORTS, output) {
        Some(format) => Ok(format.name()),
        None if suffix(output) == "db" => Ok("ledger"),
        None => Err(Error::new(
            format!("the suffix of {} does not say what to export", output.display()),
            "Add --format. For the report itself, use `inquest report`.",
        )),
    }
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let output = args.output.as_deref();
    let name = match (args.format.as_deref(), output.map(suffix).as_deref()) {
        (Some("prisma"), Some("svg")) => "flow",
        (Some("records"), Some(XLSX)) => XLSX,
        (Some(name), _) => name,
        (None, _) => implied(output.unwrap_or(Path::new("")))?,
    };
    let (selection, flag) = match (args.all, args.excluded) {
        (true, _) => (Selection::All, Some("--all")),
        (_, true) => (Selection::Excluded, Some("--excluded")),
        _ => (Selection::Included, None),
    };
    let format = Export::find(EXPORTS, name);
    if let Some(flag) = flag.filter(|_| !format.is_some_and(Export::lists_sources)) {
        let cause = format!("{flag} does not apply to --format {name}");
        let lists =
            Vec::from_iter(EXPORTS.iter().filter(|it| it.lists_sources()).map(Export::name));
        return Err(Error::new(
            cause,
            format!("Leave it out, or choose one of: {}.", lists.join(", ")),
        ));
    }
    check_output(output, path)?;
    let for_word = format.is_some_and(Export::is_document)
        && output.is_some_and(|it| suffix(it) == inquest_report::docx::FORMAT.extension);
    if let Some((format, output)) = format.zip(output).filter(|_| !for_word) {
        check_name(format, output)?;
    }
    // A study table has no screening, and no references, of its own.
    let is_of_review =
        name != XLSX && format.is_some_and(|it| it.is_for_reviews() || it.lists_sources());
    let review = args.which.review_behind(path)?.filter(|_| is_of_review);
    let which = RunArg { run: review.or(args.which.run) };
    which.mention_review(path, "export")?;
    let (ledger, state) = which.load(path)?;
    super::overwrite::check_inputs(output, &state.start.inputs, &state.policy)?;
    if [XLSX, "csv"].contains(&name) && state.grid().is_some() {
        return super::report::export(
            path,
            RunArg { run: Some(state.run.clone()) },
            name,
            args.output.clone(),
        );
    }
    let run = &state.run;
    match (format, output) {
        (Some(format), _) => {
            format.check(&state)?;
            let metadata = ledger.export_metadata(run)?;
            let content = match for_word.then(|| format.word(&state, &metadata)).flatten() {
                Some(bytes) => Content::Binary(bytes),
                None => format.write(&state, &metadata, selection),
            };
            deliver(&content, output)?;
            inquest_report::unfinished(&state).iter().for_each(|note| tell(note));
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
