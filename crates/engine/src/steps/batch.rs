//! Turns an assignment into the passages that a judge is shown.

use crate::context::Context;
use inquest_analysis::{Batch, Passage};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_search::{corpus, services};

/// A judge compares new passages with this many of the best so far.
const EARLIER: usize = 2;

pub fn batch(cx: &mut Context, assignment: &Assignment) -> Result<Option<Batch>> {
    let state = cx.state();
    let id = assignment.subquestion;
    let Some((sub, branch)) = state.graph.get(id).zip(state.branches.get(&id)) else {
        return Ok(None);
    };
    let (topic, policy) = (sub.topic.clone(), state.policy.clone());
    let direct =
        state.accepted(branch).into_iter().filter(|it| state.lead(it.reading.query).is_none());
    let earlier: Vec<_> = direct.take(EARLIER).map(|judgment| judgment.reading.clone()).collect();
    let mut passages = |readings: &[Reading]| {
        readings.iter().map(|reading| passage(cx, &topic, reading)).collect::<Result<Vec<_>>>()
    };
    Ok(Some(Batch {
        passages: passages(&assignment.readings)?,
        earlier: passages(&earlier)?,
        topic,
        policy,
    }))
}

pub fn passage(cx: &mut Context, topic: &Topic, reading: &Reading) -> Result<Passage> {
    let state = cx.state();
    let purpose =
        state.query(reading.query).map_or(Purpose::Opening, |query| query.proposal.purpose);
    let lead = state.lead(reading.query).or(topic.raised_by.as_ref()).cloned();
    let provider = state.sources.get(&reading.source).map(|it| it.provider.clone());
    let (mut reading, document) = (reading.clone(), cx.journal.document(&reading.source)?);
    // An index picks passages itself; any other provider returns documents whole.
    let is_picked = match provider.as_deref() {
        Some(corpus::NAME | services::REPORTS) => true,
        Some(services::OPENSEARCH) => reading.passage.len() < document.text.len(),
        _ => false,
    };
    if !is_picked {
        let question = lead.as_ref().map_or(&topic.ask, |lead| &lead.ask);
        reading.passage = inquest_analysis::best_passage(&document, question, topic.form);
    }
    Ok(Passage { reading, document, purpose, lead })
}
