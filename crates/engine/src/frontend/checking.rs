//! Puts sentences from outside a run through its citation gate. Nothing is recorded.

use inquest_analysis::Mind;
use inquest_analysis::citation_check::{Gate, Offer};
use inquest_common::progress::Progress;
use inquest_core::record::{Sentence, SentenceKind};
use inquest_core::state::State;
use serde_json::{Value, json};
use std::sync::Arc;

pub const MINDS: [&str; 2] = ["local", "lexical"];

#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Draft {
    /// One sentence. It may carry its own marks, such as [c3].
    text: String,
    /// The ids of the claims that bear it out, such as c3.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    claims: Vec<Value>,
    /// fact by default.
    kind: Option<SentenceKind>,
}

impl From<Draft> for Offer {
    fn from(Draft { text, claims, kind }: Draft) -> Self {
        let cites =
            claims.iter().map(|id| id.as_str().map_or_else(|| id.to_string(), String::from));
        Self { kind: kind.unwrap_or(SentenceKind::Fact), text, cites: cites.collect() }
    }
}

pub struct Checked {
    /// Each offer, with its cleaned sentence or the reason for refusing it.
    pub rows: Vec<(Offer, Result<Sentence, String>)>,
    /// Whether the entailment model took part.
    pub entailed: bool,
}

/// Blocks, and must be on a runtime's blocking thread: a model's download borrows the runtime.
pub fn check(
    state: &State,
    mind: &str,
    offers: Vec<Offer>,
    progress: Arc<dyn Progress>,
) -> Checked {
    let gate = Gate::new(state, Mind::open(mind, &state.policy, progress).models);
    let results = gate.check(&offers);
    Checked { rows: offers.into_iter().zip(results).collect(), entailed: gate.entails() }
}

impl Checked {
    pub fn kept(&self) -> usize {
        self.rows.iter().filter(|(_, result)| result.is_ok()).count()
    }

    pub fn json(&self, run: &str) -> Value {
        let entry = |(offer, result): &(Offer, Result<Sentence, String>)| match result {
            Ok(it) => {
                json!({ "kept": true, "kind": it.kind, "text": it.text, "claims": it.claims })
            }
            Err(reason) => {
                json!({ "kept": false, "kind": offer.kind, "text": offer.text, "claims": offer.cites, "reason": reason })
            }
        };
        json!({
            "run": run,
            "entailed": self.entailed,
            "kept": self.kept(),
            "refused": self.rows.len() - self.kept(),
            "sentences": self.rows.iter().map(entry).collect::<Vec<_>>(),
        })
    }
}
