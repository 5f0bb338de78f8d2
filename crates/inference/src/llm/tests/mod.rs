//! Every reply here is invented. Nothing is contacted.

mod decoding;
mod replies;

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Reading {
    /// A comment, which no server is sent.
    verdicts: Vec<Verdict>,
    #[serde(default)]
    note: String,
    done: bool,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Verdict {
    stance: Stance,
    cites: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Stance {
    Support,
    /// A comment makes schemars write a `oneOf`.
    Contradiction,
    NotRelevant,
}
