//! Checks what a grid is asked for, and sizes its budget.

use inquest_common::error::{Error, Result};
use inquest_common::text::{grouped, normalise, one_line};
use inquest_core::policy::{BUILT_IN, Policy};
use inquest_core::record::{GridExtension, GridRequest};
use inquest_core::state::State;
use inquest_document::words;
use std::collections::HashSet;

pub const MAX_COLUMNS: usize = 100;
pub const MAX_LABEL_CHARS: usize = 500;
/// One search may go to several services.
const QUERIES_A_CELL: usize = 4;
const SECONDS_A_CELL: f64 = 5.0;
/// Each round finds at most a page of rows.
const ROUNDS_FOR_ROWS: u32 = 50;
/// Added cells get a round, and one more for searches that failed.
const ROUNDS_FOR_ADDITION: u32 = 2;
/// A run's question names this many of the rows and of the columns.
const NAMED: usize = 5;

/// With its text tidied.
pub fn checked(grid: &GridRequest) -> Result<GridRequest> {
    let tidy = |text: &String| one_line(&normalise(text));
    let grid = GridRequest {
        topic: grid.topic.as_ref().map(tidy),
        rows: grid.rows.iter().map(tidy).collect(),
        columns: grid.columns.iter().map(tidy).collect(),
        review: grid.review.clone(),
    };
    let columns = grid.columns.len();
    if columns == 0 {
        return Err(Error::new("the grid has no column", "Give one, as in --ask revenue."));
    }
    if columns > MAX_COLUMNS {
        let cause = format!("the grid has {columns} columns, and the most is {MAX_COLUMNS}");
        return Err(Error::new(cause, "Split it into several grids."));
    }
    if grid.topic.as_deref().is_some_and(has_no_word) {
        return Err(Error::new("the topic is empty", "Give it some words, or leave it out."));
    }
    check_size(&grid, grid.rows.len(), "Split it into several grids.")?;
    check_labels(&grid.rows, "row")?;
    check_labels(&grid.columns, "column")?;
    Ok(grid)
}

/// Refuses a row for every source of a collection that is too large for that.
pub fn check_collection(grid: &GridRequest, works: Option<usize>) -> Result<()> {
    let rows = works.filter(|_| grid.takes_every_source()).unwrap_or(0);
    check_size(
        grid,
        rows,
        "Add a topic to choose among the sources, or give fewer files or columns.",
    )
}

pub fn check_size(grid: &GridRequest, rows: usize, next: &str) -> Result<()> {
    if rows <= grid.max_rows() {
        return Ok(());
    }
    let [cells, rows, most] =
        [rows * grid.columns.len(), rows, GridRequest::MAX_CELLS].map(grouped);
    let cause = format!("the grid would have {cells} cells in {rows} rows, and the most is {most}");
    Err(Error::new(cause, next))
}

pub fn has_no_word(text: &str) -> bool {
    words::spans(text).next().is_none()
}

fn check_labels(labels: &[String], what: &str) -> Result<()> {
    let mut seen = HashSet::new();
    for (number, label) in (1..).zip(labels) {
        let (cause, next) = if has_no_word(label) {
            (format!("{what} {number} is empty"), "Give it some words, or leave it out.")
        } else if label.chars().count() > MAX_LABEL_CHARS {
            (format!("{what} {number} is longer than {MAX_LABEL_CHARS} characters"), "Shorten it.")
        } else if !seen.insert(label.trim_end_matches('?').to_lowercase()) {
            (format!("the {what} `{label}` is given twice"), "Leave one out.")
        } else {
            continue;
        };
        return Err(Error::new(cause, next));
    }
    Ok(())
}

/// What stands for the grid wherever a run's question is shown.
pub fn question(grid: &GridRequest) -> String {
    let listed = |all: &[String]| match all.len().checked_sub(NAMED) {
        Some(rest @ 1..) => format!("{} and {rest} more", all[..NAMED].join(", ")),
        _ => all.join(", "),
    };
    let rows = if grid.rows.is_empty() { "Every source".into() } else { listed(&grid.rows) };
    match (&grid.topic, &grid.review) {
        (Some(topic), Some(_)) => format!("Included studies: {topic}"),
        (Some(topic), None) => topic.clone(),
        (None, _) => format!("{rows}: {}", listed(&grid.columns)),
    }
}

pub fn grow_budget(grid: &GridRequest, policy: &mut Policy, set: &[String]) -> Result<()> {
    // How many sources get a row is not known yet.
    let rows = if grid.rows.is_empty() { grid.max_rows() } else { grid.rows.len() };
    grow(rows * grid.columns.len(), grid.rows.is_empty(), policy, set)
}

/// Raises each limit that neither `set` nor a policy file has chosen, to allow for so many cells.
pub fn grow(cells: usize, seeks_rows: bool, policy: &mut Policy, set: &[String]) -> Result<()> {
    let usual = built_in(policy)?.budget;
    let is_free = |name: &str, is_usual: bool| {
        let mut keys = set.iter().filter_map(|pair| pair.split('=').next()).map(str::trim);
        is_usual && !keys.any(|key| key.strip_prefix("budget.") == Some(name))
    };
    let budget = &mut policy.budget;
    if is_free("queries", budget.queries == usual.queries) {
        budget.queries += cells * QUERIES_A_CELL;
    }
    if is_free("sources", budget.sources == usual.sources) {
        budget.sources = budget.sources.saturating_add(cells.saturating_mul(policy.search.results));
    }
    if is_free("seconds", budget.seconds == usual.seconds) {
        budget.seconds += cells as f64 * SECONDS_A_CELL;
    }
    if seeks_rows && is_free("rounds", budget.rounds == usual.rounds) {
        budget.rounds += ROUNDS_FOR_ROWS;
    }
    Ok(())
}

fn built_in(policy: &Policy) -> Result<Policy> {
    let is_built_in = BUILT_IN.iter().any(|(name, _)| *name == policy.name);
    Policy::built_in(if is_built_in { &policy.name } else { "default" })
}

/// A run's grid as it grows from `old` to `grid`. A limit grows with it unless somebody chose it.
pub fn extension(state: &State, old: &GridRequest, grid: GridRequest) -> Result<GridExtension> {
    let usual_for = |grid: &GridRequest| -> Result<_> {
        let mut policy = Policy { budget: built_in(&state.policy)?.budget, ..state.policy.clone() };
        grow_budget(grid, &mut policy, &[])?;
        Ok(policy.budget)
    };
    let (own, was, now) = (&state.policy.budget, usual_for(old)?, usual_for(&grid)?);
    Ok(GridExtension {
        question: question(&grid),
        grid,
        rounds: own.rounds.max(state.round.saturating_add(ROUNDS_FOR_ADDITION)),
        queries: if own.queries == was.queries { now.queries } else { own.queries },
        sources: if own.sources == was.sources { now.sources } else { own.sources },
        seconds: if own.seconds == was.seconds { now.seconds } else { own.seconds },
    })
}
