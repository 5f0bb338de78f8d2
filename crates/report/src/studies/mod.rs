//! Studies as a reviewer lays them out: the evidence table, the forest plot and the survey.

pub mod forest;
mod json;
mod survey;
mod synthesis;
mod table;
mod wording;

pub use json::{pico_json, survey_json, synthesis_json};
pub use wording::{pico, weighing};
