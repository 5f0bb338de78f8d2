//! What the parts of a run told each other.

use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_report::html::badge;
use maud::{Markup, html};

const CLAIMS_SHOWN: usize = 12;

fn kind(message: &Message) -> &'static str {
    match message.body {
        Body::Command(_) => "tasks",
        Body::Status(_) => "updates",
        Body::Question(_) => "questions",
        Body::Report(_) => "findings",
    }
}

pub fn page(view: &View) -> Markup {
    let with = |name: &str| {
        Vec::from_iter(view.history.messages.iter().filter(|it| name == "all" || kind(it) == name))
    };
    let choices =
        ["all", "findings", "questions", "updates", "tasks"].map(|name| (name, with(name).len()));
    let (messages, pager) = paged(view.request, with(view.request.get("show").unwrap_or("all")));
    html! {
        h1 { "What happened, step by step" }
        p.muted { "The lead gives each subquestion to a researcher, who searches and reports back." }
        (filters(view.request, &choices))
        ul.plain.activity {
            @for it in messages {
                li {
                    p.muted { "Round " (it.round) " · " (party(view, it.from)) " to " (party(view, it.to)) }
                    (body(view, &it.body))
                }
            }
        }
        (pager)
    }
}

fn party(view: &View, party: Party) -> String {
    match party {
        Party::Coordinator => "the lead".into(),
        Party::Synthesizer => "the writer".into(),
        Party::Checker => "the fact checker".into(),
        Party::Person => "you".into(),
        Party::Delegate(id) => view.state.graph.get(id).map_or("a researcher".into(), |sub| {
            let name = sub.topic.member.as_ref().map_or("the researcher", |it| &it.name);
            format!("{name} on “{}”", sub.topic.text)
        }),
    }
}

fn body(view: &View, body: &Body) -> Markup {
    match body {
        Body::Command(it) => html! {
            (it.instructions)
            p.muted {
                @if !it.queries.is_empty() { (count(it.queries.len(), "search")) " planned. " }
                "Wanted: " (it.deliverable) "."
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
                @for (at, &id) in it.claims.iter().take(CLAIMS_SHOWN).enumerate() {
                    a.cite href=(view.quote_url(id)) { "quote " (at + 1) } " "
                }
            }
            @for open in &it.unresolved { p.muted { "Still open: " (open) } }
        },
    }
}
