//! `inquest review attach` and `detach`

use super::missing;
use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screen::Screen;
use crate::cli::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::Attachment;
use inquest_core::state::State;
use inquest_engine::full_texts::{self, Change, FullTextBatch};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest review attach pdfs\n  inquest review attach pdfs/scan.pdf --to aldous2021"
)]
pub struct Args {
    /// Folders or files of full texts: PDF, JATS, HTML, Word or text
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Attach one file to the record with this key or id, whatever its first page says
    #[arg(long, value_name = "RECORD")]
    to: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest review detach aldous2021")]
pub struct Detach {
    /// The record's key or id
    record: String,
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (mut ledger, state) = which.load(path)?;
    full_texts::check_review(&state)?;
    let read = || {
        let screen = Screen::new();
        let batch = FullTextBatch::read(&args.paths, &*screen);
        screen.clear();
        batch
    };
    let made = match (&args.to, &args.paths[..]) {
        (None, _) => full_texts::attach(&mut ledger, &state, read()?)?,
        (Some(record), [name]) if !name.exists() => {
            let change = Change::Attach(&name.to_string_lossy());
            vec![full_texts::change(&mut ledger, &state, record, change)?]
        }
        (Some(record), _) => {
            let change = Change::AttachNew(read()?);
            vec![full_texts::change(&mut ledger, &state, record, change)?]
        }
    };
    let state = inquest_engine::latest(&ledger, &state.run)?;
    if args.json {
        return print(&json(&missing::as_json(&state))).map(|()| Exit::Done);
    }
    let lines = String::from_iter(made.iter().filter_map(|it| line(&state, it)));
    let attached = count(made.len(), "full text");
    print(&format!("Attached {attached}.\n{lines}\n{}", missing::as_text(&state, path)))?;
    Ok(Exit::Done)
}

pub fn line(state: &State, attachment: &Attachment) -> Option<String> {
    let record = &state.sources.get(&attachment.record)?.meta.key;
    let file = state.full_text(&attachment.record)?.meta.file.as_ref()?;
    Some(format!("  {record}  {file}, by {}\n", attachment.matched_by))
}

pub fn detach(path: &Path, which: &RunArg, args: Detach) -> Result<Exit> {
    let (mut ledger, state) = which.load(path)?;
    full_texts::change(&mut ledger, &state, &args.record, Change::Detach)?;
    print(&format!("The full text of {} is missing again.\n", args.record))?;
    Ok(Exit::Done)
}
