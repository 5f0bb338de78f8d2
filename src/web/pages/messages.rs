//! The message board.

use crate::web::layout::{View, filters, link, muted, paged};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_report::html::{Element, Html, badge, el, row, table};

const CLAIMS_SHOWN: usize = 12;

fn kind(message: &Message) -> &'static str {
    match message.body {
        Body::Command(_) => "COMMAND",
        Body::Status(_) => "STATUS",
        Body::Question(_) => "QUESTION",
        Body::Report(_) => "REPORT",
    }
}

pub fn page(view: &View) -> Html {
    let with = |name: &str| {
        Vec::from_iter(view.board.messages.iter().filter(|it| name == "all" || kind(it) == name))
    };
    let choices =
        ["all", "COMMAND", "STATUS", "QUESTION", "REPORT"].map(|name| (name, with(name).len()));
    let (messages, pager) = paged(view.ask, with(view.ask.get("show").unwrap_or("all")));
    let party = |party: Party| {
        let member = match party {
            Party::Delegate(id) => {
                view.state.graph.get(id).and_then(|sub| sub.topic.member.as_ref())
            }
            _ => None,
        };
        name_of(party) + &String::from_iter(member.map(|it| format!(" ({})", it.name)))
    };
    let rows = messages.into_iter().map(|it| {
        let route = format!("{} → {}", party(it.from), party(it.to));
        row([
            it.round.to_string().into(),
            badge(kind(it)).into(),
            el("div").with(el("strong").with(route)).with(body(view, &it.body)).into(),
        ])
    });
    Html::from_iter([
        el("h1").with("The message board"),
        filters(view.ask, &choices),
        table(["Round", "Kind", "Message"], rows),
        pager,
    ])
}

fn body(view: &View, body: &Body) -> Element {
    let text = |text: &str| el("div").with(text);
    match body {
        Body::Command(it) => {
            let searches = (!it.queries.is_empty())
                .then(|| format!("{} reserved. ", count(it.queries.len(), "search")));
            text(&it.instructions).with(
                muted(searches.unwrap_or_default())
                    .with(format!("Deliverable: {}.", it.deliverable)),
            )
        }
        Body::Status(it) => {
            let next = it
                .next
                .iter()
                .map(|it| Html::from_iter([el("code").with(it.label()).into(), Html::from(" ")]));
            text(&it.progress)
                .all(
                    it.blocker
                        .iter()
                        .map(|it| muted(badge("blocked")).with(format!(" {}", it.cause))),
                )
                .all(
                    it.turn
                        .iter()
                        .flat_map(|turn| &turn.asks)
                        .map(|asks| muted(format!("Asks next: {asks}"))),
                )
                .all((!it.next.is_empty()).then(|| muted("Next: ").all(next)))
        }
        Body::Question(it) => text(&it.text),
        Body::Report(it) => {
            let cites = it
                .claims
                .iter()
                .take(CLAIMS_SHOWN)
                .map(|&id| link(view.quote_url(id), format!("{id} ")).class("cite"));
            text(&it.findings)
                .with(muted("").all(cites))
                .all(it.unresolved.iter().map(|it| muted(format!("Unresolved: {it}"))))
        }
    }
}
