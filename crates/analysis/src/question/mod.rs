//! Understands a question by word rules: its class, key terms, names and period.

mod classify;
mod needs;
mod parsed;
mod statement;
mod understand;
mod via;

pub use classify::AnswerType;
pub use needs::{Need, TextTerms};
pub use parsed::ParsedQuestion;
pub use statement::statement;
pub use understand::understand;
