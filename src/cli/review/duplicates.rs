//! `inquest review duplicates`

use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screening::conclude;
use crate::cli::terminal::{json, print, read_line, tell};
use inquest_common::error::{Error, Result};
use inquest_common::text::{count, one_line};
use inquest_core::record::{SourceId, name_of};
use inquest_core::state::Phase;
use inquest_engine::ScreeningSession;
use inquest_engine::duplicates::{Choice, Duplicates, Listed, Pair, Status};
use inquest_engine::hints::{on_review, resume_command};
use inquest_ledger::Ledger;
use serde_json::json;
use std::io::IsTerminal;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest review duplicates\n  \
    inquest review duplicates settle\n  \
    inquest review duplicates merge aldous2021 aldous2021b\n  \
    inquest review duplicates separate aldous2021b")]
pub struct Args {
    /// List only the pairs that stand so
    #[arg(long, value_parser = ["possible", "merged", "separate"])]
    show: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Go through the possible pairs, one at a time
    Settle,
    /// Make two records one work
    Merge {
        /// The key or id of the record to keep
        kept: String,
        /// That of its duplicate
        other: String,
    },
    /// Undo a merge, or say that a possible pair is two works
    Separate {
        /// A record's key or id
        record: String,
        /// The other record, if the first is in several pairs
        other: Option<String>,
    },
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (mut session, ledger) = (which.session(path)?, Ledger::open(path)?);
    let duplicates = Duplicates::open(&ledger, session.state())?;
    let (kept, other, same) = match args.command {
        None => {
            let next =
                on_review("Next: inquest review duplicates settle\n", &session.state().run, path);
            return list(&duplicates.pairs()?, args.show.as_deref(), args.json, &next);
        }
        Some(Command::Settle) => {
            let pairs = duplicates.pairs()?;
            let has_changed = settle(&mut session, pairs)?;
            return finish(path, &session, has_changed);
        }
        Some(Command::Merge { kept, other }) => {
            (duplicates.find(&kept)?, duplicates.find(&other)?, true)
        }
        Some(Command::Separate { record, other }) => {
            let id = duplicates.find(&record)?;
            let other = match other {
                Some(other) => duplicates.find(&other)?,
                None => partner(&duplicates.pairs()?, &id, &record)?,
            };
            (other, id, false)
        }
    };
    let [a, b] = [&kept, &other].map(|id| duplicates.record(id).map(|it| it.source.meta.key));
    let (a, b) = (a?, b?);
    session.deduplicate(&Choice { kept, other, same, seen: None })?;
    print(&if same {
        format!("{b} is merged into {a}.\n")
    } else {
        format!("{a} and {b} are separate works.\n")
    })?;
    finish(path, &session, true)
}

fn finish(path: &Path, session: &ScreeningSession, has_changed: bool) -> Result<Exit> {
    let state = session.state();
    if has_changed && !state.is_screened_by_people() && state.phase == Phase::Command {
        let resume = resume_command(&state.short_id(), path);
        print(&format!("There is a record more to screen. Next: {resume}\n"))?;
    } else if has_changed {
        print(&format!("{}\n", conclude(path, &state.run)?))?;
    }
    Ok(Exit::Done)
}

/// The record that this one was merged into, or else the only one that it is paired with.
fn partner(pairs: &[Pair], id: &SourceId, name: &str) -> Result<SourceId> {
    let at = |pair: &Pair| pair.records.iter().position(|it| it.source.id == *id);
    let open = pairs.iter().filter(|pair| pair.status != Status::Separate);
    let mut own = Vec::from_iter(open.filter_map(|pair| Some((pair, at(pair)?))));
    let is_merged_away = |(pair, at): &(&Pair, usize)| pair.status == Status::Merged && *at == 1;
    if own.iter().any(is_merged_away) {
        own.retain(is_merged_away);
    }
    let others = Vec::from_iter(own.iter().map(|(pair, at)| &pair.records[1 - at].source));
    match others.as_slice() {
        [only] => Ok(only.id.clone()),
        [] => Err(Error::new(
            format!("{name} is neither merged nor in a possible pair"),
            "`inquest review duplicates` lists those that are.",
        )),
        several => {
            let keys = Vec::from_iter(several.iter().map(|it| it.meta.key.as_str())).join(", ");
            Err(Error::new(format!("{name} is paired with {keys}"), "Name one of those after it."))
        }
    }
}

