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
    let is_open = |id: SubId| {
        state.searched().any(|(sub, branch)| sub.id == id && state.has_work(sub, branch, policy))
    };
    let ready = state.searched().filter(|(sub, _)| {
        is_open(sub.id) && !state.graph.dependencies(sub.id).iter().any(|it| is_open(it.id))
    });
    let mut queues: Vec<_> = ready
        .map(|(sub, branch)| (sub, state.queued(branch).collect::<Vec<_>>(), Vec::new()))
        .collect();
    for (_, queue, _) in &mut queues {
        queue.sort_by_key(|query| (!query.proposal.purpose.is_due(), query.id));
    }
    // Turn by turn, so that a tight budget is shared.
    let mut budget = policy.budget.queries.saturating_sub(state.usage.queries);
    for turn in
        0..queues.iter().map(|queue| queue.1.len()).max().unwrap_or(0).min(policy.search.per_round)
    {
        for (_, queue, reserved) in &mut queues {
            if let Some(query) = queue.get(turn).filter(|_| budget > 0) {
                reserved.push(query.id);
                budget -= 1;
            }
        }
    }
    let command = |(sub, _, queries): (&Subquestion, _, _)| {
        let command = Command {
            instructions: format!("Search, read and quote for: {}", sub.topic.text),
            queries,
            dependencies: sub.depends_on.clone(),
            deliverable: format!(
                "quotes from {} independent origins, or the gap",
                State::origins_needed(sub, policy)
            ),
        };
        (sub.id, command)
    };
    queues.into_iter().map(command).collect()
}
