//! What the stop page offers for each kind of run.

use inquest_core::Workflow;
use inquest_core::state::State;

/// A setting's key, and its label.
pub type Setting = (&'static str, &'static str);

pub struct StopOptions {
    pub settings: &'static [Setting],
    pub can_add_subquestion: bool,
    pub note: Option<&'static str>,
}

const SOURCES: Setting = ("budget.sources", "Sources read, at most");

const SEARCH: StopOptions = StopOptions {
    settings: &[
        ("budget.rounds", "Rounds, at most"),
        ("budget.queries", "Searches, at most"),
        SOURCES,
        ("budget.seconds", "Seconds, at most"),
        ("stop.coverage.origins", "Origins a subquestion needs"),
        ("stop.coverage.fact_origins", "Origins a plain fact needs"),
        ("stop.duplicates.share", "Share of results already seen"),
        ("stop.duplicates.rounds", "…this many rounds running"),
    ],
    can_add_subquestion: true,
    note: None,
};

const REVIEW: StopOptions = StopOptions {
    settings: &[
        ("stop.recall.target", "Recall target"),
        ("stop.recall.confidence", "Confidence"),
        SOURCES,
    ],
    can_add_subquestion: false,
    note: None,
};

const FIRST_LOOK: StopOptions = StopOptions {
    settings: &[SOURCES],
    can_add_subquestion: false,
    note: Some("The report gives the command with which to screen it yourself."),
};

const GRID: StopOptions = StopOptions {
    settings: &[
        ("budget.queries", "Searches, at most"),
        SOURCES,
        ("budget.seconds", "Seconds, at most"),
    ],
    can_add_subquestion: false,
    note: None,
};

pub fn stop_options(state: &State) -> &'static StopOptions {
    match state.workflow() {
        Workflow::Search | Workflow::Brief => &SEARCH,
        Workflow::Grid | Workflow::Draft => &GRID,
        Workflow::Review if state.is_first_look() => &FIRST_LOOK,
        Workflow::Review => &REVIEW,
    }
}
