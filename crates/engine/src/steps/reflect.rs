//! Closes a round's work: takes each delegate's messages, and queues what they ask for.

use super::command::commanded;
use super::{debrief, plan, relax, routing};
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};

/// Records each delegate's messages, and acts on them.
pub fn debrief_delegates(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let planner = &*cx.resources.mind.planner;
    let searching = Vec::from_iter(commanded(state).map(|(sub, _)| sub.id));
    // A model may want a search for a gap that had none in this round.
    let is_active = |(sub, branch): &(&Subquestion, &Branch)| {
        searching.contains(&sub.id) || branch.inquiry(state.round).is_some_and(Inquiry::wants_more)
    };
    let active = state.searched().filter(is_active);
    let messages =
        active.map(|(sub, branch)| (sub.id, debrief::messages(state, sub, branch, planner)));
    let messages = Vec::from_iter(messages);
    for (id, bodies) in messages {
        for body in bodies {
            cx.send(Party::Delegate(id), Party::Coordinator, body.clone())?;
            match body {
                Body::Question(QuestionMessage { proposes: Some(topic), .. }) => {
                    follow_lead(cx, id, *topic)?
                }
                Body::Status(status) => {
                    status
                        .blocker
                        .iter()
                        .try_for_each(|blocker| routing::retry_failed(cx, blocker))?;
                    status
                        .next
                        .iter()
                        .try_for_each(|proposal| routing::propose(cx, id, proposal))?;
                }
                _ => {}
            }
        }
        relax::widen(cx, id)?;
    }
    Ok(())
}

/// Has each subquestion with nothing left to try report.
pub fn collect_finished(cx: &mut Context) -> Result<()> {
    collect_reports(
        cx,
        |state, sub, branch| !state.has_work(sub, branch, &state.policy),
        "nothing is left to try",
    )
}

/// With no room for another subquestion, its lead is still followed where it arose.
fn follow_lead(cx: &mut Context, asker: SubId, topic: Topic) -> Result<()> {
    if plan::add_subquestion(cx, topic.clone(), Some(asker), Vec::new())?.is_none() {
        let opening = cx.resources.mind.planner.opening(&topic, &cx.state().policy);
        opening.iter().try_for_each(|proposal| routing::propose(cx, asker, proposal))?;
    }
    Ok(())
}

/// Has each branch that is `due`, and has not reported, report what it has.
pub fn collect_reports(
    cx: &mut Context,
    due: impl Fn(&State, &Subquestion, &Branch) -> bool,
    why: &str,
) -> Result<()> {
    let state = cx.state();
    let silent =
        state.searched().filter(|(sub, branch)| branch.report.is_none() && due(state, sub, branch));
    let reports: Vec<_> =
        silent.map(|(sub, branch)| (sub.id, debrief::findings(state, sub, branch))).collect();
    for (id, findings) in reports {
        let command = Command::new(format!("Report what you have: {why}."), "REPORT");
        cx.send(Party::Coordinator, Party::Delegate(id), Body::Command(command))?;
        cx.send(Party::Delegate(id), Party::Coordinator, Body::Report(findings))?;
    }
    Ok(())
}
