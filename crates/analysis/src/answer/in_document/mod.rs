//! Answers a look-up inside one long document: a paper, a filing, a manual or a spreadsheet. The
//! search says which document. Its tables and sections say where in it.

mod cell_value;
mod cells;
mod found;
mod header;
mod proposal;
mod prose;
mod scope;
mod sentences;
mod series;

use super::{Evidence, Outcome};
use crate::Passage;
use crate::question::ParsedQuestion;
use crate::question::look_up::{Ask, terms};
use found::Found;
use inquest_core::record::{Answer, Failure, Form, Quote, Span, Stance};
use inquest_document::abbreviations;
use inquest_inference::Models;
use scope::Scope;

/// How many sentences are shown in place of an answer.
const CLOSEST: usize = 2;

/// `None` leaves the question to the reader of short records.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    let parsed = ParsedQuestion::with_form(&evidence.topic.ask, Form::Fact);
    if parsed.foreign.is_some() {
        return Ok(None);
    }
    let mut ask = Ask::new(&evidence.topic.ask);
    let (passage, is_final) = match scope::find(evidence, &mut ask) {
        Scope::Only(passage) => (passage, models.is_some()),
        // The answer to "Where was the author of X born?" is in a second document.
        Scope::Likely(_) if parsed.description.is_some() => return Ok(None),
        Scope::Likely(passage) => (passage, false),
        Scope::Unnamed(missing) => {
            return Ok(Some(Outcome { missing: Some(missing), ..Outcome::default() }));
        }
        Scope::Elsewhere => return Ok(None),
    };
    let text = &passage.document.text;
    for it in abbreviations::defined(text).chain(abbreviations::glossed(text)) {
        ask.define(it.short.of(text), it.long.of(text));
    }
    let outcome = read(models, passage, &ask, &evidence.topic.ask)?;
    let least = evidence.policy.answer.confidence;
    let is_answered = outcome.best.as_ref().is_some_and(|it| it.answer.confidence >= least);
    Ok(match is_answered {
        true => Some(outcome.best.into()),
        false => is_final.then_some(outcome),
    })
}

/// `typed` is the wording that the spans of the question's words refer to.
fn read(
    models: Option<&Models>,
    passage: &Passage,
    ask: &Ask,
    typed: &str,
) -> Result<Outcome, Failure> {
    let document = &*passage.document;
    let cell = cells::best(document, ask);
    let is_settled = cell.as_ref().is_some_and(|it| it.confidence() >= Answer::SURE);
    let (mut said, mut absent, mut closest) = (None, Vec::new(), Vec::new());
    if let Some(models) = models.filter(|_| !is_settled) {
        let list = sentences::shortlist(models, document, ask)?;
        // A question about a table is not answered from the prose.
        if ask.table.is_none() {
            said = prose::read(models, document, ask, &list)?;
        }
        closest.extend(list.sentences.iter().map(|it| it.span));
        absent.extend(list.absent.iter().map(|it| it.of(typed)));
    }
    let best =
        said.into_iter().chain(cell).max_by(|a, b| a.confidence().total_cmp(&b.confidence()));
    if let Some(Found { sentence, .. }) = &best {
        closest.retain(|it| it != sentence);
        closest.insert(0, *sentence);
    }
    if closest.is_empty() {
        closest.extend(document.sentences(passage.reading.passage).into_iter().max_by_key(|it| {
            let own = terms::of(it.of(&document.text));
            ask.needs.iter().filter(|need| need.is_met(&own)).count()
        }));
    }
    let near = |span: &Span| found::cite(passage, Quote::new(*span, Stance::Nearby, 0.5));
    Ok(Outcome {
        best: best.map(|it| it.candidate(passage)),
        missing: Some(missing(passage, &absent)),
        closest: closest.iter().take(CLOSEST).map(near).collect(),
        ..Outcome::default()
    })
}

fn missing(passage: &Passage, absent: &[&str]) -> String {
    let name = match &passage.document.meta.filing {
        Some(filing) => format!("the filing ({})", filing.title()),
        None if scope::is_paper(&passage.document) => "the paper".into(),
        None => "the document".into(),
    };
    match absent {
        [] => format!("No sentence or table cell of {name} clearly says."),
        _ => format!("Nothing in {name} mentions “{}”.", absent.join("” or “")),
    }
}
