//! `inquest replay`

use super::terminal::{json, print};
use super::{Exit, Which};
use crate::engine;
use crate::error::Result;
use crate::record::name_of;
use crate::report::{count, what_if};
use crate::stop::Replay;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  inquest replay\n  inquest replay --set budget.rounds=1")]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Try another stop.* or budget.* setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(path: &Path, args: Args) -> Result<Exit> {
    let (ledger, run) = args.which.open(path)?;
    let mut replay = Replay::new(&args.set);
    // A record that was altered proves nothing, however well its decisions agree.
    let mut faults = ledger.verify(&run, None)?.faults;
    let folded = engine::replay(&ledger, &run, &mut replay);
    faults.append(&mut replay.mismatches);
    if !faults.is_empty() {
        let text = format!("Run {run} does not replay:\n  {}\n", faults.join("\n  "));
        print(&if args.json {
            json(&serde_json::json!({ "run": run, "matches": false, "faults": faults }))
        } else {
            text
        })?;
        return Ok(Exit::Negative);
    }
    let state = folded?;
    let (text, mut facts) = if args.set.is_empty() {
        let stop = state.stopped_by().map_or("It has not stopped".into(), |rule| {
            format!("It stopped after round {} by the rule `{}`", state.round, name_of(rule))
        });
        let text = format!(
            "Run {}: the rules give the same as the record for all {}. {stop}.\n",
            state.short_id(),
            count(replay.decisions, "decision")
        );
        (
            text,
            serde_json::json!({ "run": run, "decisions": replay.decisions, "stop": { "rule": state.stopped_by(), "round": state.round } }),
        )
    } else {
        replay.check_overrides(&state)?;
        let until = |event| engine::load_until(&ledger, &run, event);
        let earlier = replay.would_stop.as_ref().map(|stop| until(stop.event)).transpose()?;
        what_if(
            &state,
            earlier.as_ref().zip(replay.would_stop.as_ref().map(|stop| &stop.decision)),
            &args.set,
        )
    };
    facts["matches"] = true.into();
    print(&if args.json { json(&facts) } else { text })?;
    Ok(Exit::Done)
}
