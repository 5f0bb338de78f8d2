//! `inquest serve`

use super::browser;
use super::exit::Exit;
use super::terminal::{print, tell};
use crate::web::Server;
use inquest_common::error::Result;
use std::path::Path;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  inquest serve\n  inquest serve --port 8800 --ledger from-a-colleague.db"
)]
pub struct Args {
    /// The port on 127.0.0.1 [default: the ledger's usual one, or any that is free]
    #[arg(long, default_value = "0", hide_default_value = true)]
    port: u16,
    /// Only print the link, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub async fn run(ledger: &Path, args: Args) -> Result<Exit> {
    let server = Server::bind(ledger, args.port).await?;
    print(&format!("{}\n", server.link()))?;
    let opens = !args.no_open && browser::is_at_hand();
    let opened = opens.then(|| browser::open(&server.link()).ok()).flatten();
    let first =
        if opened.is_some() { "If no browser opens, open that link." } else { "Open that link." };
    tell(&format!("{first} It holds the token, so keep it to yourself. Ctrl-C ends the server."));
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => tell("Nothing is lost. An unfinished run can be resumed."),
        served = server.serve() => served?,
    }
    Ok(Exit::Done)
}
