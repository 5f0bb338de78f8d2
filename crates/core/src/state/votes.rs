//! What the screeners' votes come to.

use super::State;
use crate::record::*;

#[derive(Debug, Clone, PartialEq)]
pub enum Resolution {
    /// Someone has still to answer.
    Awaiting,
    Conflict,
    Settled {
        verdict: Eligibility,
        reason: String,
    },
}

impl State {
    /// Where a record stands at a stage, whoever judged it: people, labels or a program.
    pub fn resolution(&self, stage: Stage, source: &SourceId) -> Resolution {
        let last = self.votes.get(&(stage, source.clone())).and_then(|votes| votes.last());
        match last.and_then(|it| Some((it.verdict?, it.reason.clone()))) {
            Some((verdict, reason)) => Resolution::Settled { verdict, reason },
            None => Resolution::Awaiting,
        }
    }

    /// The records that passed the first stage, in the order in which they were read.
    pub fn sought(&self) -> Vec<&SourceId> {
        let has_passed = |source: &&SourceId| match self.resolution(Stage::Abstract, source) {
            Resolution::Settled { verdict, .. } => verdict != Eligibility::Exclude,
            _ => false,
        };
        self.read.iter().filter(has_passed).collect()
    }
}
