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
    choices.retain(|it| it.1 > 0 || ["all", shown].contains(&it.0));
    html! {
        h1 { "What was searched for" }
        (filters(view.request, &choices))
        @if shown == "rejected" {
            @let (rejected, pager) = paged(view.request, rejected);
            p.muted { "Pages that gave no text, and quotes and sentences that did not pass the checks." }
            (table(["What", "Text and reason"], html! {
                @for (what, text, why) in rejected {
                    tr { td { (badge(what)) } td.wraps { (text) p.muted { (why) } } }
                }
            }))
            (pager)
        } @else {
            @let (searches, pager) = paged(view.request, with(shown));
            (table(["Search", "Outcome"], html! {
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

fn purpose(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Opening => "a first search",
        Purpose::Opposing => "looking for evidence against",
        Purpose::Lead => "following a name in a source",
        Purpose::Deeper => "more results of an earlier search",
        Purpose::Expansion => "with words from relevant sources",
        Purpose::Rephrase => "in other words",
        Purpose::Citations => "following citations",
        Purpose::FollowUp => "for what was still missing",
        Purpose::Verify => "checking a figure",
        Purpose::Person => "added by a person",
        Purpose::Screening => "the next records to screen",
        Purpose::Known => "the papers known beforehand",
    }
}

fn search_row(view: &View, search: &Search) -> Markup {
    let (state, query) = (view.state, &search.query);
    let provider = state.setup.providers.iter().find(|it| it.name == query.provider);
    let place = provider.map_or(&query.provider, |it| &it.label);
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
        .or(query.repeats.map(|_| "Skipped, as it is nearly the same as an earlier search.".into()))
        .or(query.held.then(|| "Not sent: private text helped to word it.".into()))
        .or(state
            .deferral(&query.provider)
            .filter(|_| search.outcome.is_none())
            .map(|it| format!("The service {it}.")));
    let asked = state.graph.get(query.subquestion).map_or("", |sub| &sub.topic.text);
    html! {
        tr {
            td.wraps {
                strong.words { (query.proposal.label()) }
                p.muted {
                    @if let Some(it) = &search.outcome { "Round " (it.round) " · " }
                    (place) " · " (purpose(query.proposal.purpose))
                }
                @if query.subquestion != SubId::ROOT { p.muted { "For “" (asked) "”" } }
                @if let Some(problem) = problem { p.muted { (problem) } }
                @if let Some(it) = search.outcome.as_ref().filter(|it| !it.hits.is_empty()) {
                    details {
                        summary { (count(it.hits.len(), "result")) }
                        p.muted { "Why: " (query.proposal.why) }
                        p.muted { "Sent as " code { (it.sent) } }
                        ol { @for hit in it.hits.iter().take(RESULTS_SHOWN) { (result(hit)) } }
                    }
                }
            }
            td { (badge(outcome(search))) }
        }
    }
}
