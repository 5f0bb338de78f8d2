//! Puts sentences from outside a run through the citation gate. Nothing is recorded.

use inquest_analysis::Mind;
use inquest_analysis::citation_check::{Gate, Offer, Quoted, Support, against_as};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::one_line;
use inquest_core::record::{Sentence, SentenceKind};
use inquest_core::state::State;
use serde_json::{Value, json};
use std::sync::Arc;

pub const MINDS: [&str; 2] = ["local", "lexical"];

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
pub struct Draft {
    /// One sentence. It may carry its own marks, such as [c3].
    text: String,
    /// The ids of the claims that bear it out, such as c3.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    claims: Vec<Value>,
    /// In place of claims: the passages that bear it out, word for word.
    quotes: Option<Vec<String>>,
    /// What the quotes are from: a title, and any table's headers and scale.
    #[serde(default)]
    context: String,
    /// fact by default.
    kind: Option<SentenceKind>,
}

impl Draft {
    /// A fact that carries its own marks.
    pub fn marked(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn needs_run(&self) -> bool {
        self.quotes.is_none()
    }

    fn offer(&self) -> Offer {
        let id = |id: &Value| id.as_str().map_or_else(|| id.to_string(), String::from);
        // A report's quote claims no less than a fact does.
        let kind = self.kind.filter(|it| *it != SentenceKind::Quote);
        let (kind, text) = (kind.unwrap_or(SentenceKind::Fact), self.text.clone());
        Offer { kind, text, cites: self.claims.iter().map(id).collect() }
    }
}

/// An offer, with its cleaned sentence or the reason for refusing it.
pub type Row = (Offer, std::result::Result<Sentence, String>);

pub struct Checked {
    pub rows: Vec<Row>,
    /// Whether the entailment model took part.
    pub entailed: bool,
}

/// Blocks, and must be on a runtime's blocking thread: a model's download borrows the runtime.
/// Only drafts that cite claims need a `state`.
pub fn check(
    state: Option<&State>,
    mind: &str,
    drafts: &[Draft],
    progress: Arc<dyn Progress>,
) -> Result<Checked> {
    if let Some(at) = drafts.iter().position(|it| !it.needs_run() && !it.claims.is_empty()) {
        let problem = format!("sentence {} has both claims and quotes", at + 1);
        return Err(Error::new(problem, "Give the ids of a run's claims, or quotes of your own."));
    }
    let models = match state {
        Some(state) => Mind::open(mind, &state.policy, progress).models,
        None => Mind::open(mind, &inquest_search::load_policy("default", &[])?, progress).models,
    };
    let gate = state.map(|state| Gate::new(state, models.clone()));
    let row = |draft: &Draft| {
        let offer = draft.offer();
        let by_claims = gate.as_ref().filter(|_| draft.needs_run());
        let by_claims = by_claims.and_then(|gate| gate.check(std::slice::from_ref(&offer)).pop());
        let result = by_claims.unwrap_or_else(|| {
            let quoted = |it: &String| Quoted { text: it.clone(), context: draft.context.clone() };
            let quotes = Vec::from_iter(draft.quotes.iter().flatten().map(quoted));
            match against_as(offer.kind, models.as_deref(), &offer.text, &quotes) {
                Support::Supported => {
                    Ok(Sentence { kind: offer.kind, text: one_line(&offer.text), claims: vec![] })
                }
                Support::Contradicted(it) | Support::Unsupported(it) => Err(it.reason),
            }
        });
        (offer, result)
    };
    let rows = drafts.iter().map(row).collect();
    let is_loaded = || models.as_ref().is_some_and(|it| it.entailer().is_ok());
    Ok(Checked { rows, entailed: gate.as_ref().map_or_else(is_loaded, Gate::entails) })
}

impl Checked {
    pub fn kept(&self) -> usize {
        self.rows.iter().filter(|(_, result)| result.is_ok()).count()
    }

    pub fn json(&self, run: Option<&str>) -> Value {
        let entry = |(offer, result): &Row| match result {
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
