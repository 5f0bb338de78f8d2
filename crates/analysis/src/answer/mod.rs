//! Turns a subquestion's evidence into an answer. Models read; code chooses, compares and weighs.

mod amount;
mod appraisal;
pub mod brief;
mod candidate;
mod confidence;
mod effect;
mod evidence;
mod excerpt;
mod fact;
mod figure;
mod in_document;
mod open;
mod parts;
mod reader;
mod survey;
mod verdict;

pub use appraisal::papers_to_appraise;
pub use candidate::{Candidate, CandidateItem, Cite, Finding, Outcome};
pub use evidence::{Evidence, Judged, Part};

use inquest_core::record::{Failure, Operation, Role};
use inquest_inference::Models;

/// Blocks while models download and read. Without models, it answers from the judge's claims.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    if !survey::is_due(evidence) {
        return by_operation(models, evidence);
    }
    match survey::answer(models, evidence)? {
        Some(outcome) => Ok(outcome),
        None => Ok(survey::extend(evidence, by_operation(models, evidence)?)),
    }
}

/// The answer of code alone, if the question is about companies' figures.
pub fn computed(evidence: &Evidence) -> Option<Candidate> {
    figure::answer(None, evidence).ok()??.best
}

fn by_operation(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    if evidence.topic.role == Role::Heading {
        return Ok(parts::answer(evidence));
    }
    if let Some(outcome) = figure::answer(models, evidence)? {
        return Ok(outcome);
    }
    match evidence.question.operation {
        // No reader may guess at a figure that code could not find.
        Operation::Calculate => Ok(Outcome::default()),
        Operation::Test => {
            effect::claim::answer(evidence)?.map_or_else(|| verdict::answer(models, evidence), Ok)
        }
        Operation::Weigh => effect::answer(models, evidence),
        Operation::List | Operation::Explain | Operation::Summarise => {
            open::answer(models, evidence)?.map_or_else(|| fact::answer(models, evidence), Ok)
        }
        _ => fact::answer(models, evidence),
    }
}
