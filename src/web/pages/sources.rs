//! Every judged source, most useful first.

use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_core::record::{Judgment, Source, SourceId};
use inquest_report::html::{badge, table};
use maud::{Markup, html};

pub fn page(view: &View) -> Markup {
    let (state, request) = (view.state, view.request);
    let (shown, is_found) = (request.get("show").unwrap_or("all"), is_found(view));
    let branches = Vec::from_iter(state.subquestions().map(|it| it.1));
    let [kept, dropped] = [true, false].map(|it| view.relevance(it));
    let is_in = |id: &SourceId, name: &str| match name {
        _ if name == kept => state.is_relevant(id),
        _ if name == dropped => !state.is_relevant(id),
        "overruled" => branches.iter().any(|branch| branch.overruled.contains_key(id)),
        _ => true,
    };
    let mut sources = state.ranked_sources();
    let choices = ["all", kept, dropped, "overruled"]
        .map(|name| (name, sources.iter().filter(|it| is_in(it, name)).count()));
    sources.retain(|id| is_in(id, shown) && is_found(id));
    let (sources, pager) = paged(request, sources);
    let source_row = |id: &SourceId| -> Markup {
        let judgments =
            branches.iter().filter_map(|branch| Some(&state.judgments[*branch.best.get(id)?]));
        let best = judgments.max_by(|a: &&Judgment, b| a.verdict.score.total_cmp(&b.verdict.score));
        let published = state.sources.get(id).and_then(|it| it.meta.published.as_deref());
        html! {
            tr {
                td.wraps {
                    a.peek href=(view.source_url(id)) data-row { (view.source_title(id)) }
                    p.muted {
                        @if let Some(date) = published { time { (date) } " · " }
                        @if let Some(best) = best { (best.verdict.reason) (format!(" · score {:.2}", best.verdict.score)) }
                    }
                }
                td {
                    (badge(view.relevance(state.is_relevant(id))))
                    @if is_in(id, "overruled") { " " (badge("overruled")) }
                    @if state.quotes_preprint(id) { " " (badge("preprint")) }
                    @if state.stale.contains_key(id) { " " (badge("out of date")) }
                }
            }
        }
    };
    html! {
        h1 { "The sources that were read" }
        p.muted { "The most useful come first. Open one to read it, or to overrule its judgment." }
        @if state.is_first_look() { p.note { "This is a first look. A record that the program passed over may belong." } }
        (filters(request, &choices))
        (finder(view))
        (table(["Source", "Judgment"], html! {
            @for id in sources { (source_row(id)) }
        }))
        (pager)
    }
}

/// Whether a source has the request's words in its title, its DOI or any of its records' keys.
pub fn is_found<'a>(view: &View<'a>) -> impl Fn(&SourceId) -> bool + use<'a> {
    let (state, words) = (view.state, view.request.get("find").unwrap_or_default().to_lowercase());
    let is_any = words.is_empty();
    let fits = move |source: &Source| {
        let meta = &source.meta;
        let ids = [&meta.key].into_iter().chain(&meta.doi).chain(&meta.pmid);
        let ids = ids.chain(meta.duplicates.iter().map(|it| &it.key)).map(String::as_str);
        ids.chain([source.label()]).any(|it| it.to_lowercase().contains(&words))
    };
    move |id| is_any || state.sources.get(id).is_some_and(&fits)
}

pub fn finder(view: &View) -> Markup {
    let hint = "Find a title, record key or DOI";
    html! {
        form.inline {
            @for name in ["show", "as"] {
                @if let Some(value) = view.request.get(name) { input type="hidden" name=(name) value=(value); }
            }
            input type="search" name="find" value=[view.request.get("find")] data-key="/"
                aria-label=(hint) placeholder=(hint);
            button { "Find" }
        }
        p.muted.keys {
            kbd { "j" } " " kbd { "k" } " move through the list · "
            kbd { "o" } " overrules the open source · "
            kbd { "Esc" } " closes it"
        }
    }
}
