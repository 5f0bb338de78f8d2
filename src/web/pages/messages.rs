//! The message board.

use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_report::html::{badge, table};
use maud::{Markup, html};

const CLAIMS_SHOWN: usize = 12;

fn kind(message: &Message) -> &'static str {
    match message.body {
        Body::Command(_) => "COMMAND",
        Body::Status(_) => "STATUS",
        Body::Question(_) => "QUESTION",
        Body::Report(_) => "REPORT",
    }
}

pub fn page(view: &View) -> Markup {
    let with = |name: &str| {
        Vec::from_iter(view.history.messages.iter().filter(|it| name == "all" || kind(it) == name))
    };
    let choices =
        ["all", "COMMAND", "STATUS", "QUESTION", "REPORT"].map(|name| (name, with(name).len()));
    let (messages, pager) = paged(view.request, with(view.request.get("show").unwrap_or("all")));
    let party = |party: Party| {
        let member = match party {
            Party::Delegate(id) => {
                view.state.graph.get(id).and_then(|sub| sub.topic.member.as_ref())
            }
            _ => None,
        };
        name_of(party) + &String::from_iter(member.map(|it| format!(" ({})", it.name)))
    };
    html! {
        h1 { "The message board" }
        (filters(view.request, &choices))
        (table(["Round", "Kind", "Message"], html! {
            @for it in messages {
                tr {
                    td { (it.round) }
                    td { (badge(kind(it))) }
                    td {
                        strong { (party(it.from)) " → " (party(it.to)) }
                        div { (body(view, &it.body)) }
                    }
                }
            }
        }))
        (pager)
    }
}

fn body(view: &View, body: &Body) -> Markup {
    match body {
        Body::Command(it) => html! {
            (it.instructions)
            p.muted {
                @if !it.queries.is_empty() { (count(it.queries.len(), "search")) " reserved. " }
                "Deliverable: " (it.deliverable) "."
            }
        },
        Body::Status(it) => html! {
            (it.progress)
            @if let Some(blocker) = &it.blocker { p.muted { (badge("blocked")) " " (blocker.cause) } }
            @for asks in it.turn.iter().flat_map(|turn| &turn.asks) {
                p.muted { "Asks next: " (asks) }
            }
            @if !it.next.is_empty() {
                p.muted { "Next: " @for next in &it.next { code { (next.label()) } " " } }
            }
        },
        Body::Question(it) => html! { (it.text) },
        Body::Report(it) => html! {
            (it.findings)
            p.muted {
                @for &id in it.claims.iter().take(CLAIMS_SHOWN) {
                    a.cite href=(view.quote_url(id)) { (id) " " }
                }
            }
            @for open in &it.unresolved { p.muted { "Unresolved: " (open) } }
        },
    }
}
