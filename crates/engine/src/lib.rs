//! Drives an investigation from its request to its report.
//!
//! - `setup` checks a request, and opens a new or stored run.
//! - `run` is the loop.
//! - `workflows` has what differs between a search, a review, a brief, a grid and a draft's check.
//! - `steps` and `llm` are the functions that the loop and the workflows call.
//! - `context` is what every step works on.
//! - `frontend` has what the CLI, the app, MCP and the library share.

mod context;
mod frontend;
mod llm;
mod run;
mod setup;
mod steps;
mod trust;
mod workflows;

pub use context::journal::load;
pub use context::resources::RunResources;
pub use frontend::history::{
    LastReport, Status, last_report, latest, present_seal, replay, try_settings,
};
pub use frontend::manager::RunManager;
pub use frontend::merge::merge;
pub use frontend::monitor::ProgressSnapshot;
pub use frontend::screening_session::{ScreeningSession, VoteRequest};
pub use frontend::{
    additions, cells, checking, duplicates, full_texts, hints, open_copies, originals, requests,
    threads,
};
pub use inquest_common::card::Card;
pub use run::Run;
pub use setup::config::{MAX_QUESTION_BYTES, RunConfig, RunRequest, check_url};
pub use setup::custom::{CustomJudge, CustomProvider};
pub use setup::draft::read_draft;
pub use setup::extraction::{STUDY_COLUMNS, extraction, extractions};
pub use setup::follow_up::FollowUp;
pub use setup::meaning::embed;
pub use setup::open::open_resources;
pub use setup::policy_file::{Consent, load_trusted};
pub use setup::preview;
pub use setup::resume::{ResumeOptions, resume};
pub use setup::start::{start, start_with};
pub use setup::stored::{can_conclude, conclusion, submit};
pub use setup::update::update;
pub use trust::is_sensitive;
