//! `inquest index`

use super::Exit;
use super::terminal::{Screen, json, print};
use crate::error::Result;
use crate::read::{FIELDS, Options};
use crate::report::count;
use crate::search::corpus::Corpus;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  inquest index papers/ notes.md")]
pub struct Args {
    /// Files and folders, as a run would give them with --corpus
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What files cannot say of themselves.
#[derive(clap::Args)]
pub struct Files {
    /// Name the column that holds a field, as in title="Paper name"; may be repeated
    #[arg(long = "column", value_name = "FIELD=NAME", value_parser = column)]
    pub columns: Vec<(String, String)>,
    /// The publisher of local documents that name none
    #[arg(long, value_name = "NAME")]
    pub publisher: Option<String>,
}

fn column(pair: &str) -> Result<(String, String), String> {
    let (field, name) = pair.split_once('=').ok_or("write it like title=\"Paper name\"")?;
    let field = field.trim().to_lowercase();
    if !FIELDS.contains(&field.as_str()) {
        return Err(format!("there is no field `{field}`; the fields are {}", FIELDS.join(", ")));
    }
    Ok((field, name.trim().into()))
}

pub fn run(args: Args) -> Result<Exit> {
    let Files { columns, publisher } = args.files;
    let corpus = Corpus::open(&args.paths, &Options { columns, publisher }, &*Screen::new())?;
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
