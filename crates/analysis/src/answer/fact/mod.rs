//! Answers a question of fact: a look-up, a chain of hops, or a comparison.

mod choice;
mod compare;
mod hop;
mod look_up;
mod passages;
mod quoted;

use super::{Evidence, Outcome, in_document};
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
        _ => {
            if let Some(outcome) = in_document::answer(models, evidence)? {
                return Ok(outcome);
            }
            hop::answer(models, evidence)?.map_or_else(|| look_up::answer(models, evidence), Ok)
        }
    }
}
