//! Opens a round: shares the budget of searches among the subquestions.

use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Branch, Search, State};

/// Opens a round: a COMMAND for each open subquestion whose dependencies have reported.
pub fn command(cx: &mut Context) -> Result<()> {
    cx.begin(StepKind::Search, cx.state().round.saturating_add(1))?;
    for (id, command) in commands(cx.state()) {
        cx.send(Party::Coordinator, Party::Delegate(id), Body::Command(command))?;
    }
    Ok(())
}

/// The branches that have a command for this round.
pub fn commanded(state: &State) -> impl Iterator<Item = (&Subquestion, &Branch)> {
    state.searched().filter(|(_, branch)| {
        branch.command.as_ref().is_some_and(|(round, _)| *round == state.round)
    })
}

/// The searches that this round's commands reserve.
pub fn reserved_searches(state: &State) -> impl Iterator<Item = &Search> {
    let commands = commanded(state).flat_map(|(_, branch)| &branch.command);
    commands.flat_map(|(_, command)| &command.queries).filter_map(|id| state.searches.get(id))
}

fn commands(state: &State) -> Vec<(SubId, Command)> {
    let policy = &state.policy;
    let command = |(id, queries)| {
        let sub = state.graph.get(id)?;
        let command = Command {
            instructions: format!("Search, read and quote for: {}", sub.topic.text),
            queries,
            dependencies: sub.depends_on.clone(),
            deliverable: format!(
                "quotes from {} independent origins, or the gap",
                State::origins_needed(sub, policy)
            ),
        };
        Some((id, command))
    };
    state.schedule(policy).into_iter().filter_map(command).collect()
}
