//! Records what a person makes of a grid's cells.

use crate::context::journal::Journal;
use crate::setup::stored::append_verified;
use inquest_common::error::{Error, Result};
use inquest_common::regex;
use inquest_common::text::{grouped, one_line};
use inquest_core::record::*;
use inquest_core::state::{Cell, Phase, State};
use inquest_document::amounts::{self, Notation};
use inquest_ledger::Ledger;
use std::time::{Duration, Instant};

pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_TEXT_CHARS: usize = 2000;
const PATIENCE: Duration = Duration::from_secs(5);

pub enum Action {
    /// The machine's answer is right, or the cell is rightly empty.
    Confirm,
    Correct(String),
    /// The machine's answer is wrong, and the cell should be empty.
    Clear,
    TakeBack,
}

pub struct Edit {
    /// Each cell's id, and its [`Cell::version`] if a form showed it.
    pub cells: Vec<(String, Option<String>)>,
    pub action: Action,
    pub by: String,
    pub note: String,
}

/// Records all of it or none, and returns the run as it then stands.
pub fn edit(mut ledger: Ledger, run: &str, edit: &Edit) -> Result<State> {
    append_verified(&mut ledger, run, &[])?;
    let (mut journal, began) = (Journal::open(ledger, run)?, Instant::now());
    loop {
        // A report that is being written would miss the check.
        let is_writing = journal.state.phase == Phase::Assemble && journal.ledger.is_driven(run);
        let checks = checks(&journal.state, edit)?;
        // Nothing is written if the run has moved on since the cells' versions were tested.
        if !is_writing && journal.commit_if_current(checks, &[])? {
            return Ok(journal.state);
        }
        if began.elapsed() > PATIENCE {
            return Err(Error::new("the table is busy", "Try again in a moment."));
        }
        if is_writing {
            std::thread::sleep(PATIENCE / 250);
        }
        journal.catch_up()?;
    }
}

fn checks(state: &State, edit: &Edit) -> Result<Vec<Event>> {
    let by = tidy(&edit.by, "name", MAX_NAME_CHARS)?;
    let note = tidy(&edit.note, "note", MAX_TEXT_CHARS)?;
    if by.is_empty() {
        return Err(Error::new("the name is empty", "Say who checked the cell."));
    }
    let mut checks = Vec::new();
    for (id, seen) in &edit.cells {
        let (cell, place) = find(state, id)?;
        if seen.as_ref().is_some_and(|seen| *seen != cell.version()) {
            let cause = "this cell has changed since the page showed it";
            return Err(Error::new(cause, "Look at it as it is now, and answer again."));
        }
        let (verdict, value) = decide(state, &cell, place, &edit.action)?;
        let at = format!("{:.6}", jiff::Timestamp::now());
        let (cell, by, note) = (place.clone(), by.clone(), note.clone());
        checks.push(Event::CellCheck(CellCheck { cell, verdict, value, by, note, at }));
    }
    Ok(checks)
}

pub fn require_grid(state: &State) -> Result<&GridRequest> {
    let cause = || format!("run {} is not a table", state.short_id());
    state.grid().ok_or_else(|| Error::new(cause(), "Name a run that is."))
}

/// The cell whose subquestion has this id, and its place.
pub fn find<'a>(state: &'a State, id: &str) -> Result<(Cell<'a>, &'a GridCell)> {
    require_grid(state)?;
    let sub = state.grid_cells().into_iter().find(|it| id.parse() == Ok(it.id));
    sub.and_then(|sub| Some((state.cell(sub), sub.topic.cell.as_ref()?))).ok_or_else(|| {
        Error::new(format!("the table has no cell `{id}`"), "Choose one from its list of cells.")
    })
}

fn decide(
    state: &State,
    cell: &Cell,
    place: &GridCell,
    action: &Action,
) -> Result<(CellVerdict, Option<CellValue>)> {
    let (id, machine) = (cell.sub.id, cell.machine_answer().map(CellValue::of));
    let value = match (action, cell.check) {
        (Action::TakeBack, Some(_)) => return Ok((CellVerdict::TakenBack, None)),
        (Action::TakeBack, None) => {
            let cause = format!("nobody has checked {id}, so there is nothing to take back");
            return Err(Error::new(cause, "Choose a cell that is confirmed or corrected."));
        }
        // It would be unclear which of the two values is meant.
        (Action::Confirm, Some(check)) if cell.is_corrected() => {
            let cause = format!("{} has corrected {id}", check.by);
            return Err(Error::new(
                cause,
                "To confirm the machine's answer, take that back first.",
            ));
        }
        (Action::Confirm, _) => machine.clone(),
        (Action::Clear, _) => None,
        (Action::Correct(typed), _) => match tidy(typed, "value", MAX_TEXT_CHARS)? {
            text if text.is_empty() => {
                return Err(Error::new("the value is empty", "Type one, or clear the cell."));
            }
            text if machine.as_ref().is_some_and(|it| it.text == text) => machine.clone(),
            text => Some(typed_value(text, holds_amounts(state, place.column))),
        },
    };
    Ok((if value == machine { CellVerdict::Confirmed } else { CellVerdict::Corrected }, value))
}

fn tidy(text: &str, what: &str, most: usize) -> Result<String> {
    let text = one_line(text);
    if text.chars().count() > most {
        let cause = format!("the {what} is longer than {} characters", grouped(most));
        return Err(Error::new(cause, "Shorten it."));
    }
    Ok(text)
}

/// True unless the machine's answers in a column are all words.
fn holds_amounts(state: &State, column: usize) -> bool {
    let rows = state.grid_rows();
    let answers = rows.iter().filter_map(|row| state.answer(row.cells.get(column)?.id));
    let kinds = Vec::from_iter(answers.map(|it| it.kind));
    kinds.is_empty() || kinds.contains(&AnswerKind::Amount)
}

/// A plain number is one anywhere. "$4.2 million" or "118 women" is one among amounts.
fn typed_value(text: String, among_amounts: bool) -> CellValue {
    let plain = regex!(
        r"^([-−]?(?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]+)?)(?: (\p{Ll}{3,}))?$"
    );
    let counted = plain.captures(&text).and_then(|found| {
        let number = found[1].replace(',', "").replace('−', "-").parse().ok()?;
        Some((number, found.get(2).map(|it| it.as_str().to_string())))
    });
    // With no unit, "007", "(12)" or "3,4" may be a code or a list, and so stays text.
    let amount = amounts::parse(&text).filter(|it| {
        it.notation == Notation::Digits
            && (it.currency.is_some() || it.unit.is_some() || it.scale.is_some())
    });
    let amount = amount.map(|it| (it.value(), it.currency.or(it.unit).map(String::from)));
    let read = amount.or(counted).filter(|(value, unit)| {
        among_amounts || unit.is_none() && plain.is_match(&text) && value.is_finite()
    });
    let (number, unit) = read.map_or((None, None), |(value, unit)| (Some(value), unit));
    CellValue { text, number, unit }
}
