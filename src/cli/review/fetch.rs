//! `inquest review fetch`

use super::missing;
use crate::cli::exit::Exit;
use crate::cli::run_arg::RunArg;
use crate::cli::screen::Screen;
use crate::cli::terminal::{json, print, read_line, tell};
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use inquest_engine::open_copies::{Catalogue, Plan};
use std::io::IsTerminal;
use std::path::Path;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest review fetch\n  inquest review fetch --source europe-pmc --yes"
)]
pub struct Args {
    /// Ask only this service where the papers are [default: both]
    #[arg(long, value_name = "NAME", value_parser = Catalogue::ALL.map(Catalogue::name))]
    source: Vec<String>,
    /// Change a setting for this fetch, such as net.contact
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(path: &Path, which: &RunArg, args: Args) -> Result<Exit> {
    let (mut ledger, state) = which.load(path)?;
    let is_named =
        |it: &Catalogue| args.source.is_empty() || args.source.iter().any(|name| name == it.name());
    let catalogues = Vec::from_iter(Catalogue::ALL.into_iter().filter(is_named));
    let plan = Plan::new(&state, &catalogues, &args.set)?;
    let mut made = Vec::new();
    if !plan.records.is_empty() {
        tell(&plan.disclosure());
        if !args.yes && !confirm()? {
            tell("Nothing was sent.");
            return Ok(Exit::Negative);
        }
        let screen = Screen::new();
        let fetched = plan.fetch(&mut ledger, &*screen).await;
        screen.clear();
        made = fetched?;
    }
    let state = inquest_engine::latest(&ledger, &state.run)?;
    print(&if args.json {
        json(&missing::as_json(&state))
    } else {
        let lines = String::from_iter(made.iter().filter_map(|it| super::attach::line(&state, it)));
        let attached = count(made.len(), "full text");
        format!("Attached {attached}.\n{lines}\n{}", missing::as_text(&state, path))
    })?;
    Ok(Exit::Done)
}

fn confirm() -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        let cause = "nothing was sent: there is no terminal to ask on";
        return Err(Error::new(cause, "Give the command again with --yes."));
    }
    tell("Go on? [y/N]");
    Ok(matches!(read_line().unwrap_or_default().trim().to_lowercase().as_str(), "y" | "yes"))
}
