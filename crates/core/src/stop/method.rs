//! What a stop rule is made of.

use crate::policy::Policy;
use crate::record::{Check, Measure, Recall, Rule};
use crate::state::State;

/// Whether a rule fires, and what it measured.
pub type Finding = (bool, Vec<Measure>);

/// One version of a rule's arithmetic.
pub struct Method {
    pub rule: Rule,
    /// Recorded with each check, such as `coverage/1`.
    pub name: &'static str,
    pub applies: fn(&State, &Policy) -> bool,
    pub check: fn(&State, &Policy) -> Finding,
    /// The estimate of what is unseen, if this method makes one.
    pub recall: fn(&State, &Policy) -> Option<Recall>,
    /// Completes "The search stopped because …".
    pub because: fn(&State, &Check) -> String,
    /// Each measure's name, and what a reader is shown for it.
    pub labels: &'static [(&'static str, &'static str)],
}

pub fn always(_: &State, _: &Policy) -> bool {
    true
}

pub fn no_estimate(_: &State, _: &Policy) -> Option<Recall> {
    None
}

pub fn at_least(name: &str, value: f64, threshold: f64) -> Measure {
    Measure { name: name.into(), value: Some(value), threshold, met: value >= threshold }
}

pub fn count(name: &str, value: usize, threshold: usize) -> Measure {
    at_least(name, value as f64, threshold as f64)
}

pub fn none_left(name: &str, value: usize) -> Measure {
    Measure { name: name.into(), value: Some(value as f64), threshold: 0.0, met: value == 0 }
}

pub fn all(measures: Vec<Measure>) -> Finding {
    (measures.iter().all(|measure| measure.met), measures)
}
