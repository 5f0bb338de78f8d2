//! The decision that ends every round.

use super::SubId;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// A stop rule's name. Any name is read, so adding a rule does not change the format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Rule(pub &'static str);

impl Rule {
    pub const HUMAN: Self = Self("human");
    pub const BLOCKED: Self = Self("blocked");
    pub const ANSWERED: Self = Self("answered");
    pub const COVERAGE: Self = Self("coverage");
    pub const DUPLICATES: Self = Self("duplicates");
    pub const EXHAUSTED: Self = Self("exhausted");
    pub const BUDGET: Self = Self("budget");
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Names are interned, so that a rule is `Copy` and can be matched on.
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let name = String::deserialize(deserializer)?;
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = names.get(&*name).copied().unwrap_or_else(|| name.leak());
        names.insert(name);
        Ok(Self(name))
    }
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
