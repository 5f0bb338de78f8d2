//! Every judged source, most useful first.

use crate::web::layout::{View, filters, hidden, muted, paged};
use inquest_core::record::{Judgment, SourceId};
use inquest_report::html::{Element, Html, badge, el, row, table};

pub fn page(view: &View) -> Html {
    let (state, ask) = (view.state, view.ask);
    let (shown, find) = (ask.get("show").unwrap_or("all"), ask.get("find").unwrap_or_default());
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
    let (sources, pager) = paged(ask, sources);
    let source_row = |id: &SourceId| -> Element {
        let judgments =
            branches.iter().filter_map(|branch| Some(&state.judgments[*branch.best.get(id)?]));
        let best = judgments.max_by(|a: &&Judgment, b| a.verdict.score.total_cmp(&b.verdict.score));
        let word = if is_in(id, "relevant") { "relevant" } else { "irrelevant" };
        let marks = [
            Some(word),
            is_in(id, "overruled").then_some("overruled"),
            state.stale.contains_key(id).then_some("stale"),
        ];
        row([
            el("div")
                .with(view.source_link(id).attr("data-row", ""))
                .all(best.map(|it| muted(&it.verdict.reason)))
                .into(),
            el("time").all(state.sources.get(id).and_then(|it| it.meta.published.as_ref())).into(),
            Html::from_iter(best.map(|it| format!("{:.2}", it.verdict.score))),
            Html::from_iter(marks.into_iter().flatten().map(badge)),
        ])
    };
    let input = el("input")
        .attr("type", "search")
        .attr("name", "find")
        .attr("value", find)
        .attr("data-key", "/");
    let form = el("form")
        .class("inline")
        .with(hidden("show", shown))
        .with(input.attr("aria-label", "Find a title").attr("placeholder", "Find a title"));
    let keys = muted("").all(
        [
            ("j", " "),
            ("k", " move through the list · "),
            ("o", " overrules the open source · "),
            ("Esc", " closes it"),
        ]
        .map(|(key, text)| Html::from_iter([el("kbd").with(key).into(), Html::from(text)])),
    );
    let list = table(["Source", "Date", "Score", "Judgment"], sources.into_iter().map(source_row));
    Html::from_iter([
        el("h1").with("The judged sources"),
        filters(ask, &choices),
        form,
        keys,
        list.attr("id", "rows"),
        pager,
    ])
}
