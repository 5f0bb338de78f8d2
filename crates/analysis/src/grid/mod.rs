//! What a grid needs beyond a search: each cell's question, and a judge that does less.

mod judge;
mod question;

pub use judge::{GridJudge, of_row};
pub use question::question;
