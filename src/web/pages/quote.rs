//! A stored source with its quotes highlighted, and how the run came to it.

use super::original;
use super::review::standing;
use crate::web::layout::query;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use inquest_engine::requests::find_source;
use inquest_report::html::{badge, outside_link, source_table, words};
use inquest_report::overruler;
use maud::{Markup, html};

/// Bytes of a long source that are shown on each side of a quote, until all is asked for.
const AROUND: usize = 700;

pub fn of_claim(view: &View, id: &str) -> Result<Markup> {
    let unknown =
        || Error::new(format!("the run has no claim `{id}`"), "Follow a link from its report.");
    let claim = id.parse().ok().and_then(|id| view.state.claim(id)).ok_or_else(unknown)?;
    let source = find_source(view.state, &claim.source.0)?;
    show(view, view.state.sources.get(&claim.source).unwrap_or(source), Some(claim))
}

pub fn of_source(view: &View, id: &str) -> Result<Markup> {
    show(view, find_source(view.state, id)?, None)
}

fn show(view: &View, source: &Source, claim: Option<&Claim>) -> Result<Markup> {
    let (state, meta, text) = (view.state, &source.meta, view.ledger.text(&source.text)?);
    let own = state.claims.iter().filter(|it| it.source == source.id && state.stands(it));
    let mut spans = Vec::from_iter(
        claim.map_or_else(|| Vec::from_iter(own), |it| vec![it]).iter().map(|it| it.span),
    );
    spans.sort();
    let whole = Span::new(0, text.len());
    let part = match (spans.first(), view.request.get("whole")) {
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
        meta.file.clone().or_else(|| Some(format!("from {}", provider(view, &source.provider)))),
    ];
    let place = claim
        .into_iter()
        .flat_map(|it| [it.place.speaker.clone(), it.place.section_path(), it.place.page_name()]);
    let facts = Vec::from_iter(facts.into_iter().chain(place).flatten()).join(" · ");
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
    let table = claim.filter(|_| view.request.get("whole").is_none());
    let table = table.and_then(|it| source_table(state, it, &text));
    Ok(html! {
        section id="source" {
            h2 { (source.label()) }
            p.muted {
                (facts) " "
                @if let Some(claim) = claim {
                    (badge(&name_of(claim.stance)))
                    @if !state.stands(claim) { (badge("withdrawn")) }
                }
                @if state.excluded.contains_key(&source.id) { (badge("excluded")) }
                @if state.stale.contains_key(&source.id) { (badge("stale")) }
                @if state.quotes_preprint(&source.id) { (badge("preprint")) }
                @if state.is_retracted(&source.id) { (badge("retracted")) }
            }
            @if let Some(url) = &meta.url { p.muted { (outside_link(url)) } }
            @match &table {
                Some(table) => (table),
                None => (highlighted(&text, part, &spans, claim)),
            }
            @if part != whole || table.is_some() {
                p.muted { a.peek href={ (view.request.path) (query(&[("whole", "1"), ("as", view.request.get("as").unwrap_or_default())])) } { "Show the whole stored text" } }
            }
            (original::viewer(view, source, claim.and_then(|it| it.place.page)))
            @if view.has_votes() {
                @if state.is_drawn(&source.id) { (standing::details(view, &source.id)) }
            } @else {
                h3 { "How the run came to it" }
                @for it in judgments { (judgment(view, it)) }
            }
        }
    })
}

fn provider<'a>(view: &'a View, name: &'a str) -> &'a str {
    view.state.setup.providers.iter().find(|it| it.name == name).map_or(name, |it| &it.label)
}

fn judge(name: &str) -> &str {
    match name {
        "lexical" => "word rules",
        "local" => "small models",
        "human" => "a person",
        other => other,
    }
}

fn highlighted(text: &str, part: Span, spans: &[Span], claim: Option<&Claim>) -> Markup {
    let (mut pieces, mut at) = (Vec::new(), part.start);
    for span in spans {
        if span.start >= at && span.end <= part.end {
            pieces.push((Span::new(at, span.start).of(text), span.of(text)));
            at = span.end;
        }
    }
    html! {
        p.text tabindex="0" {
            @if part.start > 0 { "… " }
            @for (before, quote) in pieces {
                (before)
                mark { @if let Some(claim) = claim.filter(|it| it.quote == quote) { (words(claim)) } @else { (quote) } }
            }
            (Span::new(at, part.end).of(text))
            @if part.end < text.len() { " …" }
        }
    }
}

fn judgment(
    view: &View,
    Judgment { subquestion, reading, verdict, round, .. }: &Judgment,
) -> Markup {
    let state = view.state;
    let branch = state.branches.get(subquestion);
    let asked = state.graph.get(*subquestion).map_or("", |sub| &sub.topic.text);
    let word = |relevant| badge(view.relevance(relevant));
    let counts = branch.is_some_and(|branch| state.accepts(branch, &reading.source));
    html! {
        div.card {
            dl {
                dt { "Question" }
                dd { (asked) }
                @if let Some(query) = state.query(reading.query) {
                    dt { "Search" }
                    dd {
                        code { (query.proposal.label()) } " in " (provider(view, &query.provider)) ", round " (round)
                        ", result " (reading.rank) ": " (query.proposal.why)
                    }
                }
                dt { "Judgment" }
                dd {
                    (word(verdict.relevant)) (format!(" {:.2}", verdict.score))
                    " by " (judge(&verdict.judge)) ": " (verdict.reason)
                }
                @if let Some(it) = branch.and_then(|it| it.overruled.get(&reading.source)) {
                    dt { "Overruled" }
                    dd { (word(it.relevant)) " by " (overruler(state, it).label()) ": " (it.reason) }
                }
                @for waiting in &state.requests {
                    @if let Request::Overrule(it) = &waiting.request
                        && it.source == reading.source && it.subquestion == *subquestion {
                        dt { "Asked" }
                        dd { (word(it.relevant)) " " (it.reason) ". The run takes it up at its next step." }
                    }
                }
            }
            form.inline method="post" action=(view.url("overrule")) data-panel {
                input type="hidden" name="source" value=(reading.source);
                input type="hidden" name="for" value=(subquestion);
                input name="note" data-key="o" aria-label="Why" placeholder="Why the judgment is wrong";
                @let opposite = if counts { "irrelevant" } else { "relevant" };
                button name="verdict" value=(opposite) { "Overrule: " (opposite) }
            }
        }
    }
}
