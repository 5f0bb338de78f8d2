//! What the CLI, the app, MCP and the library share.

pub mod checking;
pub mod full_texts;
pub mod desk;
pub mod history;
pub mod manager;
pub mod monitor;
pub mod requests;
mod screening;
pub mod threads;
