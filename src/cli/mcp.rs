//! `inquest mcp`

use super::exit::Exit;
use super::terminal::tell;
use crate::mcp::Limits;
use inquest_common::error::Result;
use inquest_engine::checking::MINDS;
use inquest_engine::{Consent, load_trusted};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "An assistant's client starts this command. Give it one of these.\n\n\
    Examples:\n  inquest mcp /home/me/papers --ledger /home/me/research.db\n  \
    inquest mcp --policy mine.toml --set budget.usd=2")]
pub struct Args {
    /// The folders that the assistant may search [default: the working folder, unless it is the home folder or above]
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// The policy of every run: default, claim, literature, review, market, or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    policy: Option<String>,
    /// Allow what the policy file asks for, and remember that
    #[arg(long, requires = "policy")]
    trust: bool,
    /// Fix one setting for every run, even one that a tool call may not set; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The mind of every new run, and of the citation gate
    #[arg(long, value_parser = MINDS)]
    mind: Option<String>,
}

pub async fn run(ledger: &Path, Args { folders, policy, trust, set, mind }: Args) -> Result<Exit> {
    // Only as the file is now: a change while the server runs is not trusted.
    if let Some(policy) = policy.as_deref().filter(|_| trust) {
        load_trusted(policy, &set, Consent { trust, model_may_follow: true })?;
    }
    if std::io::stdin().is_terminal() {
        tell("Waiting for an MCP client on standard input. Ctrl-D ends this.");
    }
    crate::mcp::serve(ledger, &folders, Limits { policy, set, mind }).await?;
    Ok(Exit::Done)
}
