//! Market briefs by rule: which sentences to quote, who competes, and what fills each table.

mod calls;
mod competitors;
mod cues;
mod evidence;
pub mod filers;
mod firms;
mod harvest;
mod pattern;
mod statements;
mod tables;
mod years;

pub use cues::CUES;
pub use firms::{filers_to_follow, rivals};
pub use harvest::{harvest, is_read_by_section};
pub use inquest_document::firms::same_firm;
pub use statements::{Framework, Statement};
pub use tables::tables;
pub use years::years_asked;
