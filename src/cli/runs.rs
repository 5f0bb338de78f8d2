//! `inquest runs`

use super::exit::Exit;
use super::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::one_line;
use inquest_core::record::{Answer, Rule, name_of};
use inquest_engine::Status;
use inquest_ledger::Ledger;
use inquest_report::{answer_json, gist};
use serde_json::Value;
use std::ops::ControlFlow;
use std::path::Path;

const ANSWER_WIDTH: usize = 28;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest runs\n  \
    inquest runs --ledger research.db --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Row {
    run: String,
    question: String,
    answer: Option<Value>,
    #[serde(skip)]
    gist: String,
    started: String,
    status: Status,
    stopped_by: Option<Rule>,
    round: u32,
    claims: usize,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let ledger = Ledger::open(path)?;
    let rows: Vec<Row> = ledger.runs()?.into_iter().map(|run| row(&ledger, run)).collect();
    if args.json {
        print(&json(&rows))?;
        return Ok(Exit::Done);
    }
    let mut text = format!(
        "{:<10}{:<18}{:<12}{:<12}{:>6}{:>8}  {:<ANSWER_WIDTH$}  Question\n",
        "Run", "Started (UTC)", "Status", "Stopped by", "Rounds", "Claims", "Answer"
    );
    for Row { run, question, gist, started, status, stopped_by, round, claims, .. } in &rows {
        let (status, rule) = (name_of(status), name_of(stopped_by));
        let question = one_line(question);
        let question = console::truncate_str(&question, 80, "…");
        let answer = console::pad_str(gist, ANSWER_WIDTH, console::Alignment::Left, Some("…"));
        text += &format!(
            "{run:<10.8}{:<18.16}{status:<12}{rule:<12}{round:>6}{claims:>8}  {answer}  {question}\n",
            started.replace('T', " ")
        );
    }
    print(&text)?;
    Ok(Exit::Done)
}

/// One damaged run must not hide the others.
fn row(ledger: &Ledger, run: String) -> Row {
    let (is_driven, mut started) = (ledger.is_driven(&run), None);
    let loaded = inquest_engine::load(ledger, &run, |_, entry| {
        started.get_or_insert_with(|| entry.at.clone());
        Ok(ControlFlow::Continue(()))
    });
    let state = loaded.as_ref().ok();
    let answer = state.and_then(inquest_report::cells::overall_answer);
    let answer = answer.as_deref();
    let hedged = |it: &Answer| {
        format!("{}{}", if it.is_sure() { "" } else { "probably " }, gist(it, ANSWER_WIDTH))
    };
    Row {
        run,
        answer: answer.map(answer_json),
        gist: answer.map_or("-".into(), hedged),
        question: state.map(|it| it.start.question.clone()).unwrap_or_default(),
        started: started.unwrap_or_default(),
        status: state.map_or(Status::Damaged, |it| Status::of(it, is_driven)),
        stopped_by: state.and_then(|it| it.stopped_by()),
        round: state.map_or(0, |it| it.round),
        claims: state.map_or(0, |it| it.standing_claims().len()),
    }
}
