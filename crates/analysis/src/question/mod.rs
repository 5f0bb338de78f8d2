//! Understands a question by word rules: its class, key terms, names and period.

mod classify;
mod needs;
mod parsed;
mod statement;
mod via;

pub use classify::AnswerKind;
pub use needs::{Need, TextTerms};
pub use parsed::ParsedQuestion;
pub use statement::statement;
