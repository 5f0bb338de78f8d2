//! What code has worked out from claims, and a sentence may therefore repeat.

use super::State;
use crate::record::{Computation, CitedQuote, ClaimId};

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
        for calculation in self.calculations() {
            let text = calculation.statement();
            let claims = Option::from_iter(calculation.cites().map(|it| self.claim_for(it)));
            let is_new = derived.iter().all(|it| !it.text.contains(&text));
            derived.extend(claims.filter(|_| is_new).map(|mut claims: Vec<_>| {
                claims.sort();
                claims.dedup();
                Derived { text, claims }
            }));
        }
        derived
    }

    /// What a model has had code calculate, oldest first.
    pub fn calculations(&self) -> impl Iterator<Item = &Computation> {
        self.actions.iter().filter_map(|action| action.calculation.as_deref())
    }

    /// The standing claim that has just this quote.
    pub fn claim_for(&self, cited: &CitedQuote) -> Option<ClaimId> {
        let mut claims = self.subquestions().flat_map(|(_, branch)| self.claims_of(branch));
        let found = claims.find(|it| it.span == cited.quote.span && it.source == cited.reading.source);
        found.map(|claim| claim.id)
    }
}
