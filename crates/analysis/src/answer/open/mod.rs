//! Answers open questions with the sources' own words: a list, a reason or a summary.

mod enumeration;
mod explanation;
mod list;
mod listing;
pub(super) mod measures;
pub(super) mod movement;
pub(super) mod outline;
mod reason;
mod subject;
mod summary;
mod wanted;

use super::{Evidence, Outcome, in_document, parts};
use crate::question::asks_for_plural;
use inquest_core::record::{Failure, Form, Operation};
use inquest_document::{periods, words};
use inquest_inference::Models;
pub(super) use subject::{Subjects, cite};
pub(super) use wanted::Wanted;

/// `None` if it was worded as a look-up and no source has the list, so that it is one after all.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    let topic = &evidence.topic;
    // These have checks of their own, and tables that say the rest.
    if topic.market.is_some() || topic.form == Form::Trend || !topic.cues.is_empty() {
        return Ok(Some(summary::of_claims(evidence, None).into()));
    }
    let subjects = Subjects::of(evidence);
    let least = evidence.policy.answer.confidence;
    let is_given = |it: &Outcome| it.best.as_ref().is_some_and(|it| it.answer.confidence >= least);
    let outcome = match evidence.question.operation {
        Operation::Explain => Some(reason::answer(models, evidence, &subjects)?),
        Operation::List => list::answer(models, &subjects)?,
        _ if asks_for_plural(&topic.ask) => list::answer(models, &subjects)?.filter(is_given),
        // The kind of a question in another language is not known.
        _ if subjects.wanted.is_foreign => list::answer(None, &subjects)?.filter(is_given),
        _ => None,
    };
    // In a filing, the section on a plural says more than any one phrase.
    if outcome.is_some() || topic.form == Form::Fact && subjects.named().is_empty() {
        return Ok(outcome);
    }
    // "Norvik backlog 2024" asks for a figure, and sentences on the topic are no answer to it.
    if is_figure_shorthand(evidence) {
        let missing = "No figure of that name was found for that year.".into();
        let unfound = Outcome { missing: Some(missing), ..Outcome::default() };
        return Ok(Some(in_document::answer(models, evidence)?.unwrap_or(unfound)));
    }
    let own = summary::answer(models, evidence, &subjects)?;
    Ok(Some(if is_given(&own) { own } else { parts::of_sides(evidence).unwrap_or(own) }))
}

/// Bare words with a year, asked of filings.
fn is_figure_shorthand(evidence: &Evidence) -> bool {
    let ask = &evidence.topic.ask;
    let is_dated = periods::years(ask).next().is_some() || evidence.question.period.is_some();
    let is_bare = !ask.contains('?') && words::words(ask).iter().all(|word| !word.is_stop);
    let best = evidence.passages.first().and_then(|it| it.passage.document.meta.filing.as_ref());
    is_dated && is_bare && best.is_some_and(|it| it.is_form())
}
