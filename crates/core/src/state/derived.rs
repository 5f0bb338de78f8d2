//! What code has worked out from claims, and a sentence may therefore repeat.

use super::State;
use crate::record::{CitedQuote, ClaimId, Computation};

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
        let mut derived = self.tabled();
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
        let found =
            claims.find(|it| it.span == cited.quote.span && it.source == cited.reading.source);
        found.map(|claim| claim.id)
    }
}

impl State {
    /// A brief's first lines, and the figures in its tables. A model's own cells are not code's.
    fn tabled(&self) -> Vec<Derived> {
        let findings = self.digest.findings.iter().filter(|it| !it.text.contains('“'));
        let findings =
            findings.map(|it| Derived { text: it.text.clone(), claims: it.claims.clone() });
        let mut derived = Vec::from_iter(findings);
        for (table, row) in
            self.tables.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row)))
        {
            for (items, column) in row.cells.iter().zip(table.columns.iter().skip(1)) {
                for same in items.chunk_by(|a, b| a.value == b.value).filter(|it| !it[0].is_written)
                {
                    derived.extend(same[0].value.as_ref().map(|value| Derived {
                        text: format!("{}, {} — {column}: {value}", table.title, row.name),
                        claims: same.iter().map(|it| it.claim).collect(),
                    }));
                }
            }
        }
        derived
    }
}
