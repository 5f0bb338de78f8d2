//! `inquest review conflicts`

use super::vote::StageArg;
use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::terminal::{json, print};
use inquest_common::error::Result;
use inquest_common::text::{count, one_line};
use inquest_core::record::{Stage, name_of};
use inquest_engine::hints::on_review;
use serde_json::json;
use std::path::Path;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest review conflicts\n  inquest review conflicts --stage full-text --json"
)]
pub struct Args {
    #[command(flatten)]
    stage: StageArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (session, stage) = (which.session(path)?, args.stage.get());
    let state = session.state();
    let (mut text, mut rows) = (String::new(), Vec::new());
    for source in state.conflicts(stage).into_iter().filter_map(|it| state.sources.get(it)) {
        let (id, key, title) = (&source.id, &source.meta.key, one_line(source.label()));
        text += &format!("{key} ({id})  {title}\n");
        let mut votes = Vec::new();
        for name in state.screeners() {
            let Some(vote) = state.vote_of(stage, id, name) else { continue };
            let why = if vote.reason.is_empty() {
                String::new()
            } else {
                format!(" ({})", vote.explanation())
            };
            text += &format!("  {name}: {}{why}\n", name_of(vote.verdict));
            votes.push(json!({ "screener": name, "verdict": vote.verdict, "reason": vote.reason, "note": vote.note }));
        }
        rows.push(json!({ "id": id, "key": key, "title": title, "votes": votes }));
    }
    let flag = if stage == Stage::FullText { " --stage full-text" } else { "" };
    print(&match rows.len() {
        _ if args.json => json(&rows),
        0 => "No conflicts.\n".into(),
        all => {
            let hint = format!(
                "`inquest show ID --run {}` prints a record. To settle one:\n  \
                inquest review adjudicate KEY include|exclude --reason TEXT{flag}\n",
                state.short_id()
            );
            format!("{text}\n{}. {}", count(all, "conflict"), on_review(&hint, &state.run, path))
        }
    })?;
    Ok(Exit::Done)
}