fn list(pairs: &[Pair], show: Option<&str>, as_json: bool, next: &str) -> Result<Exit> {
    let shown = pairs.iter().filter(|pair| show.is_none_or(|it| it == name_of(pair.status)));
    if as_json {
        let record = |Listed { source, .. }: &Listed| {
            let meta = &source.meta;
            json!({ "id": source.id, "key": meta.key, "title": meta.title, "file": meta.file })
        };
        let row = |pair: &Pair| {
            let (records, status) = (pair.records.each_ref().map(record), pair.status);
            json!({ "status": status, "records": records, "reason": pair.reason, "by_person": pair.is_decided })
        };
        return print(&json(&Vec::from_iter(shown.map(row)))).map(|()| Exit::Done);
    }
    let mut text = String::new();
    for pair in shown {
        let why = if pair.is_decided { "a person decided" } else { &pair.reason };
        text += &format!("{}: {why}\n", name_of(pair.status));
        for Listed { source, .. } in &pair.records {
            let meta = &source.meta;
            let facts = [
                meta.authors.first().cloned(),
                meta.published.clone(),
                meta.paper.locator(),
                meta.file.clone(),
            ];
            let facts = Vec::from_iter(facts.into_iter().flatten()).join("; ");
            text += &format!("  {}  {} ({facts})\n", meta.key, one_line(&meta.title));
        }
    }
    let [possible, merged, separate] = [Status::Possible, Status::Merged, Status::Separate]
        .map(|status| pairs.iter().filter(|pair| pair.status == status).count());
    text += &format!(
        "{}: {merged} merged, {separate} separate, {possible} possible.\n",
        count(pairs.len(), "pair")
    );
    if possible > 0 {
        text += next;
    }
    print(&text).map(|()| Exit::Done)
}

/// Whether any pair was settled.
fn settle(session: &mut ScreeningSession, mut pairs: Vec<Pair>) -> Result<bool> {
    pairs.retain(|pair| pair.status == Status::Possible);
    let mut has_changed = false;
    for (at, pair) in pairs.iter().enumerate() {
        let [a, b] = pair.records.each_ref().map(|it| &it.source.id);
        // An earlier answer may have settled this pair too.
        if session.state().canonical(a) == session.state().canonical(b) {
            continue;
        }
        tell(&format!("\nPair {} of {}: {}\n{}", at + 1, pairs.len(), pair.reason, compared(pair)));
        loop {
            tell(
                "One work: 1 keeps the first record, 2 the second. d: different works. s: skip. q: leave.",
            );
            let line = read_line().unwrap_or("q".into());
            let (kept, other, same) = match line.trim().to_lowercase().as_str() {
                "1" => (a.clone(), b.clone(), true),
                "2" => (b.clone(), a.clone(), true),
                "d" => (a.clone(), b.clone(), false),
                "s" => break,
                "q" => return Ok(has_changed),
                _ if std::io::stdin().is_terminal() => continue,
                // Reading on would give each later answer of a script to the wrong pair.
                word => {
                    return Err(Error::new(
                        format!("`{word}` is not an answer"),
                        "Give 1, 2, d, s or q.",
                    ));
                }
            };
            match session.deduplicate(&Choice {
                kept,
                other,
                same,
                seen: Some(name_of(pair.status)),
            }) {
                Err(error) if std::io::stdin().is_terminal() => {
                    tell(&format!("Not saved: {}. {}", error.cause, error.next))
                }
                done => {
                    done?;
                    has_changed = true;
                    break;
                }
            }
        }
    }
    tell(&format!("{} left to settle.", count(session.state().doubtful_pairs(), "pair")));
    Ok(has_changed)
}

/// A field that both have alike is shown once.
fn compared(Pair { records: [a, b], .. }: &Pair) -> String {
    let keys = (("Key", a.source.meta.key.clone()), ("Key", b.source.meta.key.clone()));
    let mut text = String::new();
    for ((name, a), (_, b)) in [keys].into_iter().chain(a.fields().into_iter().zip(b.fields())) {
        if a != b {
            text += &format!("{name:<17}1  {a}\n{:<17}2  {b}\n", "");
        } else if !a.is_empty() {
            text += &format!("{name:<20}{a}\n");
        }
    }
    text
}
