//! Market briefs by rule: which sentences to quote, who competes, and what fills each table.

mod competitors;
mod cues;
mod evidence;
mod firms;
mod harvest;
mod reports;
mod tables;

pub use cues::CUES;
pub use firms::rivals;
pub use harvest::harvest;
pub use inquest_document::firms::same_firm;
pub use tables::tables;
