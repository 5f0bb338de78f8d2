//! Understands a question by word rules: its class, key terms, names and period.

mod classify;
pub mod comparison;
mod description;
pub mod figure;
mod follow_up;
pub mod look_up;
mod needs;
mod open;
mod open_words;
mod parsed;
pub mod pico;
mod statement;
pub mod subjects;
mod understand;

pub use classify::AnswerType;
pub use description::Description;
pub use follow_up::{Conversation, resolve};
pub use needs::{Need, TextTerms, is_direction, is_generic};
pub use open::{asks_for_plural, asks_for_ranking, ends_phrase, operation, subject_words};
pub use open_words::{OPEN_WORDS, Phrases, Shape, Theme};
pub use parsed::ParsedQuestion;
pub use statement::{as_question, statement};
pub use understand::understand;
