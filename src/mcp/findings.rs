//! The tool that searches the claims of every run in the ledger.

use super::reading::cited;
use super::state::ServerState;
use super::tool::{CAUTION, Effect, Paging, Tool};
use inquest_common::error::{Error, Result};
use inquest_core::state::State;
use inquest_document::words;
use inquest_engine::latest;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

/// What a word counts for when it is only in the title or the question, and not in the quote.
const AROUND: f64 = 0.5;

pub fn tools() -> Vec<Tool> {
    vec![Tool::new(
        "search_findings",
        Effect::Reads,
        "Search the claims of all earlier runs by their words, best first. It is quick and \
         contacts nothing, so try it before start_investigation. A claim's id and stance belong \
         to its own run and subquestion; pass that run to read_claim or check_sentences.",
        search,
    )]
}

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// A few keywords. Synonyms are not matched, so give them too.
    query: String,
    #[serde(flatten)]
    paging: Paging,
}

struct Finding {
    shown: Value,
    /// How much it holds of each of the query's terms.
    holds: Vec<f64>,
}

fn search(server: &ServerState, Search { query, paging }: Search) -> Result<Value> {
    let terms = BTreeSet::from_iter(words::content_terms(&query));
    if terms.is_empty() {
        return Err(Error::new("the query has no words to search for", "Give a few keywords."));
    }
    let (mut found, mut damaged, mut claims) = (Vec::new(), Vec::new(), 0);
    let mut seen = HashSet::new();
    if let Some((ledger, runs)) = server.runs()? {
        for run in runs {
            match latest(&ledger, &run) {
                Ok(state) => {
                    claims += state.claims.len();
                    found.extend(matches(&state, &terms, &mut seen));
                }
                Err(_) => damaged.push(run),
            }
        }
    }
    // A rarer word counts for more.
    let rarity = |term: usize| {
        let holders = found.iter().filter(|it| it.holds[term] > 0.0).count();
        (1.0 + claims as f64 / (1 + holders) as f64).ln()
    };
    let weights: Vec<_> = (0..terms.len()).map(rarity).collect();
    let score = |it: &Finding| it.holds.iter().zip(&weights).map(|(a, b)| a * b).sum::<f64>();
    found.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let (page, next) = paging.of(&found);
    Ok(json!({
        "caution": CAUTION,
        "findings": page.iter().map(|it| &it.shown).collect::<Vec<_>>(),
        "total": found.len(),
        "next_offset": next,
        "damaged_runs": damaged,
    }))
}

/// A quote that `seen` has from the same text is left out, so the newest run speaks for it.
fn matches(
    state: &State,
    terms: &BTreeSet<String>,
    seen: &mut HashSet<(String, String)>,
) -> Vec<Finding> {
    let mut found = Vec::new();
    for claim in state.standing_claims() {
        let title = state.sources.get(&claim.source).map_or("", |source| source.label());
        let asked = state.graph.get(claim.subquestion).map_or("", |sub| &sub.topic.text);
        let (quote, around) =
            (words::term_set(&claim.quote), words::term_set(&format!("{title} {asked}")));
        let share = |term| match quote.contains(term) {
            true => 1.0,
            false => AROUND * f64::from(around.contains(term)),
        };
        let holds: Vec<_> = terms.iter().map(share).collect();
        if holds.iter().any(|it| *it > 0.0)
            && seen.insert((claim.text.clone(), claim.quote.clone()))
        {
            let mut shown = cited(state, claim);
            shown["run"] = json!(state.run);
            shown["date"] = json!(state.start.today);
            found.push(Finding { shown, holds });
        }
    }
    found
}
