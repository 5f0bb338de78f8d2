//! State in, document out. No I/O, and no judgment of its own: every sentence is a stored
//! quote, a recorded sentence that passed the citation check, or fixed wording around a count.

mod answer;
mod answer_history;
mod blocks;
pub mod cells;
mod changes;
mod compose;
mod composer;
mod evidence;
pub mod export;
mod failures;
mod figures;
mod format;
mod gaps;
mod gist;
mod grid;
mod log;
mod method;
mod not_found;
mod office;
mod parts;
mod phrases;
mod prisma;
mod prose;
mod quotes;
mod retractions;
mod rivals;
mod sections;
mod series;
mod sources;
mod steering;
mod studies;
mod tables;
mod trials;
mod trust;
mod understood;
mod what_if;
mod why;
mod why_answers;
mod workbook;
mod workflows;
mod written;

pub use answer_history::AnswerHistory;
pub use format::{Content, Format, Rendered, ReportFormat};
pub use gist::{gist, with_confidence};
pub use grid::json as grid_json;
pub use inquest_common::text::{count, grouped};
pub use inquest_document::display::{amount, range};
pub use json::{answer_json, json, listed_claims, outcome_json};
pub use log::{around, describe, describe_claim};
pub use phrases::{because, confidence, limited, reviewed, setting_label};
pub use steering::{excluder, overruler, withdrawal};
pub use what_if::WhatIf;
pub use why::{measure_cells, why};
pub use workflows::draft::counts as draft_counts;
pub use workflows::{round_line, unseen};

use inquest_common::register;
use inquest_core::state::State;

register! {
    pub const REPORTS: [format::ReportFormat] = each FORMAT;
    mod markdown;
    pub mod html;
    mod json;
    pub mod docx;
    mod grid_xlsx;
    mod grid_csv;
}

/// What remains to be done in a review, if anything does.
pub fn unfinished(state: &State) -> Option<String> {
    let flow = (workflows::wording(state).flow?)(state);
    if flow.provisional {
        return Some(format!(
            "This is a first look, which excludes nothing. A program picked {}; the other {} are still to be screened, and may belong.",
            count(flow.included, "record"),
            grouped(flow.records - flow.duplicates - flow.included)
        ));
    }
    Some(format!("This review is unfinished. {}", flow.remaining()?))
}

pub fn markdown(state: &State, seal: &str) -> String {
    markdown::render(&compose::compose(state, seal))
}
