//! Every judged source, most useful first.

use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_core::record::{Judgment, SourceId};
use inquest_report::html::{badge, table};
use maud::{Markup, html};

pub fn page(view: &View) -> Markup {
    let (state, request) = (view.state, view.request);
    let (shown, find) =
        (request.get("show").unwrap_or("all"), request.get("find").unwrap_or_default());
    let words = find.to_lowercase();
    let is_found = |id: &&SourceId| {
        state.sources.get(*id).is_some_and(|it| it.label().to_lowercase().contains(&words))
    };
    let branches = Vec::from_iter(state.subquestions().map(|it| it.1));
    let is_in = |id: &SourceId, name: &str| match name {
        "relevant" => state.is_relevant(id),
        "irrelevant" => !state.is_relevant(id),
        "overruled" => branches.iter().any(|branch| branch.overruled.contains_key(id)),
        _ => true,
    };
    let mut sources = state.ranked_sources();
    let choices = ["all", "relevant", "irrelevant", "overruled"]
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
                td {
                    a.peek href=(view.source_url(id)) data-row { (view.source_title(id)) }
                    @if let Some(best) = best { p.muted { (best.verdict.reason) } }
                }
                td { time { (published.unwrap_or_default()) } }
                td { @if let Some(best) = best { (format!("{:.2}", best.verdict.score)) } }
                td {
                    (badge(if is_in(id, "relevant") { "relevant" } else { "irrelevant" }))
                    @if is_in(id, "overruled") { (badge("overruled")) }
                    @if state.stale.contains_key(id) { (badge("stale")) }
                }
            }
        }
    };
    html! {
        h1 { "The judged sources" }
        (filters(request, &choices))
        form.inline {
            input type="hidden" name="show" value=(shown);
            input type="search" name="find" value=(find) data-key="/"
                aria-label="Find a title" placeholder="Find a title";
        }
        p.muted {
            kbd { "j" } " " kbd { "k" } " move through the list · "
            kbd { "o" } " overrules the open source · "
            kbd { "Esc" } " closes it"
        }
        (table(["Source", "Date", "Score", "Judgment"], html! {
            @for id in sources { (source_row(id)) }
        }))
        (pager)
    }
}
