//! The tool that checks an assistant's own sentences against the claims that they cite.

use super::state::ServerState;
use super::tool::{CAUTION, Effect, Tool};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Quiet;
use inquest_engine::checking::{self, Draft, MINDS};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

const MOST: usize = 100;

pub fn tools() -> Vec<Tool> {
    vec![Tool::new(
        "check_sentences",
        Effect::Reads,
        "Submit your own sentences to the citation gate before you show them. Each cites claim \
         ids from read_evidence, and is kept only if those quotes bear it out: its figures, \
         names, negations and certainty. A refusal gives the reason; mend that sentence and \
         submit it again, or drop it. Nothing is written to the ledger.",
        check,
    )]
}

#[derive(Deserialize, JsonSchema)]
struct Check {
    /// The run whose claims are cited.
    run: String,
    /// From 1 to 100 sentences.
    sentences: Vec<Draft>,
    /// local (the default): word rules and the entailment model. lexical: stricter word rules only.
    mind: Option<String>,
}

fn check(server: &ServerState, Check { run, sentences, mind }: Check) -> Result<Value> {
    if !(1..=MOST).contains(&sentences.len()) {
        return Err(Error::new(
            format!("there are {} sentences to check", sentences.len()),
            format!(
                "Give from 1 to {MOST}, as in {{\"text\": \"Costs fell.\", \"claims\": [\"c3\"]}}."
            ),
        ));
    }
    if let Some(mind) = mind.as_deref().filter(|mind| !MINDS.contains(mind)) {
        return Err(Error::new(format!("the gate has no mind `{mind}`"), "Give local or lexical."));
    }
    let mind = server.limits.mind_for(mind.as_deref())?.unwrap_or("local".into());
    let (_, state) = server.open(&run)?;
    let mut result =
        checking::check(Some(&state), &mind, &sentences, Arc::new(Quiet))?.json(Some(&state.run));
    result["caution"] = CAUTION.into();
    Ok(result)
}
