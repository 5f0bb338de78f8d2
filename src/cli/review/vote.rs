//! `inquest review vote`, `adjudicate` and `undo`

use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screening::{conclude, what_is_left};
use crate::cli::terminal::print;
use inquest_common::error::{Error, Result};
use inquest_core::record::{Eligibility, Stage, name_of};
use inquest_engine::requests::find_source;
use inquest_engine::{ScreeningSession, VoteRequest};
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest review vote aldous2021 exclude --reason \"wrong outcome\" --as ana\n  \
    inquest review adjudicate aldous2021 include --stage full-text")]
pub struct Args {
    /// The record's key or id
    record: String,
    verdict: Choice,
    /// Why; an exclusion of a full text needs one
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    who: ScreenerArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Include,
    Maybe,
    Exclude,
    /// Takes the earlier answer back
    None,
}

/// Who answers, and at which stage.
#[derive(clap::Args)]
pub struct ScreenerArgs {
    /// Your name, if the review names its screeners
    #[arg(long = "as", value_name = "NAME")]
    pub name: Option<String>,
    #[command(flatten)]
    pub stage: StageArg,
}

#[derive(clap::Args)]
pub struct StageArg {
    /// Titles and abstracts, or full texts
    #[arg(long, default_value = "abstract", value_parser = ["abstract", "full-text"])]
    stage: String,
}

impl StageArg {
    pub fn get(&self) -> Stage {
        if self.stage == "abstract" { Stage::Abstract } else { Stage::FullText }
    }
}

pub fn run(path: &Path, which: &RunArg, args: Args, adjudicates: bool) -> Result<Exit> {
    let session = which.session(path)?;
    let (state, stage, name) =
        (session.state(), args.who.stage.get(), args.who.name.unwrap_or_default());
    let record = find_source(state, &args.record)?.id.clone();
    let screener = if adjudicates { name } else { session.screener(&name)? };
    let earlier = match adjudicates {
        true => state.adjudication(stage, &record).or(state.vote_of(stage, &record, "")),
        false => state.vote_of(stage, &record, &screener),
    };
    let verdict = match args.verdict {
        Choice::Include => Some(Eligibility::Include),
        Choice::Maybe => Some(Eligibility::Maybe),
        Choice::Exclude => Some(Eligibility::Exclude),
        Choice::None => None,
    };
    let (seen, reason) = (earlier.and_then(|it| it.verdict), args.reason.unwrap_or_default());
    cast(
        path,
        session,
        &VoteRequest { record, stage, screener, verdict, reason, adjudicates, seen },
    )
}

pub fn undo(path: &Path, which: &RunArg, who: ScreenerArgs) -> Result<Exit> {
    let session = which.session(path)?;
    let (state, stage) = (session.state(), who.stage.get());
    let screener = session.screener(&who.name.unwrap_or_default())?;
    let own = state
        .answered(stage, &screener)
        .iter()
        .filter_map(|it| state.vote_of(stage, it, &screener));
    let last = own.max_by_key(|it| &it.at).ok_or_else(|| {
        Error::new(
            "there is no earlier answer to undo",
            "`inquest review status` counts the answers.",
        )
    })?;
    let (record, seen, reason) = (last.source.clone(), last.verdict, String::new());
    cast(
        path,
        session,
        &VoteRequest { record, stage, screener, verdict: None, reason, adjudicates: false, seen },
    )
}

fn cast(path: &Path, mut session: ScreeningSession, ballot: &VoteRequest) -> Result<Exit> {
    session.vote(ballot)?;
    let state = session.state();
    let title = state.sources.get(&ballot.record).map_or("", |it| it.label());
    let verdict = ballot.verdict.map_or("the answer is taken back".into(), name_of);
    print(&format!("“{title}”: {verdict}.\n"))?;
    let next = match ballot.stage {
        Stage::Abstract => conclude(path, &state.run)?,
        Stage::FullText => what_is_left(state, ballot.stage, path),
    };
    print(&(next + "\n"))?;
    Ok(Exit::Done)
}
