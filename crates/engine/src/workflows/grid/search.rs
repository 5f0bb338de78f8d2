//! The searches of a grid that need no provider: the list of a review's papers, and a cell's
//! search of its row's one source, which the ledger has already.

use crate::context::Context;
use crate::steps;
use crate::steps::command::reserved_searches;
use inquest_analysis::grid::StudyColumn;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_document::passages;
use inquest_search::corpus;

pub async fn search(cx: &mut Context) -> Result<()> {
    let pending = reserved_searches(cx.state()).filter(|it| it.outcome.is_none());
    // A review's table has nothing but its stored papers, whoever asks for a search.
    let is_stored = cx.state().start.inputs.review().is_some();
    let opening = pending.filter(|it| {
        it.query.proposal.purpose == Purpose::Opening
            || is_stored && it.query.provider == corpus::NAME
    });
    for query in Vec::from_iter(opening.map(|it| it.query.clone())) {
        let Some(sub) = cx.state().graph.get(query.subquestion) else { continue };
        let (cell, form) = (sub.topic.cell.clone(), sub.topic.form);
        let source = cell.as_ref().and_then(|it| it.source.clone());
        let (sent, hits) = match source {
            Some(source) => {
                let (document, text) = (cx.journal.document(&source)?, &query.proposal.text);
                let column = cx
                    .state()
                    .grid()
                    .zip(cell.as_ref())
                    .and_then(|(grid, cell)| StudyColumn::of(grid, cell, &document.meta));
                // A record is read from the whole text, so any passage can stand for it.
                let passage = match column {
                    Some(_) => passages::split(&document).first().copied().unwrap_or_default(),
                    None => inquest_analysis::best_passage(&document, text, form),
                };
                let sent = format!("the stored text of {source}, for: {text}");
                (sent, vec![Hit { source, passage, score: 1.0 }])
            }
            None if is_stored => (query.proposal.text.clone(), stored_papers(cx)?),
            None => continue,
        };
        let round = cx.state().round;
        let outcome = Outcome { query: query.id, round, sent, hits, failure: None };
        cx.journal.record(Event::Outcome(outcome))?;
    }
    cx.journal.commit()?;
    steps::search::search(cx).await
}

/// The papers that a review's table began with, by title.
fn stored_papers(cx: &mut Context) -> Result<Vec<Hit>> {
    let papers = cx.state().sources.values().filter(|it| it.provider == corpus::NAME);
    let mut papers = Vec::from_iter(papers.map(|it| (it.label().to_lowercase(), it.id.clone())));
    papers.sort();
    let hit = |(_, source): (String, SourceId)| {
        let document = cx.journal.document(&source)?;
        let passage = passages::split(&document).first().copied().unwrap_or_default();
        Ok(Hit { source, passage, score: 1.0 })
    };
    papers.into_iter().map(hit).collect()
}
