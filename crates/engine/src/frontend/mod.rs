//! What the CLI, the app, MCP and the library share.

pub mod additions;
pub mod cells;
pub mod checking;
pub mod duplicates;
pub mod full_texts;
pub mod hints;
pub mod history;
pub mod manager;
pub mod merge;
pub mod monitor;
pub mod open_copies;
pub mod originals;
pub mod requests;
mod screening;
pub mod screening_session;
pub mod threads;
