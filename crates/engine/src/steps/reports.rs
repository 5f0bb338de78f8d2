//! Companies' reports from the SEC: what a plan may expect of them, and what a search tells the
//! services that look companies up.

use super::routing::learnt::Learnt;
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::Filing;
use inquest_search::issuers::row_question;
use inquest_search::services::{LOOK_UP_COMPANIES, REPORTS};

/// A stand-in for the reports of each company that a question is about.
pub fn expected(cx: &Context, question: &str) -> Vec<Filing> {
    cx.resources.reports().map(|it| it.expected(question)).unwrap_or_default()
}

/// Whether the reports alone are to answer: the user named no source, and asks for a listed
/// company's figures or for a cell of its row.
pub fn suffice(cx: &Context, subquestion: SubId) -> bool {
    let state = cx.state();
    let Some(topic) = state.graph.get(subquestion).map(|it| &it.topic) else { return false };
    state.start.inputs.sources.is_empty()
        && (topic.is_calculated() || topic.cell.is_some())
        && question(state, topic).is_some_and(|it| !expected(cx, &it).is_empty())
}

/// A search as its provider gets it. One that looks companies up is also told the question,
/// since only that shows the subject.
pub fn with_question(state: &State, query: &Query) -> Proposal {
    let topic = state.graph.get(query.subquestion).map(|it| &it.topic);
    match topic.filter(|_| LOOK_UP_COMPANIES.contains(&query.provider.as_str())) {
        Some(topic) => Proposal { question: question(state, topic), ..query.proposal.clone() },
        None => query.proposal.clone(),
    }
}

/// A request for a company's list tells the SEC whom the question is about, so only the user's
/// own words will do. Any other search has its own text, which `privacy` has passed.
fn question(state: &State, topic: &Topic) -> Option<String> {
    let text = match (&topic.cell, state.grid()) {
        (Some(cell), Some(grid)) if cell.source.is_none() => {
            row_question(&cell.row, grid.columns.get(cell.column)?)
        }
        (Some(_), _) => return None,
        _ if topic.market.is_some() && topic.raised_by.is_none() => state.start.asked().into(),
        _ if topic.raised_by.is_some() || matches!(topic.role, Role::Perspective | Role::Lead) => {
            state.start.asked().into()
        }
        _ => topic.ask.clone(),
    };
    let proposal = Proposal::new(Purpose::Opening, text, "", 1);
    (!Learnt::of(state).is_in(&proposal)).then_some(proposal.text)
}

/// Hands the provider the reports that the ledger has, so that a resumed run fetches none again.
pub async fn recall(cx: &mut Context) -> Result<()> {
    let Some(provider) = cx.resources.provider(REPORTS) else { return Ok(()) };
    let Some(reports) = provider.as_reports() else { return Ok(()) };
    let mut stored = Vec::new();
    for search in cx.state().searches.values().filter(|it| it.query.provider == REPORTS) {
        let hits = search.outcome.iter().flat_map(|it| &it.hits);
        let sources = std::collections::BTreeSet::from_iter(hits.map(|it| it.source.clone()));
        stored.push((with_question(cx.state(), &search.query), sources));
    }
    for (query, sources) in stored {
        for source in sources {
            reports.recall(&query, cx.journal.document(&source)?).await;
        }
    }
    Ok(())
}
