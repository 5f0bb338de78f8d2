//! Tests a statement about an effect by weighing its studies, where there are enough of them.

use super::conclusion::narrowed;
use crate::answer::{Evidence, Outcome};
use crate::question::pico;
use inquest_core::record::Failure;

/// With fewer, the sentence that is closest to the statement says more than a tally does.
const FEWEST: usize = 3;

/// `None` if the statement is better judged by its closest sentences.
pub fn answer(evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    let asked = pico::parse(&evidence.topic.ask).filter(|it| it.hypothesis.is_some());
    // A language model's reading of the sentences is not set aside for the rules'.
    let policy = &evidence.policy;
    if asked.is_none() || !policy.plan.as_statement || !policy.llm.model.is_empty() {
        return Ok(None);
    }
    let all = Vec::from_iter(evidence.passages.iter().map(|it| it.passage.reading.source.clone()));
    let mut weighed = narrowed(evidence, &all);
    weighed.question.pico = asked;
    // The judge's model has read these papers already, so no other is loaded.
    let outcome = super::answer(None, &weighed)?;
    let decides = outcome.best.as_ref().is_some_and(|it| {
        it.answer.confidence >= policy.answer.confidence
            && it.synthesis.as_ref().is_some_and(|it| it.studies.len() >= FEWEST)
    });
    Ok(decides.then_some(outcome))
}
