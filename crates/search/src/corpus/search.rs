//! One search of the index: by words, and where they fall short, by meaning.

use super::meaning::{self, Fault, Meaning};
use super::query::Plan;
use super::works::Works;
use super::{definitions, ranking};
use crate::{Found, Selection};
use inquest_core::record::{Failure, Proposal};
use inquest_document::words;

/// Abbreviations are sought in this much of a query.
const MAX_BYTES: usize = 600;

pub struct Searched {
    pub sent: String,
    pub found: Vec<Found>,
    pub model_failure: Option<Failure>,
}

pub fn run(
    works: &Works,
    meaning: Option<Meaning>,
    query: &Proposal,
    recent: &[u16],
    selection: &Selection,
) -> tantivy::Result<Searched> {
    let mut plan = plan(works, query, recent)?;
    selection.narrow(works, &mut plan);
    let mut passages = ranking::by_words(works, &plan, plan.skip.saturating_add(plan.take))?;
    let (mut sent, mut model_failure) = (plan.to_string() + &selection.note(), None);
    if let Some((meaning, question)) = meaning.zip(query.question.as_deref())
        && meaning::is_needed(works, question, &passages)?
    {
        match meaning.fuse(question, &plan, &passages) {
            Ok((fused, done)) => {
                (passages, sent) =
                    (fused, format!("{sent}, fused with a search {done} for: {question}"))
            }
            Err(Fault::Index(error)) => return Err(error),
            Err(Fault::Model(failure)) => model_failure = Some(failure),
            Err(Fault::Disk(error)) => model_failure = Some(Failure::passing(error)),
        }
    }
    let mut page = Vec::from_iter(passages.into_iter().skip(plan.skip).take(plan.take));
    selection.complete(works, &mut plan, &mut page)?;
    let found = ranking::results(works, page.into_iter())?;
    Ok(Searched { sent, found, model_failure })
}

/// A text may use either an abbreviation or its long form.
pub fn plan(works: &Works, query: &Proposal, recent: &[u16]) -> tantivy::Result<Plan> {
    let mut plan = Plan::new(query, recent);
    let text = &query.text[..query.text.floor_char_boundary(MAX_BYTES)];
    definitions::short_forms(works, text)?.iter().for_each(|short| plan.add_short_form(short));
    let all = words::spans(text).map(|span| span.of(text));
    for word in all.filter(|word| word.matches(char::is_uppercase).count() > 1) {
        if let Some(found) = definitions::meaning(works, word, text)? {
            plan.add_long_form(&found.long);
        }
    }
    Ok(plan)
}
