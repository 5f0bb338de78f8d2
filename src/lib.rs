//! Inquest investigates a question and keeps every query, source, judgment and claim in
//! a SQLite ledger. `ARCHITECTURE.md` is the map of this crate.

mod cli;
mod engine;
mod error;
mod eval;
mod evidence;
mod folders;
mod ledger;
mod mind;
mod net;
mod policy;
mod progress;
mod read;
mod record;
mod report;
mod search;
mod state;
mod stop;

pub use cli::main;
