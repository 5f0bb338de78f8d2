//! `inquest replay`

use super::exit::Exit;
use super::run_arg::RunArg;
use super::terminal::{json, print};

use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::name_of;
use inquest_core::stop::Replay;
use inquest_report::{WhatIf, answer_json, with_confidence};
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest replay\n  inquest replay --set budget.rounds=1")]
pub struct Args {
    #[command(flatten)]
    which: RunArg,
    /// Try another stop.* or budget.* setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, run) = args.which.open(path)?;
    let mut replay = Replay::default();
    // A record that was altered proves nothing, however well its decisions agree.
    let mut faults = ledger.verify(&run, None)?.faults;
    let folded = inquest_engine::replay(&ledger, &run, &mut replay);
    faults.append(&mut replay.mismatches);
    let matches = faults.is_empty();
    let mut facts = serde_json::json!({
        "run": run, "matches": matches, "faults": faults, "decisions": replay.decisions
    });
    let text = if !matches {
        format!("Run {run} does not replay:\n  {}\n", faults.join("\n  "))
    } else if args.set.is_empty() {
        let state = folded?;
        facts["stop"] = serde_json::json!({ "rule": state.stopped_by(), "round": state.round });
        let answer = inquest_report::cells::overall_answer(&state);
        let answer = answer.as_deref();
        facts["answer"] = serde_json::json!(answer.map(answer_json));
        let mut stop = state.stopped_by().map_or("It has not stopped".into(), |rule| {
            format!("It stopped after round {} by the rule `{}`", state.round, name_of(rule))
        });
        if state.seeks_answers() {
            stop += &format!(".\nAnswer: {}", with_confidence(answer));
        }
        let (id, decisions) = (state.short_id(), count(replay.decisions, "decision"));
        format!("Run {id}: the rules give the same as the record for all {decisions}. {stop}.\n")
    } else {
        let state = folded?;
        let ending = inquest_engine::try_settings(&ledger, &state, &args.set)?;
        let what_if = WhatIf { state: &state, ending, overrides: &args.set };
        what_if.add_to(&mut facts);
        inquest_engine::hints::on_ledger_within(&what_if.text(), &run, path)
    };
    print(&if args.json { json(&facts) } else { text })?;
    Ok(if matches { Exit::Done } else { Exit::Negative })
}
