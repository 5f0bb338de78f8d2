//! The tools that start a run and change its course. None waits for the work.

use super::following::is_driven;
use super::limits::check_pages;
use super::paths;
use super::state::ServerState;
use super::tool::{CAUTION, Effect, Tool};
use inquest_common::error::{Error, Result};
use inquest_core::policy::Specialist;
use inquest_core::record::{DraftRequest, GridRequest};
use inquest_engine::requests::{self, Steering};
use inquest_engine::{RunRequest, Status};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const FOLLOW: &str = "Call follow_investigation with this run and wait_seconds.";

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "start_investigation",
            Effect::Drives,
            "Start investigating a question. Returns the run's id at once, while the work goes \
             on for seconds or minutes: call follow_investigation next. Ask a whole, specific \
             question. With no corpus, sources or urls it searches public literature services, \
             which see the question's words.",
            start,
        ),
        Tool::new(
            "start_table",
            Effect::Drives,
            "Start a grid, which asks the same questions of several companies, papers or other \
             things. Each cell is an answer with its claims. Returns the run's id at once: call \
             follow_investigation next, and then read_report, whose `grid` has the cells.",
            table,
        ),
        Tool::new(
            "start_draft_check",
            Effect::Drives,
            "Start checking a text against sources. Each factual sentence is marked supported, \
             contradicted or not found, with the quote. Any service named sees its words. Returns \
             the run's id at once: call follow_investigation next, and then read_report.",
            check_draft,
        ),
        Tool::new(
            "ask_follow_up",
            Effect::Drives,
            "Ask a follow-up such as \"and in 2023?\". It starts a new run with an earlier run's \
             files, sources, policy and subject, and returns the new id at once: call \
             follow_investigation next.",
            ask,
        ),
        Tool::new(
            "steer_investigation",
            Effect::Drives,
            "Change a run's course: add or drop subquestions, add searches or pages, exclude a \
             source, or reverse its judgment. A running run takes this up at its next step; any \
             other needs resume_investigation for a new report. Every change is recorded.",
            steer,
        ),
        Tool::new(
            "stop_investigation",
            Effect::Drives,
            "End a run early. It writes a report of what it has, which gives your reason. Call \
             follow_investigation to wait for that report.",
            stop,
        ),
        Tool::new(
            "resume_investigation",
            Effect::Drives,
            "Go on with a run that was interrupted, paused, steered, blocked or out of budget. \
             Returns at once: call follow_investigation next. If a budget stopped it, raise that \
             budget with `set`; only the person can raise budget.usd.",
            resume,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Start {
    /// The question, or a statement to test.
    question: String,
    /// Local files or folders to search, best as absolute paths. They must lie in the folders that the person gave this server.
    #[serde(default)]
    corpus: Vec<String>,
    /// Services to search, such as openalex, pubmed, arxiv, wikipedia, sec-edgar, web or news.
    #[serde(default)]
    sources: Vec<String>,
    /// Public pages to read.
    #[serde(default)]
    urls: Vec<String>,
    /// default; claim, to test a statement; literature; review, to screen a whole corpus; or market, for a market brief.
    policy: Option<String>,
    /// Settings as KEY=VALUE, such as budget.rounds=4. Those that run a program, name a server, price a model or raise budget.usd are refused.
    #[serde(default)]
    set: Vec<String>,
    /// local (the default): small models, each downloaded once. lexical: word rules only, faster and less exact.
    mind: Option<String>,
    /// A language model to plan, read and write, as PROVIDER/NAME. It may cost the person money, and none is needed.
    model: Option<String>,
    /// Specialists with subquestions of their own, each as "NAME: BRIEF".
    #[serde(default)]
    delegates: Vec<String>,
}

/// The fields from `corpus` on are those of `Start`. Flattened, errors would not name them.
#[derive(Deserialize, JsonSchema)]
struct Table {
    /// The columns: each a question, or a few words such as "net margin".
    ask: Vec<String>,
    /// The rows, such as companies. With none, each source that is relevant to the topic is a row.
    #[serde(default)]
    rows: Vec<String>,
    /// Chooses the sources that are rows. With neither this nor rows, every source of the corpus is a row.
    topic: Option<String>,
    /// Local files or folders. This and the rest are as for start_investigation.
    #[serde(default)]
    corpus: Vec<String>,
    #[serde(default)]
    sources: Vec<String>,
    #[serde(default)]
    urls: Vec<String>,
    policy: Option<String>,
    #[serde(default)]
    set: Vec<String>,
    mind: Option<String>,
    model: Option<String>,
}

fn table(server: &ServerState, args: Table) -> Result<Value> {
    let Table { ask, rows, topic, corpus, sources, urls, policy, set, mind, model } = args;
    let (question, delegates) = Default::default();
    let start = Start { question, corpus, sources, urls, policy, set, mind, model, delegates };
    begin(server, start, Some(GridRequest { topic, rows, columns: ask, review: None }), None)
}

#[derive(Deserialize, JsonSchema)]
struct DraftCheck {
    /// The draft, as Markdown or plain text.
    text: String,
    /// Local files or folders. This and the rest are as for start_investigation, but one of corpus, sources and urls is needed.
    #[serde(default)]
    corpus: Vec<String>,
    #[serde(default)]
    sources: Vec<String>,
    #[serde(default)]
    urls: Vec<String>,
    #[serde(default)]
    set: Vec<String>,
    mind: Option<String>,
}

fn check_draft(server: &ServerState, args: DraftCheck) -> Result<Value> {
    let DraftCheck { text, corpus, sources, urls, set, mind } = args;
    let (question, policy, model, delegates) = Default::default();
    let start = Start { question, corpus, sources, urls, policy, set, mind, model, delegates };
    begin(server, start, None, Some(inquest_engine::read_draft(text.as_bytes(), None)?))
}

fn start(server: &ServerState, args: Start) -> Result<Value> {
    begin(server, args, None, None)
}

fn begin(
    server: &ServerState,
    args: Start,
    grid: Option<GridRequest>,
    draft: Option<DraftRequest>,
) -> Result<Value> {
    let Start { question, corpus, sources, urls, policy, mut set, mind, model, delegates } = args;
    let (name, policy) = server.limits.policy_for(policy.as_deref())?;
    set.extend(model.map(|model| format!("llm.model={model}")));
    let set = server.limits.settings(&policy, set)?;
    corpus.iter().try_for_each(|path| paths::check(path))?;
    check_pages(&urls, &policy)?;
    let run = server.manager.start(RunRequest {
        question,
        grid,
        draft,
        corpus: corpus.into_iter().map(Into::into).collect(),
        sources,
        urls,
        policy: Some(name),
        set,
        mind: server.limits.mind_for(mind.as_deref())?,
        delegates: delegates.iter().map(|it| Specialist::parse(it)).collect::<Result<_>>()?,
        ..RunRequest::default()
    })?;
    Ok(json!({ "run": run, "status": Status::Starting, "next": FOLLOW }))
}

#[derive(Deserialize, JsonSchema)]
struct Ask {
    /// The id of the run to go on from.
    run: String,
    /// The follow-up.
    question: String,
}

fn ask(server: &ServerState, Ask { run, question }: Ask) -> Result<Value> {
    let (_, state) = server.open(&run)?;
    paths::check_run(&state)?;
    let set = server.limits.settings(&state.policy, Vec::new())?;
    let run = server.manager.ask(&state.run, &question, set)?;
    Ok(json!({ "run": run, "status": Status::Starting, "next": FOLLOW }))
}

#[derive(Deserialize, JsonSchema)]
struct Steer {
    /// The run's id.
    run: String,
    #[serde(flatten)]
    changes: Steering,
}

fn steer(server: &ServerState, Steer { run, changes }: Steer) -> Result<Value> {
    let (ledger, state) = server.open(&run)?;
    paths::check_run(&state)?;
    check_pages(&changes.url, &state.policy.with(&server.limits.set)?)?;
    let requests = requests::steer(&state, &changes)?;
    if requests.is_empty() {
        return Err(Error::new(
            "there is no change to make",
            "Give at least one of add, drop, query, url, exclude and overrule.",
        ));
    }
    let told: Vec<_> = requests.iter().map(|it| requests::describe(&state, it)).collect();
    server.manager.submit(&state.run, requests)?;
    let next = match is_driven(server, &ledger, &state.run) {
        true => FOLLOW,
        false => "Call resume_investigation to go on and get a new report.",
    };
    Ok(json!({ "run": state.run, "changes": told, "next": next, "caution": CAUTION }))
}

#[derive(Deserialize, JsonSchema)]
struct Stop {
    /// The run's id.
    run: String,
    /// Why. It goes into the ledger and the report.
    reason: String,
}

fn stop(server: &ServerState, Stop { run, reason }: Stop) -> Result<Value> {
    let (_, state) = server.open(&run)?;
    server.manager.submit(&state.run, vec![requests::stop(&state, &reason)?])?;
    Ok(json!({ "run": state.run, "next": FOLLOW }))
}

#[derive(Deserialize, JsonSchema)]
struct Resume {
    /// The run's id.
    run: String,
    /// Settings to change from here on, as KEY=VALUE, such as budget.rounds=12.
    #[serde(default)]
    set: Vec<String>,
}

fn resume(server: &ServerState, Resume { run, set }: Resume) -> Result<Value> {
    let (ledger, state) = server.open(&run)?;
    let id = &state.run;
    if is_driven(server, &ledger, id) {
        return Err(Error::new(format!("run {id} is running already"), FOLLOW));
    }
    paths::check_run(&state)?;
    server.manager.resume(id, server.limits.settings(&state.policy, set)?)?;
    Ok(json!({ "run": id, "status": Status::Running, "next": FOLLOW }))
}
