//! State in, document out. No I/O, and no judgment of its own: every sentence is a stored
//! quote, a recorded sentence that passed the gate, or fixed wording around a count.

mod amounts;
mod answer;
mod brief;
mod changes;
mod compose;
pub mod export;
mod figures;
mod format;
mod gaps;
mod log;
mod markdown;
mod method;
mod page;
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
mod verdict;
mod what_if;
mod why;

pub use amounts::{amount, range};
pub use brief::{chapters, remit};
pub use format::Format;
pub use json::json;
pub use log::{around, describe, describe_claim};
pub use phrases::{because, count, grouped, reviewed, round_line, unseen};
pub use steering::{excluder, overruler};
pub use tables::verdict_on;
pub use verdict::{findings, verdict};
pub use what_if::WhatIf;
pub use why::{measure_cells, why};

use crate::state::State;

/// The report's formats besides its Markdown. Each name is a file that defines a `FORMAT`.
macro_rules! formats {
    ($($visible:vis mod $file:ident;)*) => {
        $($visible mod $file;)*
        pub const REPORTS: &[format::ReportFormat] = &[format::MARKDOWN, $($file::FORMAT),*];
    };
}

formats! {
    pub mod html;
    mod json;
}

pub fn markdown(state: &State, seal: &str) -> String {
    markdown::render(&compose::compose(state, seal))
}
