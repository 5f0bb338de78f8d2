//! The word lists of `statements.toml`, which explains each.

use super::{Statement, Words};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Cues {
    pub narrowing: Vec<Words>,
    pub opposed: Vec<Words>,
    pub plain: Vec<Words>,
    pub aside: Vec<Words>,
    pub digest: Vec<Words>,
    pub scope: Vec<Words>,
    pub outside: Vec<Words>,
    pub reconciling: Vec<Words>,
    pub segments: Vec<Words>,
    pub other_breakdowns: Vec<Words>,
    #[serde(skip)]
    pub titles: BTreeMap<Statement, Vec<Words>>,
    #[serde(skip)]
    pub columns: Columns,
}

#[derive(Default, Deserialize)]
pub struct Columns {
    pub company: Vec<Words>,
    pub year: Vec<Words>,
    pub quarter: Vec<Words>,
    pub measure: Vec<Words>,
    pub value: Vec<Words>,
    pub unit: Vec<Words>,
    pub scope: Vec<Words>,
}

pub static CUES: LazyLock<Cues> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        cues: Cues,
        titles: BTreeMap<Statement, Vec<Words>>,
        columns: Columns,
    }
    let File { cues, titles, columns } =
        toml::from_str(super::words::FILE).expect("the built-in cues are valid");
    Cues { titles, columns, ..cues }
});
