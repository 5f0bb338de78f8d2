//! `inquest mcp`

use super::Exit;
use super::terminal::tell;
use crate::engine::checking::MINDS;
use crate::error::Result;
use crate::mcp::Limits;
use std::io::IsTerminal;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "An assistant's client starts this command. Give it one of these.\n\n\
    Examples:\n  inquest mcp --ledger /home/me/research.db\n  \
    inquest mcp --policy mine.toml --set budget.usd=2")]
pub struct Args {
    /// The policy of every run: default, claim, literature, review, market, or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    policy: Option<String>,
    /// Fix one setting for every run, even one that a tool call may not set; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The mind of every new run, and of the citation gate
    #[arg(long, value_parser = MINDS)]
    mind: Option<String>,
}

pub async fn run(ledger: &Path, Args { policy, set, mind }: Args) -> Result<Exit> {
    if std::io::stdin().is_terminal() {
        tell("Waiting for an MCP client on standard input. Ctrl-D ends this.");
    }
    crate::mcp::serve(ledger, Limits { policy, set, mind }).await?;
    Ok(Exit::Done)
}
