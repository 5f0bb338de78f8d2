//! State in, document out. No I/O, and no judgment of its own: every sentence is a stored
//! quote, a recorded sentence that passed the gate, or fixed wording around a count.

mod answer;
mod brief;
mod changes;
mod compose;
pub mod export;
mod figures;
mod format;
mod gaps;
mod log;
mod method;
mod page;
mod parts;
mod phrases;
mod prose;
mod review;
mod sections;
mod series;
mod sources;
mod steering;
mod tables;
mod troubles;
mod trust;
mod what_if;
mod why;

pub use format::Format;
pub use inquest_common::text::{count, grouped};
pub use inquest_document::display::{amount, range};
pub use json::json;
pub use log::{around, describe, describe_claim};
pub use phrases::{because, reviewed, round_line, unseen};
pub use steering::{excluder, overruler};
pub use what_if::WhatIf;
pub use why::{measure_cells, why};

use inquest_common::register;
use inquest_core::state::State;

register! {
    pub const REPORTS: [format::ReportFormat] = each FORMAT;
    mod markdown;
    pub mod html;
    mod json;
}

pub fn markdown(state: &State, seal: &str) -> String {
    markdown::render(&compose::compose(state, seal))
}
