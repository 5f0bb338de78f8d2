//! What a grid needs beyond a search: each cell's question, a judge that does less, and the
//! columns and rows of a table of studies.

mod columns;
mod criteria;
mod judge;
mod question;
mod request;
mod rows;
mod study_cell;

pub use columns::StudyColumn;
pub use criteria::Criteria;
pub use judge::{GridJudge, of_row};
pub use question::question;
pub use request::requested;
pub use study_cell::answer as study_cell;
pub(crate) use study_cell::of_effect;
