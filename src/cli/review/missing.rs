//! `inquest review missing`

use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::{count, grouped, one_line};
use inquest_core::record::{FullTextFile, Source};
use inquest_core::state::State;
use inquest_engine::full_texts::{self, Change};
use inquest_engine::hints::on_review;
use serde_json::{Value, json};
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest review missing\n  \
    inquest review missing --not-retrievable aldous2021 --reason \"no library holds it\"")]
pub struct Args {
    /// Record that no full text can be had of the record with this key or id
    #[arg(long, value_name = "RECORD")]
    not_retrievable: Option<String>,
    /// Why not
    #[arg(long, value_name = "TEXT", requires = "not_retrievable")]
    reason: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (mut ledger, mut state) = which.load(path)?;
    full_texts::check_review(&state)?;
    if let Some(record) = &args.not_retrievable {
        let change = Change::NotRetrievable(args.reason.as_deref().unwrap_or_default());
        full_texts::change(&mut ledger, &state, record, change)?;
        state = inquest_engine::latest(&ledger, &state.run)?;
    }
    print(&if args.json { json(&as_json(&state)) } else { as_text(&state, path) })?;
    Ok(Exit::Done)
}

/// The records with a full text, those still without, and those of which none can be had.
fn records(state: &State) -> [Vec<&Source>; 3] {
    let mut lists: [Vec<&Source>; 3] = Default::default();
    for id in state.sought() {
        let list = match (state.full_text(id), state.why_not_retrieved(id)) {
            (Some(_), _) => 0,
            (None, None) => 1,
            (None, Some(_)) => 2,
        };
        lists[list].extend(state.sources.get(id));
    }
    lists
}

/// The files that were read and not attached, and those that were not read.
fn files(state: &State) -> (Vec<&FullTextFile>, Vec<&FullTextFile>) {
    full_texts::loose_files(state).into_iter().partition(|it| it.source.is_some())
}

fn candidates<'a>(state: &'a State, file: &FullTextFile) -> Vec<&'a str> {
    file.candidates.iter().filter_map(|it| Some(state.sources.get(it)?.meta.key.as_str())).collect()
}

pub fn as_json(state: &State) -> Value {
    let record = |Source { id, meta, .. }: &Source| {
        let file = state.full_text(id).and_then(|it| it.meta.file.as_ref());
        json!({
            "key": meta.key, "title": meta.title, "doi": meta.doi, "file": file,
            "matched_by": file.map(|_| &state.attachments[id].matched_by),
            "gaps": state.full_text(id).and_then(|it| state.gaps_in(&it.id)),
            "reason": state.why_not_retrieved(id), "not_fetched": state.why_not_fetched(id),
        })
    };
    let file = |it: &FullTextFile| json!({ "file": it.name, "reason": it.problem, "candidates": candidates(state, it) });
    let [attached, missing, lost] =
        records(state).map(|it| Value::from_iter(it.into_iter().map(record)));
    let [unmatched, unread] =
        <[_; 2]>::from(files(state)).map(|it| Value::from_iter(it.into_iter().map(file)));
    json!({
        "run": state.run, "attached": attached, "missing": missing, "not_retrievable": lost,
        "unmatched": unmatched, "unread": unread,
    })
}

pub fn as_text(state: &State, ledger: &Path) -> String {
    let ([attached, missing, lost], (unmatched, unread)) = (records(state), files(state));
    let record = |it: &&Source| {
        let notes = [it.meta.doi.as_deref(), state.why_not_retrieved(&it.id)].into_iter().flatten();
        let notes = notes.filter(|it| !it.is_empty());
        let line = [&*it.meta.key, &*it.meta.title].into_iter().chain(notes).map(one_line);
        let why = state.why_not_fetched(&it.id).map(|it| format!("\n      {}", one_line(it)));
        Vec::from_iter(line).join("  ") + &why.unwrap_or_default()
    };
    let file = |it: &&FullTextFile| match candidates(state, it).join(", ") {
        keys if keys.is_empty() => format!("{}: {}", it.name, it.problem),
        keys => format!("{}: {} ({keys})", it.name, it.problem),
    };
    let gaps = |record: &&Source| {
        let text = state.full_text(&record.id)?;
        Some(format!("{}: {}", text.meta.file.as_ref()?, state.gaps_in(&text.id)?))
    };
    let sought = count(attached.len() + missing.len() + lost.len(), "record");
    let mut text = format!(
        "{sought} passed the first stage. With a full text: {}.\n",
        grouped(attached.len())
    );
    for (heading, lines) in [
        ("Missing", Vec::from_iter(missing.iter().map(record))),
        ("Not retrievable", lost.iter().map(record).collect()),
        ("Attached, but read only in part", attached.iter().filter_map(gaps).collect()),
        ("Files not attached", unmatched.iter().map(file).collect()),
        ("Files not read", unread.iter().map(file).collect()),
    ] {
        if !lines.is_empty() {
            text += &format!("\n{heading}: {}\n  {}\n", grouped(lines.len()), lines.join("\n  "));
        }
    }
    if !missing.is_empty() {
        let hints = "\nTo fetch open copies:   inquest review fetch\n\
            To attach one by hand:  inquest review attach FILE --to RECORD\n\
            If one cannot be had:   inquest review missing --not-retrievable RECORD\n";
        text += &on_review(hints, &state.run, ledger);
    }
    text
}
