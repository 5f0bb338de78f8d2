//! `inquest parse-pdf`, which Inquest runs itself to keep the PDF parser in a process apart.

use super::exit::Exit;
use inquest_common::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The page to start at
    first: u32,
    /// How many pages to go on by
    #[arg(default_value_t = 1)]
    step: u32,
}

pub fn run(args: Args) -> Result<Exit> {
    inquest_formats::pdf::serve(args.first, args.step).map_err(|error| {
        Error::new(format!("cannot parse a PDF: {error}"), "Read PDFs with `inquest index FILE`.")
    })?;
    Ok(Exit::Done)
}
