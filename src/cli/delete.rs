//! `inquest delete`

use super::exit::Exit;
use super::terminal::{print, tell};
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use inquest_common::text::one_line;
use inquest_core::record::{Event, Start};
use inquest_ledger::Ledger;
use std::io::IsTerminal;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest delete 3f9c2a71\n  \
    inquest delete 3f9c2a71 --yes --ledger research.db")]
pub struct Args {
    /// The run's id, or the start of it
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    run: String,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let mut ledger = Ledger::open(path)?;
    if let Some(run) = ledger.unerased_run().filter(|it| it.starts_with(&args.run)) {
        ledger.finish_deleting()?;
        return print(&format!("Finished deleting run {run:.8}.\n")).map(|()| Exit::Done);
    }
    let run = ledger.find_run(Some(&args.run))?;
    let driven = || {
        Error::new(
            format!("run {run:.8} is running, and was not deleted"),
            format!("Wait for it, or end it with `inquest stop {run:.8} --reason …`."),
        )
    };
    ledger.check_writable()?;
    if ledger.is_driven(&run) {
        return Err(driven());
    }
    if !args.yes && !confirm(&ledger, &run)? {
        tell("Nothing was deleted.");
        return Ok(Exit::Negative);
    }
    // Not before the answer: a locked run is shown as running.
    let lock = ledger.lock(&run)?.ok_or_else(driven)?;
    let deleted = ledger.delete(&run, &lock)?;
    let (events, texts) = (count(deleted.events, "event"), count(deleted.texts, "text"));
    let mut text = format!("Deleted run {run:.8}: {events} and {texts}.\n");
    if deleted.shared_texts > 0 {
        text += &format!("Kept {} that other runs use.\n", count(deleted.shared_texts, "text"));
    }
    for other in ledger.runs()? {
        if start(&ledger, &other).and_then(|it| it.updates).is_some_and(|it| it.run == run) {
            text += &format!(
                "Run {other:.8} is an update of it, and keeps the question and the quotes that it compares.\n"
            );
        }
    }
    text += "An index of local files keeps their text until they are gone, or `inquest cache --clear`.\n";
    print(&text)?;
    Ok(Exit::Done)
}

/// `None` for a damaged run, which can be deleted all the same.
fn start(ledger: &Ledger, run: &str) -> Option<Start> {
    match ledger.last_of_kind(run, "run").ok()??.event {
        Event::Start(start) => Some(start),
        _ => None,
    }
}

fn confirm(ledger: &Ledger, run: &str) -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        return Err(Error::new(
            format!("run {run:.8} was not deleted: there is no terminal to ask on"),
            "Give the command again with --yes.",
        ));
    }
    let question = start(ledger, run).map_or("damaged".into(), |it| one_line(&it.question));
    tell(&format!("Delete run {run:.8} ({question})? This cannot be undone. [y/N]"));
    let answer = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
