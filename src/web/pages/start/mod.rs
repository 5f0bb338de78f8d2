//! From a question to a run: the form, the preview of what will happen, and the start.

mod actions;
mod check;
mod fields;
mod files;
mod form;
mod preview;
mod problems;
mod read;
mod services;
mod want;

pub use actions::{act, collection, failed, start};
pub use form::blank;
pub use problems::plain;
