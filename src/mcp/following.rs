//! The tools that say how runs are going, whichever process drives them.

use super::state::ServerState;
use super::tool::{CAUTION, Effect, Paging, Tool, error_json};
use inquest_common::error::Result;
use inquest_core::record::{Rule, name_of};
use inquest_core::state::State;
use inquest_engine::{ProgressSnapshot, Status, latest};
use inquest_ledger::Ledger;
use inquest_report::answer_json;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// Many clients give up on a call after a minute.
const LONGEST_WAIT: f64 = 50.0;
const POLL: Duration = Duration::from_millis(100);
const LINES: usize = 12;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "follow_investigation",
            Effect::Reads,
            "See how a run is going: its answer so far, status, round and latest progress, and \
             each subquestion's answer and status. Give wait_seconds to wait for its end in place \
             of polling, and call again while it is starting or running. The other statuses are \
             finished, paused, unfinished and failed; `next` says what to do.",
            follow,
        ),
        Tool::new(
            "list_runs",
            Effect::Reads,
            "List the ledger's runs, newest first, each with its id, question, answer and status. \
             It includes runs that a person or another assistant started.",
            list,
        ),
    ]
}

pub fn is_driven(server: &ServerState, ledger: &Ledger, run: &str) -> bool {
    server.manager.snapshot(run).is_running || ledger.is_driven(run)
}

/// A run's status, and a state that is no older than it.
fn status(server: &ServerState, ledger: &Ledger, run: &str) -> Result<(Status, State)> {
    let is_driven = is_driven(server, ledger, run);
    let has_failed = !is_driven && server.manager.snapshot(run).error.is_some();
    let state = latest(ledger, run)?;
    Ok((if has_failed { Status::Failed } else { Status::of(&state, is_driven) }, state))
}

#[derive(Deserialize, JsonSchema)]
struct Follow {
    /// The run's id.
    run: String,
    /// Wait up to this long for the run to end: 0 by default, and at most 50.
    wait_seconds: Option<f64>,
}

fn follow(server: &ServerState, Follow { run, wait_seconds }: Follow) -> Result<Value> {
    let wait = Duration::from_secs_f64(wait_seconds.unwrap_or(0.0).clamp(0.0, LONGEST_WAIT));
    let deadline = Instant::now() + wait;
    server.manager.monitor(&run).inspect(|monitor| monitor.settle(wait));
    let early = server.manager.snapshot(&run);
    let (ledger, run) = match server.find(&run) {
        Ok(found) => found,
        Err(_) if early.is_running => return Ok(view(&run, Status::Starting, &early, None)),
        Err(_) if early.error.is_some() => return Ok(view(&run, Status::Failed, &early, None)),
        Err(error) => return Err(error),
    };
    while Instant::now() < deadline && is_driven(server, &ledger, &run) {
        std::thread::sleep(POLL);
    }
    let (status, state) = status(server, &ledger, &run)?;
    Ok(view(&run, status, &server.manager.snapshot(&run), Some(&state)))
}

fn view(run: &str, status: Status, progress: &ProgressSnapshot, state: Option<&State>) -> Value {
    let next = match (status, state.and_then(State::stopped_by)) {
        (Status::Starting | Status::Running, _) => "Call this again with wait_seconds.",
        (Status::Finished, Some(Rule::BLOCKED)) => {
            "Its searches kept failing: explain_stop says how. resume_investigation tries again."
        }
        (Status::Finished, Some(Rule::BUDGET)) => {
            "Call read_report. A budget ended it: to search on, raise that in resume_investigation."
        }
        (Status::Finished, _) => "Call read_report.",
        (Status::Paused | Status::Unfinished, _) => "Call resume_investigation to go on.",
        (Status::Failed, _) if state.is_none() => "Mend the error, and start a new investigation.",
        (Status::Failed | Status::Damaged, _) => "Mend the error, and call resume_investigation.",
    };
    let mut view = state.map_or(json!({ "run": run }), summary);
    if let Some(state) = state {
        let subquestions = state.subquestions().map(|(sub, branch)| {
            json!({
                "answer": state.reported_answer(sub.id).as_deref().map(answer_json),
                "id": sub.id,
                "text": sub.topic.text,
                "part_of": sub.part_of,
                "status": name_of(state.standing(sub, &state.policy)),
                "claims": state.claims_of(branch).len(),
            })
        });
        view["subquestions"] = subquestions.collect();
        view["notices"] = json!(state.notices);
    }
    view["status"] = json!(status);
    view["progress"] = json!(progress.lines[progress.lines.len().saturating_sub(LINES)..]);
    view["working"] = json!(progress.is_running.then_some(&progress.working));
    view["error"] = json!(progress.error.as_ref().map(error_json));
    view["next"] = next.into();
    view["caution"] = CAUTION.into();
    view
}

fn summary(state: &State) -> Value {
    json!({
        "answer": inquest_report::cells::overall_answer(state).as_deref().map(answer_json),
        "run": state.run,
        "question": state.start.question,
        "date": state.start.today,
        "round": state.round,
        "stopped_by": state.stopped_by(),
        "searches": state.usage.queries,
        "sources_read": state.read.len(),
        "claims": state.standing_claims().len(),
    })
}

fn list(server: &ServerState, paging: Paging) -> Result<Value> {
    let Some((ledger, runs)) = server.runs()? else {
        return Ok(json!({ "runs": [], "total": 0, "next_offset": null }));
    };
    // One damaged run must not hide the others.
    let row = |run: &String| match status(server, &ledger, run) {
        Ok((status, state)) => {
            let mut row = summary(&state);
            row["status"] = json!(status);
            row
        }
        Err(error) => json!({ "run": run, "status": Status::Damaged, "error": error_json(&error) }),
    };
    let (page, next) = paging.of(&runs);
    let rows: Value = page.iter().map(row).collect();
    Ok(json!({ "caution": CAUTION, "runs": rows, "total": runs.len(), "next_offset": next }))
}
