//! Arithmetic over looked-up figures: a measure's formula, or one that a question spells out.

mod computed;
mod evaluator;
mod expression;

pub use computed::{Computed, Input, Missing, describe, period_name, written};
pub use evaluator::Evaluator;
pub use expression::{Expression, Operator, Symbol, Term};

use super::lookup::Wanted;
use super::measures::Measures;
use inquest_core::record::{Document, Failure};
use inquest_inference::Models;
use std::sync::Arc;

/// What is wanted, as a source states it, or else by its measure's formula. A quarter that no
/// source states is one year to date less another. The inner error names what is missing.
pub fn evaluate(
    models: Option<&Models>,
    measures: &Measures,
    documents: &[Arc<Document>],
    wanted: &Wanted,
) -> Result<Result<Computed, Missing>, Failure> {
    let Wanted { company, item, scope, when, basis } = wanted.clone();
    let term = Expression::Term(Term { scope, basis, ..Term::new(item) });
    let evaluator = Evaluator { models, measures, documents, definitions: &[] };
    match evaluator.evaluate(&term, company.as_deref(), when) {
        Err(Missing::Failed(failure)) => Err(failure),
        result => Ok(result),
    }
}
