//! Answers a question of fact: a look-up, a chain of hops, or a comparison.

mod choice;
mod compare;
mod hop;
mod look_up;
mod passages;
mod quoted;

use super::{Evidence, Outcome};
use inquest_core::record::{Failure, Operation, Role};
use inquest_inference::Models;

pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let is_side = evidence.topic.role == Role::Side;
    match evidence.question.operation {
        Operation::Least | Operation::Most => Ok(compare::order(evidence)),
        Operation::Same => compare::same(models, evidence),
        Operation::All if is_side => choice::is_true(models, evidence),
        Operation::All => Ok(compare::all(evidence)),
        // It is searched for, and read together with the other sides.
        Operation::Choose if is_side => Ok(Outcome::default()),
        Operation::Choose => choice::choose(models, evidence),
        _ => match hop::answer(models, evidence)? {
            Some(outcome) => Ok(outcome),
            None => look_up::answer(models, evidence),
        },
    }
}
