//! A stored source with its quotes highlighted, and how the run came to it.

use crate::web::layout::{View, button, hidden, link, muted};
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use inquest_engine::requests::find_source;
use inquest_report::html::{Element, Html, badge, el, outside_link};
use inquest_report::overruler;

/// Bytes of a long source that are shown on each side of a quote, until all is asked for.
const AROUND: usize = 700;

pub fn of_claim(view: &View, id: &str) -> Result<Html> {
    let unknown =
        || Error::new(format!("the run has no claim `{id}`"), "Follow a link from its report.");
    let claim = id.parse().ok().and_then(|id| view.state.claim(id)).ok_or_else(unknown)?;
    let source = find_source(view.state, &claim.source.0)?;
    show(view, view.state.sources.get(&claim.source).unwrap_or(source), Some(claim))
}

pub fn of_source(view: &View, id: &str) -> Result<Html> {
    show(view, find_source(view.state, id)?, None)
}

fn show(view: &View, source: &Source, claim: Option<&Claim>) -> Result<Html> {
    let (state, meta, text) = (view.state, &source.meta, view.ledger.text(&source.text)?);
    let own = state.claims.iter().filter(|it| it.source == source.id && state.stands(it));
    let mut spans = Vec::from_iter(
        claim.map_or_else(|| Vec::from_iter(own), |it| vec![it]).iter().map(|it| it.span),
    );
    spans.sort();
    let whole = Span::new(0, text.len());
    let part = match (spans.first(), view.ask.get("whole")) {
        (_, Some(_)) => whole,
        (first, None) => {
            let Span { start, end } = first.copied().unwrap_or_default();
            let end = end.saturating_add(AROUND).max(4 * AROUND);
            Span::new(
                text.floor_char_boundary(start.saturating_sub(AROUND)),
                text.floor_char_boundary(end),
            )
        }
    };
    let facts = [
        meta.publisher.clone(),
        Some(meta.published.clone().unwrap_or("Undated".into())),
        Some(format!("from {}", source.provider)),
    ];
    let place = claim.into_iter().flat_map(|it| {
        [it.place.speaker.clone(), it.place.page.map(|page| format!("page {page}"))]
    });
    let facts = Vec::from_iter(facts.into_iter().chain(place).flatten()).join(" · ");
    let marks = claim.into_iter().flat_map(|claim| {
        [Some(badge(&name_of(claim.stance))), (!state.stands(claim)).then(|| badge("withdrawn"))]
    });
    let stale = state.stale.contains_key(&source.id).then(|| badge("stale"));
    let mut judgments =
        Vec::from_iter(state.judgments.iter().filter(|it| it.reading.source == source.id));
    judgments.retain(|it| claim.is_none_or(|claim| it.subquestion == claim.subquestion));
    judgments.sort_by(|a, b| {
        let rank = |it: &Judgment| {
            (
                it.subquestion,
                claim.is_some_and(|claim| it.reading.query != claim.query),
                !it.verdict.relevant,
            )
        };
        rank(a).cmp(&rank(b)).then(b.verdict.score.total_cmp(&a.verdict.score))
    });
    judgments.dedup_by_key(|it| it.subquestion);
    let all =
        link(format!("{}?whole=1", view.ask.path), "Show the whole stored text").class("peek");
    Ok(el("section")
        .attr("id", "source")
        .with(el("h2").with(source.label()))
        .with(muted(facts + " ").all(marks.flatten().chain(stale)))
        .all(meta.url.as_deref().map(|url| muted(outside_link(url))))
        .with(highlighted(&text, part, &spans))
        .all((part != whole).then(|| muted(all)))
        .with(el("h3").with("How the run came to it"))
        .all(judgments.into_iter().map(|it| judgment(view, it)))
        .into())
}

fn highlighted(text: &str, part: Span, spans: &[Span]) -> Element {
    let mut shown =
        el("p").class("text").attr("tabindex", 0).with(if part.start > 0 { "… " } else { "" });
    let mut at = part.start;
    for span in spans {
        if span.start >= at && span.end <= part.end {
            shown =
                shown.with(Span::new(at, span.start).of(text)).with(el("mark").with(span.of(text)));
            at = span.end;
        }
    }
    shown.with(Span::new(at, part.end).of(text)).with(if part.end < text.len() {
        " …"
    } else {
        ""
    })
}

fn judgment(
    view: &View,
    Judgment { subquestion, reading, verdict, round, .. }: &Judgment,
) -> Element {
    let state = view.state;
    let term = |name: &str, detail: Element| Html::from_iter([el("dt").with(name), detail]);
    let branch = state.branches.get(subquestion);
    let asked = state.graph.get(*subquestion).map_or("", |sub| &sub.topic.text);
    let search = state.query(reading.query).map(|query| {
        let more = format!(
            " on {}, round {round}, result {}: {}",
            query.provider, reading.rank, query.proposal.why
        );
        term("Search", el("dd").with(el("code").with(query.proposal.label())).with(more))
    });
    let word = |relevant| badge(if relevant { "relevant" } else { "irrelevant" });
    let judged = format!(" {:.2} by {}: {}", verdict.score, verdict.judge, verdict.reason);
    let overruled = branch.and_then(|it| it.overruled.get(&reading.source));
    let overruled = overruled.map(|it| {
        let why = format!(" by {}: {}", overruler(state, it).label(), it.reason);
        term("Overruled", el("dd").with(word(it.relevant)).with(why))
    });
    let list = el("dl")
        .with(term("Question", el("dd").with(asked)))
        .all(search)
        .with(term("Judgment", el("dd").with(word(verdict.relevant)).with(judged)))
        .all(overruled);
    let counts = branch.is_some_and(|branch| state.accepts(branch, &reading.source));
    let form = view
        .form("overrule")
        .class("inline")
        .attr("data-panel", "")
        .with(hidden("source", &reading.source))
        .with(hidden("for", subquestion))
        .with(
            el("input")
                .attr("name", "note")
                .attr("data-key", "o")
                .attr("aria-label", "Why")
                .attr("placeholder", "Why the judgment is wrong"),
        )
        .with(button(if counts { "Overrule: irrelevant" } else { "Overrule: relevant" }));
    el("div").class("card").with(list).with(form)
}
