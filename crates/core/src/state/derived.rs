//! What code has worked out from claims, and a sentence may therefore repeat.

use super::State;
use crate::record::ClaimId;

/// A statement by code, such as a margin with its arithmetic.
#[derive(Debug, Clone, PartialEq)]
pub struct Derived {
    pub text: String,
    /// A sentence that repeats it must cite these.
    pub claims: Vec<ClaimId>,
}

impl State {
    pub fn derived(&self) -> Vec<Derived> {
        let answers = self.subquestions().filter_map(|(sub, _)| self.answer(sub.id));
        let mut derived = Vec::new();
        for answer in answers {
            let said = answer.statement.iter().chain(&answer.working);
            derived
                .extend(said.map(|it| Derived { text: it.clone(), claims: answer.claims.clone() }));
        }
        derived
    }
}
