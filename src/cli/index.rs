//! `inquest index`

use super::Exit;
use super::terminal::{Screen, json, print};
use crate::error::Result;
use crate::report::count;
use crate::search::corpus::Corpus;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest index papers/ notes.md")]
pub struct Args {
    /// Files and folders, as a run would give them with --corpus
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let corpus = Corpus::open(&args.paths, &*Screen::new())?;
    let (documents, duplicates, skipped) =
        (corpus.documents(), corpus.duplicates(), corpus.unread());
    if args.json {
        print(&json(
            &serde_json::json!({ "documents": documents, "duplicates": duplicates, "skipped": skipped }),
        ))?;
    } else {
        let not_read: String =
            skipped.iter().map(|it| format!("Not read: {}: {}\n", it.path, it.reason)).collect();
        let works = count(documents.saturating_sub(duplicates), "work");
        print(&format!(
            "{}: {works} and {}.\n{not_read}",
            count(documents, "record"),
            count(duplicates, "duplicate")
        ))?;
    }
    Ok(Exit::Done)
}
