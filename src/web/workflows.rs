//! What the stop page offers for each kind of run.

use inquest_core::Workflow;
use inquest_core::state::State;

pub struct StopOptions {
    /// By their keys.
    pub settings: &'static [&'static str],
    pub can_add_subquestion: bool,
    pub note: Option<&'static str>,
}

const SOURCES: &str = "budget.sources";

const SEARCH: StopOptions = StopOptions {
    settings: &[
        "budget.rounds",
        "budget.queries",
        SOURCES,
        "budget.seconds",
        "stop.coverage.origins",
        "stop.coverage.fact_origins",
        "stop.duplicates.share",
        "stop.duplicates.rounds",
    ],
    can_add_subquestion: true,
    note: None,
};

const REVIEW: StopOptions = StopOptions {
    settings: &["stop.recall.target", "stop.recall.confidence", SOURCES],
    can_add_subquestion: false,
    note: None,
};

const FIRST_LOOK: StopOptions = StopOptions {
    settings: &[SOURCES],
    can_add_subquestion: false,
    note: Some("The report gives the command with which to screen it yourself."),
};

const GRID: StopOptions = StopOptions {
    settings: &["budget.queries", SOURCES, "budget.seconds"],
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
