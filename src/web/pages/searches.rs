//! The search log: what was asked, and all that came of it or did not.

use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::Search;
use inquest_report::html::{badge, table};
use maud::{Markup, html};

const OUTCOMES: [&str; 6] = ["found", "empty", "failed", "skipped", "held", "waiting"];
const RESULTS_SHOWN: usize = 50;

fn outcome(search: &Search) -> &'static str {
    match &search.outcome {
        _ if search.query.repeats.is_some() => "skipped",
        None if search.query.held => "held",
        None => "waiting",
        Some(outcome) if outcome.failure.is_some() => "failed",
        Some(outcome) if outcome.hits.is_empty() => "empty",
        Some(_) => "found",
    }
}

pub fn page(view: &View) -> Markup {
    let (state, shown) = (view.state, view.request.get("show").unwrap_or("all"));
    let with = |name: &str| {
        Vec::from_iter(state.searches.values().filter(|it| name == "all" || outcome(it) == name))
    };
    let mut choices =
        Vec::from_iter(["all"].into_iter().chain(OUTCOMES).map(|name| (name, with(name).len())));
    let rejected = rejected(view);
    choices.push(("rejected", rejected.len()));
    html! {
        h1 { "The search log" }
        (filters(view.request, &choices))
        @if shown == "rejected" {
            @let (rejected, pager) = paged(view.request, rejected);
            (table(["What", "Text", "Why"], html! {
                @for (what, text, why) in rejected {
                    tr { td { (badge(what)) } td { (text) } td { (why) } }
                }
            }))
            (pager)
        } @else {
            @let (searches, pager) = paged(view.request, with(shown));
            (table(["Round", "For", "Search", "Outcome"], html! {
                @for search in searches { (search_row(view, search)) }
            }))
            (pager)
        }
    }
}

/// Pages that gave no text, quotes that became no claim, and sentences that were rejected.
fn rejected<'a>(view: &View<'a>) -> Vec<(&'static str, &'a str, &'a str)> {
    let pages = view
        .state
        .fetches
        .values()
        .filter_map(|it| Some(("page", &*it.url, &*it.miss.as_ref()?.reason)));
    let quotes = view.state.rejections.iter().map(|it| ("quote", &*it.quote, &*it.reason));
    let sentences = view.history.rejected.iter().map(|it| ("sentence", &*it.text, &*it.reason));
    pages.chain(quotes).chain(sentences).collect()
}

fn search_row(view: &View, search: &Search) -> Markup {
    let (state, query) = (view.state, &search.query);
    let why = format!(
        "{} on {} · {}: {}",
        query.id,
        query.provider,
        name_of(query.proposal.purpose).replace('_', "-"),
        query.proposal.why
    );
    let result = |hit: &Hit| {
        let source = state.canonical(&hit.source);
        let branch =
            state.branches.get(&query.subquestion).filter(|it| it.best.contains_key(source));
        let word = branch.map_or("not read", |it| view.relevance(state.accepts(it, source)));
        html! {
            li { a.peek href=(view.source_url(source)) { (view.source_title(source)) } " " (badge(word)) }
        }
    };
    let problem = search
        .failure()
        .map(|it| it.message.clone())
        .or(query.repeats.map(|it| format!("Too close to {it}.")))
        .or(query.held.then(|| "Not sent: private text helped to word it.".into()))
        .or(state
            .deferral(&query.provider)
            .filter(|_| search.outcome.is_none())
            .map(|it| format!("The service {it}.{}", it.advice())));
    let asked = state.graph.get(query.subquestion).map_or("", |sub| &sub.topic.text);
    html! {
        tr {
            td { @if let Some(it) = &search.outcome { (it.round) } }
            td { abbr title=(asked) { (query.subquestion) } }
            td {
                code { (query.proposal.label()) }
                p.muted { (why) }
                @if let Some(problem) = problem { p.muted { (problem) } }
                @if let Some(it) = search.outcome.as_ref().filter(|it| !it.hits.is_empty()) {
                    details {
                        summary { (count(it.hits.len(), "result")) }
                        p.muted { "Sent: " code { (it.sent) } }
                        ol { @for hit in it.hits.iter().take(RESULTS_SHOWN) { (result(hit)) } }
                    }
                }
            }
            td { (badge(outcome(search))) }
        }
    }
}
