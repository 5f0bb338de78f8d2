//! `inquest check`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::screen::Screen;
use super::terminal::{json, print, tell};
use inquest_analysis::citation_check::Offer;
use inquest_common::bounded::{self, MB};
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::Sentence;
use inquest_engine::checking::{self, Draft};
use inquest_engine::threads::block_on;
use std::path::{Path, PathBuf};

const FORMAT: &str = "Give a sentence a line, as `Costs fell [c3].` or as {\"text\": \"Costs fell.\", \"claims\": [\"c3\"]}. In place of claims, \"quotes\" may list the passages themselves.";

pub struct Args {
    pub file: PathBuf,
    pub run: Option<String>,
    pub mind: String,
    pub json: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let drafts = read(&args.file)?;
    let needs_run = args.run.is_some() || drafts.iter().any(Draft::needs_run);
    let state = needs_run.then(|| RunArg { run: args.run }.load(path)).transpose()?.map(|it| it.1);
    let screen = Screen::new();
    let check = || checking::check(state.as_ref(), &args.mind, &drafts, screen.clone());
    let checked = block_on(async { tokio::task::block_in_place(check) })?;
    screen.clear();
    if args.mind == "local" && !checked.entailed {
        tell("The entailment model could not be loaded, so the strict word rules applied.");
    }
    let (kept, all) = (checked.kept(), checked.rows.len());
    if args.json {
        print(&json(&checked.json(state.as_ref().map(|it| it.run.as_str()))))?;
    } else {
        let rows: String = checked.rows.iter().map(|(offer, result)| row(offer, result)).collect();
        let means = if checked.entailed {
            "word rules and the entailment model"
        } else {
            "word rules alone"
        };
        print(&format!("{rows}\nKept {kept} of {all}, by {means}.\n"))?;
    }
    Ok(if kept == all { Exit::Done } else { Exit::Negative })
}

fn read(file: &Path) -> Result<Vec<Draft>> {
    let bytes = match file == Path::new("-") {
        true => bounded::read(std::io::stdin(), Path::new("standard input"), MB, "a draft")?,
        false => bounded::read_file(file, MB, "a draft")?,
    };
    let text = inquest_common::decode::text(&bytes);
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let drafts = lines.map(|(number, line)| draft(number, line)).collect::<Result<Vec<_>>>()?;
    if drafts.is_empty() {
        Err(Error::new("there is no sentence to check", FORMAT))
    } else {
        Ok(drafts)
    }
}

fn draft(number: usize, line: &str) -> Result<Draft> {
    if !line.starts_with('{') {
        return Ok(Draft::marked(line));
    }
    serde_json::from_str::<Draft>(line)
        .map_err(|error| Error::new(format!("line {number} cannot be read: {error}"), FORMAT))
}

fn row(offer: &Offer, result: &Result<Sentence, String>) -> String {
    match result {
        Ok(sentence) if sentence.claims.is_empty() => format!("kept     {}\n", sentence.text),
        Ok(sentence) => {
            let ids: Vec<_> = sentence.claims.iter().map(ToString::to_string).collect();
            format!("kept     {} [{}]\n", sentence.text, ids.join(", "))
        }
        Err(reason) => format!("refused  {}\n         {reason}\n", one_line(&offer.text)),
    }
}
