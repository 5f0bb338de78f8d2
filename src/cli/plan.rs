//! `inquest run --review-plan`: shows the plan, and takes changes before any search.

use super::terminal::{read_line, tell};
use inquest_common::error::{Error, Result};
use inquest_core::record::Request;
use inquest_core::state::State;
use inquest_engine::{Run, requests};

const HELP: &str = "Type: add TEXT | drop ID | query [ID] TEXT | go (or just Enter) | leave";

/// Leaving, or the end of input, pauses the run with its plan as it stands.
pub async fn review(run: &mut Run) -> Result<()> {
    run.make_plan().await?;
    tell(&outline(run.state()));
    for line in std::iter::from_fn(read_line) {
        let (verb, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match verb {
            "" | "go" => return run.make_plan().await,
            "leave" | "quit" => break,
            _ => match change(run.state(), verb, rest.trim()) {
                Ok(request) => {
                    run.request(request)?;
                    tell(&outline(run.state()));
                }
                Err(error) => tell(&format!("Not changed: {}. {}", error.cause, error.next)),
            },
        }
    }
    run.pause("the plan was left for review")
}

fn change(state: &State, verb: &str, rest: &str) -> Result<Request> {
    match (verb, rest.split_once(' ')) {
        ("add", _) => requests::add(rest),
        ("drop", _) => requests::drop(state, rest),
        ("query", Some((id, text))) if id.parse::<inquest_core::record::SubId>().is_ok() => {
            requests::query(state, text, Some(id))
        }
        ("query", _) => requests::query(state, rest, None),
        _ => Err(Error::new(format!("`{verb}` is not a command"), HELP)),
    }
}

fn outline(state: &State) -> String {
    let mut text = String::from("\nThe plan\n");
    for (sub, branch) in state.subquestions() {
        let indent = if sub.part_of.is_some() { "    " } else { "  " };
        let after: String = sub.depends_on.iter().map(|id| format!(" (after {id})")).collect();
        text += &format!("{indent}{}  {}{after}\n", sub.id, sub.topic.text);
        text.extend(state.queued(branch).map(|query| {
            format!("{indent}      search {}: {}\n", query.provider, query.proposal.text)
        }));
    }
    text + HELP
}
