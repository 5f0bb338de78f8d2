//! What a model may say in an investigating turn.

use inquest_core::record::Stance;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    pub(super) findings: Vec<Found>,
    pub(super) irrelevant: Vec<String>,
    pub(super) actions: Vec<Asked>,
    pub(super) answers: Vec<Said>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Found {
    pub passage: String,
    pub subquestion: String,
    pub quote: String,
    pub stance: Stance,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Asked {
    pub action: Verb,
    pub target: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Search,
    SearchAgainst,
    Outline,
    Section,
    Table,
    Before,
    After,
    Find,
    LookUp,
    Calculate,
    Blocker,
    AskLead,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Said {
    pub subquestion: String,
    pub kind: Shape,
    pub text: String,
    pub from: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Span,
    Amount,
    Verdict,
    List,
}
