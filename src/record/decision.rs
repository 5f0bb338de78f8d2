//! The decision that ends every round.

use super::SubId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In the order that decides when several fire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Human,
    Blocked,
    Coverage,
    Duplicates,
    Exhausted,
    Budget,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub round: u32,
    /// `None` means "continue".
    pub stop: Option<Rule>,
    pub checks: Vec<Check>,
    /// Sources read so far, and how many of them were relevant.
    pub read: usize,
    pub relevant: usize,
    pub standing: BTreeMap<SubId, Standing>,
    /// `None` when there is too little data to tell.
    pub recall: Option<Recall>,
}

impl Decision {
    pub fn check(&self, rule: Rule) -> Option<&Check> {
        self.checks.iter().find(|check| check.rule == rule)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub rule: Rule,
    /// The name and version of the rule's arithmetic, such as `coverage/1`.
    pub method: String,
    pub fired: bool,
    pub measures: Vec<Measure>,
}

impl Check {
    pub fn measure(&self, name: &str) -> Option<&Measure> {
        self.measures.iter().find(|measure| measure.name == name)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub name: String,
    /// `None` when the round gave nothing to measure.
    pub value: Option<f64>,
    pub threshold: f64,
    pub met: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Covered,
    Contested,
    Gap,
}

/// The share found of what these sources hold and this judge would accept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recall {
    pub method: String,
    pub estimate: f64,
    /// One-sided bounds, each at `confidence`.
    pub low: f64,
    pub high: f64,
    pub confidence: f64,
    pub assumes: String,
}
