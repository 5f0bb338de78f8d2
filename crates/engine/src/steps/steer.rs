//! Applies what people have asked of a run.

use super::{overrule, routing};
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;

pub fn apply_requests(
    cx: &mut Context,
    add_question: impl Fn(&mut Context, &str) -> Result<()>,
) -> Result<()> {
    while !cx.state().requests.is_empty() {
        apply_next(cx, &add_question)?;
    }
    Ok(())
}

pub fn apply_next(
    cx: &mut Context,
    add_question: impl Fn(&mut Context, &str) -> Result<()>,
) -> Result<()> {
    if let Some(RequestEvent { request, by }) = cx.state().requests.front().cloned() {
        cx.journal.record(Event::Applied(Applied { request: request.clone(), by }))?;
        match request {
            Request::Add { text } => add_question(cx, &text)?,
            Request::Query { text, subquestion } => {
                let limit = cx.state().policy.search.results;
                let why = format!("{} asked for it", by.label());
                routing::propose(
                    cx,
                    subquestion,
                    &Proposal::new(Purpose::Person, text, why, limit),
                )?;
            }
            Request::Page { url, subquestion } => routing::propose_page(cx, subquestion, &url)?,
            Request::Overrule(it) if cx.state().is_outvoted(&it.source) => {}
            Request::Overrule(overruling) => {
                cx.journal.record(Event::Overruling(overruling.clone()))?;
                overrule::quote_source(cx, overruling.subquestion, &overruling.source)?
            }
            // The workflow plans these, after the last request.
            Request::Row { .. } | Request::Column { .. } => {}
            Request::Stop { .. } | Request::Drop { .. } | Request::Exclude { .. } => {}
        }
    }
    Ok(())
}
