//! `inquest review status`

use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screening::what_is_left;
use crate::cli::terminal::{json, print};
use inquest_common::error::{Error, Result};
use inquest_common::text::{count, grouped};
use inquest_core::record::{Eligibility, Stage};
use inquest_core::state::{Agreement, Resolution, State};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest review status\n  inquest review status --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A verdict is counted only once it is settled, so this tells no screener another's answer.
#[derive(serde::Serialize)]
struct Counts<'a> {
    records: usize,
    include: usize,
    maybe: usize,
    exclude: usize,
    conflicts: usize,
    awaiting: usize,
    not_retrievable: usize,
    answered: BTreeMap<&'a str, usize>,
    agreement: Vec<Agreement>,
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let session = which.session(path)?;
    let state = session.state();
    if let Some(note) = inquest_report::unfinished(state).filter(|_| state.is_first_look()) {
        let cause = format!("nobody has screened run {}", state.short_id());
        return Err(Error::new(cause, note + " Its report says how to screen them."));
    }
    let [abstracts, full_texts] = [Stage::Abstract, Stage::FullText].map(|it| counts(state, it));
    if args.json {
        let all =
            serde_json::json!({ "run": state.run, "abstract": abstracts, "full_text": full_texts });
        return print(&json(&all)).map(|()| Exit::Done);
    }
    let mut text = format!("Run {}\n", state.short_id());
    text += &section(state, Stage::Abstract, "Titles and abstracts", &abstracts, path);
    if full_texts.records > 0 {
        text += &section(state, Stage::FullText, "Full texts", &full_texts, path);
    }
    print(&text)?;
    Ok(Exit::Done)
}

fn counts(state: &State, stage: Stage) -> Counts<'_> {
    let (begun, unread) = match stage {
        Stage::Abstract => (
            state.read.iter().filter(|it| state.canonical(it) == *it).collect(),
            state.unscreened(),
        ),
        Stage::FullText => (state.sought(), 0),
    };
    let all = Vec::from_iter(begun.iter().map(|it| state.resolution(stage, it)));
    let settled = |verdict| all.iter().filter(|it| it.verdict() == Some(verdict)).count();
    let not_retrievable =
        begun.iter().filter(|it| stage == Stage::FullText && state.is_lost(it)).count();
    let names = state.policy.review.screeners.iter();
    Counts {
        records: all.len() + unread,
        include: settled(Eligibility::Include),
        maybe: settled(Eligibility::Maybe),
        exclude: settled(Eligibility::Exclude),
        conflicts: all.iter().filter(|it| **it == Resolution::Conflict).count(),
        awaiting: all.iter().filter(|it| **it == Resolution::Awaiting).count() - not_retrievable,
        not_retrievable,
        answered: names.map(|it| (it.as_str(), state.answered(stage, it).len())).collect(),
        agreement: state.agreement(stage),
    }
}

fn section(state: &State, stage: Stage, heading: &str, counts: &Counts, ledger: &Path) -> String {
    let &Counts { records, include, maybe, exclude, conflicts, awaiting, not_retrievable, .. } =
        counts;
    let mut text = format!("\n{heading}: {}\n", count(records, "record"));
    let rows = [
        ("included", include),
        ("maybe", maybe),
        ("excluded", exclude),
        ("in conflict", conflicts),
        ("awaiting an answer", awaiting),
        ("not retrievable", not_retrievable),
        (
            "not screened",
            records - (include + maybe + exclude + conflicts + awaiting + not_retrievable),
        ),
    ];
    for (label, number) in rows.into_iter().filter(|it| it.1 > 0) {
        text += &format!("  {label:<20}{:>7}\n", grouped(number));
    }
    for (name, answered) in &counts.answered {
        text += &format!("{name} has answered {}.\n", grouped(*answered));
    }
    for Agreement { screeners: (one, other), records, agreed, kappa } in &counts.agreement {
        if *records > 0 {
            let kappa = kappa.map_or("undefined".into(), |it| format!("{it:.2}"));
            let records = count(*records, "record");
            text += &format!(
                "{one} and {other} agree on {agreed} of {records}. Cohen's kappa is {kappa}.\n"
            );
        }
    }
    text + &what_is_left(state, stage, ledger) + "\n"
}
