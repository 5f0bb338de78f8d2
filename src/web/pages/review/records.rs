//! A review's screened records, the latest answer first.

use super::standing::{has_reached, summary, word};
use super::vote::{STAGES, stage_title};
use crate::web::layout::{filters, paged};
use crate::web::pages::sources::{finder, is_found};
use crate::web::view::View;
use inquest_core::record::{SourceId, Stage};
use inquest_report::html::table;
use maud::{Markup, html};
use std::cmp::Reverse;

const SHOWN: [&str; 6] = ["all", "include", "maybe", "exclude", "conflict", "awaiting"];

pub fn page(view: &View) -> Markup {
    let (state, request) = (view.state, view.request);
    let works = state.read.iter().rev().filter(|it| state.canonical(it) == *it);
    let mut records = Vec::from_iter(works.map(|it| (it, latest_standing(view, it))));
    let is_in = |standing: &str, name: &str| name == "all" || name == standing;
    let choices = SHOWN.map(|name| (name, records.iter().filter(|it| is_in(&it.1, name)).count()));
    let (shown, is_found) = (request.get("show").unwrap_or("all"), is_found(view));
    records.retain(|it| is_in(&it.1, shown) && is_found(it.0));
    if !state.votes.is_empty() {
        records.sort_by_cached_key(|it| {
            let times = STAGES.map(|stage| state.cast(stage, it.0).last().map(|it| &it.at));
            Reverse(times.into_iter().max())
        });
    }
    let (records, pager) = paged(request, records);
    html! {
        h1 { "The screened records" }
        (filters(request, &choices))
        (finder(view))
        (table(["Record", stage_title(Stage::Abstract), stage_title(Stage::FullText)], html! {
            @for (id, _) in records { (row(view, id)) }
        }))
        (pager)
    }
}

/// At the last stage that has come to anything.
fn latest_standing(view: &View, record: &SourceId) -> String {
    let state = view.state;
    let is_begun = !state.cast(Stage::FullText, record).is_empty()
        && has_reached(state, Stage::FullText, record);
    word(&state.resolution(if is_begun { Stage::FullText } else { Stage::Abstract }, record))
}

fn row(view: &View, id: &SourceId) -> Markup {
    html! {
        tr {
            td.wraps {
                a.peek href=(view.source_url(id)) data-row { (view.source_title(id)) }
                @if let Some(meta) = view.state.sources.get(id).map(|it| &it.meta) {
                    p.muted { (meta.key) @if let Some(date) = &meta.published { " · " (date) } }
                }
            }
            @for stage in STAGES {
                td { @if has_reached(view.state, stage, id) { (summary(view, stage, id)) } }
            }
        }
    }
}
