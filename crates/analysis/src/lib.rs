//! Decides what to search for, and what each passage is worth. It does no I/O with the ledger.
//!
//! A [`Mind`] pairs a [`Planner`] with a [`Judge`]. The word rules that stand in for models are
//! in `question`, `read/rules` and `companies/figures`.

pub mod answer;
pub mod citation_check;
pub mod companies;
pub mod draft;
pub mod grid;
mod labels;
pub mod llm;
mod mind;
mod plan;
mod question;
pub mod read;
pub mod screening;
pub mod studies;

pub use inquest_inference::{downloads, model_folders};
pub use labels::{Labelled, read_qrels};
pub use mind::{Mind, NAMES};
pub use plan::{Draft, Planner, Reflection, Wording, assign_specialists, plan_figure, wordings};
pub use question::{Conversation, resolve};
pub use read::amounts::FOR_FIGURE;
pub use read::best_passage::{best_passage, is_promising};
pub use read::{Batch, Judge, Judged, Passage};
