//! The search log: what was asked, and all that came of it or did not.

use crate::web::layout::{View, filters, muted, paged};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::Search;
use inquest_report::html::{Element, Html, badge, el, row, table};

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

pub fn page(view: &View) -> Html {
    let (state, shown) = (view.state, view.ask.get("show").unwrap_or("all"));
    let with = |name: &str| {
        Vec::from_iter(state.searches.values().filter(|it| name == "all" || outcome(it) == name))
    };
    let mut choices =
        Vec::from_iter(["all"].into_iter().chain(OUTCOMES).map(|name| (name, with(name).len())));
    let rejected = rejected(view);
    choices.push(("rejected", rejected.len()));
    let (list, pager) = if shown == "rejected" {
        let (rows, pager) = paged(view.ask, rejected);
        (
            table(
                ["What", "Text", "Why"],
                rows.into_iter()
                    .map(|(what, text, why)| row([badge(what).into(), text.into(), why.into()])),
            ),
            pager,
        )
    } else {
        let (searches, pager) = paged(view.ask, with(shown));
        (
            table(
                ["Round", "For", "Search", "Outcome"],
                searches.into_iter().map(|it| search_row(view, it)),
            ),
            pager,
        )
    };
    Html::from_iter([el("h1").with("The search log"), filters(view.ask, &choices), list, pager])
}

/// Pages that gave no text, quotes that became no claim, and sentences that the gate struck.
fn rejected<'a>(view: &View<'a>) -> Vec<(&'static str, &'a str, &'a str)> {
    let pages = view
        .state
        .fetches
        .values()
        .filter_map(|it| Some(("page", &*it.url, &*it.miss.as_ref()?.reason)));
    let quotes = view.state.rejections.iter().map(|it| ("quote", &*it.quote, &*it.reason));
    let sentences = view.board.struck.iter().map(|it| ("sentence", &*it.text, &*it.reason));
    pages.chain(quotes).chain(sentences).collect()
}

fn search_row(view: &View, search: &Search) -> Element {
    let (state, query) = (view.state, &search.query);
    let why = format!(
        "{} on {} · {}: {}",
        query.id,
        query.provider,
        name_of(query.proposal.purpose).replace('_', "-"),
        query.proposal.why
    );
    let hits = search.outcome.as_ref().map_or(&[][..], |outcome| &outcome.hits);
    let result = |hit: &Hit| {
        let source = state.canonical(&hit.source);
        let branch =
            state.branches.get(&query.subquestion).filter(|it| it.best.contains_key(source));
        let word = branch.map_or("not read", |it| {
            if state.accepts(it, source) { "relevant" } else { "irrelevant" }
        });
        el("li").with(view.source_link(source)).with(" ").with(badge(word))
    };
    let results = search.outcome.as_ref().filter(|_| !hits.is_empty()).map(|outcome| {
        el("details")
            .with(el("summary").with(count(hits.len(), "result")))
            .with(muted("Sent: ").with(el("code").with(&outcome.sent)))
            .with(el("ol").all(hits.iter().take(RESULTS_SHOWN).map(result)))
    });
    let trouble = search
        .failure()
        .map(|it| it.message.clone())
        .or(query.repeats.map(|it| format!("Too close to {it}.")))
        .or(query.held.then(|| "Not sent: private text helped to word it.".into()));
    let asked = state.graph.get(query.subquestion).map_or("", |sub| &sub.topic.text);
    row([
        Html::from_iter(search.outcome.iter().map(|outcome| outcome.round.to_string())),
        el("abbr").attr("title", asked).with(query.subquestion.to_string()).into(),
        el("div")
            .with(el("code").with(query.proposal.label()))
            .with(muted(why))
            .all(trouble.map(muted))
            .all(results)
            .into(),
        badge(outcome(search)).into(),
    ])
}
