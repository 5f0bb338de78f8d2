//! What other stop settings would have done to a recorded run.

use super::answer::verdict;
use super::log::describe_claim;
use super::phrases::count;
use crate::record::{Claim, Decision, SubId, name_of};
use crate::state::State;
use serde_json::{Value, json};
use std::collections::HashSet;

/// `earlier` is the run as it stood where the settings would have stopped it, if they would.
pub fn what_if(
    state: &State,
    earlier: Option<(&State, &Decision)>,
    overrides: &[String],
) -> (String, Value) {
    let id = state.short_id();
    let changes = state
        .policy
        .with(overrides)
        .map(|policy| state.policy.differences(&policy))
        .unwrap_or_default();
    let changes: Vec<_> =
        changes.iter().map(|(key, old, new)| format!("{key} = {new} (was {old})")).collect();
    let settings =
        if changes.is_empty() { "the settings it had".into() } else { changes.join(", ") };
    let mut text = format!("Run {id}, with {settings}. Nothing was searched or changed.\n\n");
    let stop = |decision: &Decision| json!({ "rule": decision.stop, "round": decision.round });
    let mut facts = json!({ "run": state.run, "settings": overrides, "recorded": state.decisions.last().map(stop) });
    let Some(((earlier, decision), recorded)) = earlier.zip(state.decisions.last()) else {
        let flags: String = overrides.iter().map(|pair| format!(" --set {pair}")).collect();
        text += &format!(
            "It would have gone on past round {}, where the record ends, so the record cannot say what it would have found.\n",
            state.round
        );
        text += &format!("To find out: inquest resume {id}{flags}\n");
        (facts["stop"], facts["past_record"], facts["missing_claims"]) =
            (Value::Null, true.into(), json!([]));
        return (text, facts);
    };
    let answer = |state: &State| {
        if state.policy.review.screen {
            return format!("{} included", state.discoveries().iter().filter(|&&it| it).count());
        }
        state
            .graph
            .get(SubId::ROOT)
            .map(|root| verdict(state, root).to_lowercase())
            .unwrap_or_default()
    };
    let outcome = if answer(state) == answer(earlier) {
        "with the same verdict"
    } else {
        "and the answer would have been different"
    };
    text += &format!("It would have stopped after round {}, {outcome}.\n\n", decision.round);
    let had: HashSet<_> = earlier.standing_claims().iter().map(|claim| claim.id).collect();
    let missing: Vec<&Claim> =
        state.standing_claims().into_iter().filter(|claim| !had.contains(&claim.id)).collect();
    let column = |state: &State, decision: &Decision| {
        [
            format!(
                "round {}, {}",
                decision.round,
                decision.stop.map_or("not stopped".into(), name_of)
            ),
            answer(state),
            if state.searched().all(|(_, branch)| branch.opposed) {
                "done"
            } else {
                "not yet done"
            }
            .into(),
            state.usage.queries.to_string(),
            state.read.len().to_string(),
            state.standing_claims().len().to_string(),
        ]
    };
    let (left, right) = (column(state, recorded), column(earlier, decision));
    let width = left.iter().map(|cell| cell.chars().count()).max().unwrap_or(0) + 4;
    text += &format!("{:17}{:width$}With these settings\n", "", "As recorded");
    for (at, label) in ["Stop", "Answer", "Opposing search", "Searches", "Sources read", "Claims"]
        .iter()
        .enumerate()
    {
        text += &format!("{label:17}{:width$}{}\n", left[at], right[at]);
    }
    match missing.first() {
        None => text += "\nNo claim would be missing.\n",
        Some(first) => {
            text += &format!("\nThe {} you would lack:\n\n", count(missing.len(), "claim"));
            text.extend(missing.iter().map(|claim| describe_claim(state, claim)));
            text += &format!("\nRead one in its source:  inquest show {} --run {id}\n", first.id);
        }
    }
    (facts["stop"], facts["past_record"]) = (stop(decision), false.into());
    facts["missing_claims"] = missing.into_iter().map(super::json::claim).collect();
    (text, facts)
}
