//! The report and its figures.

use super::follow_up;
use crate::web::app::App;
use crate::web::reply::Reply;
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_core::Workflow;
use inquest_core::state::State;
use inquest_engine::present_seal;
use inquest_report::html;
use maud::{Markup, html};

pub fn page(view: &View) -> Result<Markup> {
    match view.state.workflow() {
        Workflow::Review => Ok(view.cached(review)),
        _ => answer(view, None),
    }
}

/// Starts a follow-up, or shows the report again with the reason beside the question.
pub fn ask(app: &App, view: &View) -> Result<Reply> {
    match follow_up::ask(app, view) {
        Err(error) if view.has_report() => {
            let page = view.page(view.report_tab(), answer(view, Some(&error))?);
            Ok(Reply::Page(StatusCode::BAD_REQUEST, page))
        }
        reply => reply,
    }
}

fn with_links<T>(view: &View, render: impl FnOnce(html::Links) -> T) -> T {
    let claim = |claim| view.quote_url(claim);
    let page = |page| match page {
        html::Page::Start => "/".into(),
        html::Page::StartReview => "/review".into(),
        html::Page::Stop => view.link("stop", &[]),
        html::Page::Searches => view.link("searches", &[]),
        html::Page::Sources => view.link("sources", &[]),
        html::Page::Table => view.link("table", &[]),
        html::Page::Appendix => view.link("download", &[("format", "appendix"), ("as", "docx")]),
    };
    render(html::Links { claim: Some(&claim), page: Some(&page) })
}

fn answer(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let state = view.state;
    let html::Report { lead, grounds, rest } = with_links(view, |links| html::report(state, links));
    let seal = present_seal(view.ledger, &state.run)?.unwrap_or_default();
    Ok(html! {
        @if view.history.is_steered {
            form.note method="post" action=(view.url("resume")) {
                "The run has been steered since this report was written. Every page and download "
                "shows it as it now stands. Going on reads for the answer again, and may search. "
                button.primary { "Go on, and write it again" }
            }
        }
        (follow_up::earlier(view))
        article { (lead) (grounds) (follow_up::section(view, refusal)?) (rest) }
        (provenance(state, &seal))
    })
}

/// It shows the answers as they now are.
fn review(view: &View) -> Markup {
    let state = view.state;
    let html::Report { lead, grounds, rest } = with_links(view, |links| html::report(state, links));
    html! {
        article { (lead) (grounds) (rest) }
        (provenance(state, view.history.review_seal()))
    }
}

/// What a downloaded report ends with, so that the two can be matched.
fn provenance(state: &State, seal: &str) -> Markup {
    html! {
        details.provenance.muted {
            summary { "The record behind this report" }
            p { "Run " code { (state.short_id()) } ", with the seal " code { (seal) } "." }
        }
    }
}

pub fn figures(view: &View) -> Markup {
    html! {
        h1 { "The figures" }
        @if let Some(figures) = with_links(view, |links| html::figures(view.state, links)) {
            (figures)
        } @else {
            p.muted {
                "This run has no checked figures. A market brief checks its figures, and a "
                "question about change gets a dated table."
            }
        }
    }
}
