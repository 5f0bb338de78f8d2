//! Adds rows and columns to a grid, or says why one cannot be added.

use super::cells::require_grid;
use super::manager::RunManager;
use crate::context::journal::Journal;
use crate::setup::stored::append_verified;
use crate::workflows::grid::request::{MAX_COLUMNS, has_no_word};
use inquest_common::error::{Error, Result};
use inquest_common::text::{grouped, normalise, one_line};
use inquest_core::record::{Event, GridRequest, Request, RequestEvent, Requester};
use inquest_core::state::{Phase, State};
use inquest_ledger::Ledger;
use std::time::{Duration, Instant};

pub use crate::workflows::grid::request::MAX_LABEL_CHARS;

/// How long a driver that has written its report is given to end.
const PATIENCE: Duration = Duration::from_secs(2);

/// Checks each against the grid, and against the additions that still wait.
pub fn requests(state: &State, rows: &[String], columns: &[String]) -> Result<Vec<Request>> {
    if rows.is_empty() && columns.is_empty() {
        return Ok(Vec::new());
    }
    let mut grid = require_grid(state)?.with(state.requests.iter().map(|it| &it.request));
    if grid.rows.is_empty() && !rows.is_empty() {
        let next = match grid.review {
            Some(_) => "Include the paper in the review, and extract the table again.",
            None => "Make a new table, and name each of its rows.",
        };
        return Err(Error::new("this table's rows are its sources, so none can be named", next));
    }
    let mut requests = Vec::new();
    for name in rows {
        let name = push_label(&mut grid.rows, name, "row", "Type a name, such as a company's.")?;
        requests.push(Request::Row { name });
    }
    for text in columns {
        let hint = "Type a few words, or a question.";
        let text = push_label(&mut grid.columns, text, "column", hint)?;
        requests.push(Request::Column { text });
    }
    check_size(state, &grid).map(|()| requests)
}

fn push_label(labels: &mut Vec<String>, typed: &str, what: &str, hint: &str) -> Result<String> {
    let label = one_line(&normalise(typed));
    if label.chars().count() > MAX_LABEL_CHARS {
        let cause = format!("the {what} is longer than {MAX_LABEL_CHARS} characters");
        return Err(Error::new(cause, "Shorten it."));
    }
    if has_no_word(&label) {
        return Err(Error::new(format!("the {what} has no words"), hint));
    }
    if let Some(same) = labels.iter().find(|it| GridRequest::is_same_label(it, &label)) {
        let cause = format!("the table already has the {what} “{same}”");
        return Err(Error::new(cause, "Type another."));
    }
    labels.push(label.clone());
    Ok(label)
}

fn check_size(state: &State, grid: &GridRequest) -> Result<()> {
    let every_source = state.setup.works().filter(|_| grid.takes_every_source());
    let rows = grid.rows.len().max(every_source.unwrap_or_else(|| state.grid_rows().len()));
    let most = match () {
        () if grid.columns.len() > MAX_COLUMNS => format!("{MAX_COLUMNS} columns"),
        () if rows > grid.max_rows() => format!("{} cells", grouped(GridRequest::MAX_CELLS)),
        () => return Ok(()),
    };
    Err(Error::new(format!("a table has at most {most}"), "Make a second table for the rest."))
}

impl RunManager {
    /// Records a person's additions, and drives the grid unless something else does.
    pub fn extend(&self, run: &str, requests: Vec<Request>) -> Result<()> {
        let event = |request| Event::Request(RequestEvent { request, by: Requester::Person });
        let mut ledger = Ledger::open(&self.ledger)?;
        append_verified(&mut ledger, run, &Vec::from_iter(requests.into_iter().map(event)))?;
        let (mut journal, began) = (Journal::open(ledger, run)?, Instant::now());
        while self.snapshot(run).is_running || journal.ledger.is_driven(run) {
            // A driver that is ending may have looked for requests for the last time.
            let state = &journal.state;
            let is_ending = state.phase == Phase::Done || state.paused;
            if !is_ending || state.requests.is_empty() || began.elapsed() > PATIENCE {
                return Ok(());
            }
            std::thread::sleep(PATIENCE / 100);
            journal.catch_up()?;
        }
        self.resume(run, Vec::new())
    }
}
