//! `inquest cells`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::print;
use inquest_common::error::Result;
use inquest_core::state::{Cell, State};
use inquest_engine::cells::{self, Action, Edit};
use inquest_report::cells::{checked_line, label, progress, status};
use inquest_report::describe_claim;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    inquest cells --unchecked\n  \
    inquest cells q3\n  \
    inquest cells q2 q4 --confirm --as Ana\n  \
    inquest cells q3 --correct 118 --as Ana --note \"table 1\"")]
pub struct Args {
    /// Cells, such as q3, to show with their quotes or to check [default: list them all]
    #[arg(value_name = "CELL")]
    ids: Vec<String>,
    /// The table's id, or the start of it [default: the latest run]
    #[arg(long)]
    run: Option<String>,
    /// List only the cells that nobody has checked
    #[arg(long, conflicts_with = "ids")]
    unchecked: bool,
    #[command(flatten)]
    verdict: Verdict,
    /// Who is checking
    #[arg(long = "as", value_name = "NAME", requires = "Verdict")]
    by: Option<String>,
    /// Why, or where the right value stands
    #[arg(long, value_name = "TEXT", requires = "Verdict")]
    note: Option<String>,
}

#[derive(clap::Args)]
#[group(multiple = false, requires_all = ["ids", "by"])]
struct Verdict {
    /// The machine's answer is right, or the cell is rightly empty
    #[arg(long)]
    confirm: bool,
    /// Put this value in place of the machine's
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    correct: Option<String>,
    /// The machine's answer is wrong, and the cell should be empty
    #[arg(long)]
    clear: bool,
    /// Take a confirmation or a correction back
    #[arg(long)]
    undo: bool,
}

impl Verdict {
    fn action(self) -> Option<Action> {
        let flags = [
            (self.confirm, Action::Confirm),
            (self.clear, Action::Clear),
            (self.undo, Action::TakeBack),
        ];
        self.correct.map(Action::Correct).or(flags.into_iter().find(|it| it.0).map(|it| it.1))
    }
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, mut state) = RunArg { run: args.run }.load(path)?;
    cells::require_grid(&state)?;
    let action = args.verdict.action();
    let shows_quotes = action.is_none() && !args.ids.is_empty();
    if let Some(action) = action {
        let cells = args.ids.iter().map(|id| (id.clone(), None)).collect();
        let (by, note) = (args.by.unwrap_or_default(), args.note.unwrap_or_default());
        state = cells::edit(ledger, &state.run, &Edit { cells, action, by, note })?;
    }
    let named = args.ids.iter().map(|id| Ok(cells::find(&state, id)?.0));
    let mut shown =
        if args.ids.is_empty() { state.cells() } else { named.collect::<Result<_>>()? };
    shown.retain(|cell| !args.unchecked || cell.check.is_none());
    let describe = if shows_quotes { with_quotes } else { line };
    let text = String::from_iter(shown.iter().map(|cell| describe(&state, cell)));
    print(&format!("{text}{}\n", progress(&state)))?;
    Ok(Exit::Done)
}

fn line(state: &State, cell: &Cell) -> String {
    let value = cell.value().map(|it| format!(": {}", it.text)).unwrap_or_default();
    format!("{:<6}{:<14}{}{value}\n", cell.sub.id.to_string(), status(cell), label(state, cell))
}

fn with_quotes(state: &State, cell: &Cell) -> String {
    let mut text = line(state, cell);
    text.extend(checked_line(cell).map(|it| it + "\n"));
    if let Some(answer) = cell.machine_answer() {
        if cell.is_corrected() {
            text += "The machine's answer rested on:\n";
        }
        let claims = answer.claims.iter().filter_map(|&id| state.claim(id));
        text.extend(claims.map(|claim| describe_claim(state, claim)));
        text.extend(answer.working.as_ref().map(|it| format!("{it}\n")));
    } else {
        let missing = state.attempt(cell.sub.id).and_then(|it| it.missing.as_ref());
        text.extend(missing.map(|it| format!("{it}\n")));
    }
    text + "\n"
}
