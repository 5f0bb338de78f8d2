//! What every page has, and the controls that several share.

use super::request::Request;
use inquest_common::error::Error;
use inquest_common::text::grouped;
use inquest_report::html::document;
use maud::{Markup, html};

const PAGE: usize = 50;

/// `bar` goes beside the name. The script fills the panel with a quote in its source.
pub fn frame(title: &str, bar: Markup, main: Markup) -> String {
    let head = html! {
        link rel="stylesheet" href="/app.css";
        link rel="icon" href="/icon.svg";
        script type="module" src="/app.js" {}
    };
    let body = html! {
        a.skip href="#main" { "Skip to the content" }
        div id="lost" aria-live="assertive" {}
        header id="bar" { a.brand href="/" { "Inquest" } (bar) }
        div.columns {
            (main)
            aside id="panel" hidden tabindex="-1" aria-label="The source" {}
        }
    };
    document(&format!("{title} · Inquest"), head, body)
}

pub fn alert(error: &Error) -> Markup {
    alert_with(error, html! {})
}

/// A next step that takes a command is folded away, for whoever can give one.
fn alert_with(Error { cause, next }: &Error, ways_on: Markup) -> Markup {
    let cause = html! { strong { "Not done: " (cause.trim_end_matches('.')) "." } " " };
    let is_command = ["`inquest ", " --", "`sqlite3 "].iter().any(|it| next.contains(it));
    html! {
        @if is_command {
            div.note.bad role="alert" {
                (cause) (ways_on)
                details { summary { "How to put it right from a terminal" } (next) }
            }
        } @else {
            p.note.bad role="alert" { (cause) (next) (ways_on) }
        }
    }
}

pub fn gone() -> String {
    let next = "It may have been deleted, or the address may be wrong.";
    error_page(&Error::new("this run is not here", next))
}

pub fn error_page(error: &Error) -> String {
    refusal_page(error, html! {})
}

/// The script moves its message beside the form that was refused.
pub fn refusal_page(error: &Error, ways_on: Markup) -> String {
    let main = html! {
        main id="main" data-refusal {
            h1 { "That did not work" }
            (alert_with(error, ways_on))
            p { a href="/" { "Back to your runs" } }
        }
    };
    frame("Not done", html! {}, main)
}

/// A query with the pairs that have a value, and its question mark if there are any.
pub fn query(pairs: &[(&str, &str)]) -> String {
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    match query.extend_pairs(pairs.iter().filter(|it| !it.1.is_empty())).finish() {
        query if query.is_empty() => query,
        query => format!("?{query}"),
    }
}

/// The page of a list that the request asks for, and the links to its neighbours.
pub fn paged<T>(request: &Request, mut items: Vec<T>) -> (Vec<T>, Markup) {
    let (all, last) = (items.len(), items.len().div_ceil(PAGE).max(1));
    let page = request.get("page").and_then(|it| it.parse().ok()).unwrap_or(1_usize).clamp(1, last);
    let shown = Vec::from_iter(items.drain((page - 1) * PAGE..).take(PAGE));
    let url = |page: usize| {
        let kept = ["show", "find", "as"].map(|name| (name, request.get(name).unwrap_or_default()));
        query(&[&kept[..], &[("page", page.to_string().as_str())]].concat())
    };
    let pager = html! {
        nav.pager aria-label="Pages" {
            @if page > 1 { a href=(url(page - 1)) rel="prev" { "← Previous" } }
            span.muted {
                @if all == 0 {
                    "Nothing here."
                } @else {
                    (grouped((page - 1) * PAGE + 1)) " to " (grouped((page * PAGE).min(all)))
                    " of " (grouped(all))
                }
            }
            @if page < last { a href=(url(page + 1)) rel="next" { "Next →" } }
        }
    };
    (shown, pager)
}

/// Links that set `show`, each with how many it would show. The first is the default.
pub fn filters(request: &Request, choices: &[(&str, usize)]) -> Markup {
    let shown = request.get("show").or(choices.first().map(|it| it.0));
    html! {
        nav.filters aria-label="Filter" {
            @for &(name, number) in choices {
                a href=(query(&[("show", name), ("as", request.get("as").unwrap_or_default())]))
                    aria-current=[(shown == Some(name)).then_some("true")] {
                    (name) " " (grouped(number))
                }
            }
        }
    }
}

pub fn run_url(run: &str, rest: &str) -> String {
    let run = String::from_iter(url::form_urlencoded::byte_serialize(run.as_bytes()));
    format!("/runs/{run}/{rest}")
}
