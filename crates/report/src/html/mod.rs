//! HTML: the parts that the app shows, and the report as one self-contained file.

pub mod drawings;
mod element;

pub use element::{Element, Html, badge, el, outside_link, row, table};

use super::compose::{Composer, compose};
use super::format::ReportFormat;
use super::page::{Block, Inline, Line};
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["html"],
    help: "One file that prints well, with the quotes, the graph and the curve",
    extension: "html",
    media_type: "text/html; charset=utf-8",
    render: |state, _, seal| file(state, seal),
};
pub const STYLE: &str = include_str!("report.css");
/// The file runs no script and fetches nothing.
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Where a citation leads, from its claim.
pub type Target<'a> = &'a dyn Fn(ClaimId) -> String;

pub fn report(state: &State, seal: &str, target: Target) -> Html {
    render(&compose(state, seal), target)
}

/// The verification table, the series and the arithmetic, if the run has any.
pub fn figures(state: &State, target: Target) -> Option<Html> {
    let mut composer = Composer::new(state);
    composer.verification();
    composer.arithmetic();
    let has_any = !composer.blocks.is_empty();
    composer.sources();
    has_any.then(|| render(&composer.blocks, target))
}

pub fn document(title: &str, head: impl IntoIterator<Item = Element>, body: Element) -> String {
    let head = el("head")
        .with(el("meta").attr("charset", "utf-8"))
        .with(
            el("meta")
                .attr("name", "viewport")
                .attr("content", "width=device-width, initial-scale=1"),
        )
        .with(el("title").with(title))
        .all(head);
    let page = el("html").attr("lang", "en").with(head).with(body);
    Html::from_iter([Html::fixed("<!doctype html>\n"), page.into(), "\n".into()]).into_string()
}

fn file(state: &State, seal: &str) -> String {
    let blocks = compose(state, seal);
    let cited = std::cell::RefCell::new(HashSet::new());
    let text = render(&blocks, &|claim| {
        cited.borrow_mut().insert(claim);
        format!("#{claim}")
    });
    let cited = cited.into_inner();
    let quotes =
        state.claims.iter().filter(|claim| cited.contains(&claim.id)).map(|it| quote(state, it));
    let appendix = el("section")
        .class("appendix")
        .with(el("h2").with("The subquestions"))
        .with(drawings::graph(state, None))
        .with(el("h2").with("The discovery curve"))
        .with(drawings::curve(state, None))
        .all((!cited.is_empty()).then(|| el("h2").with("Every quote cited")))
        .all(quotes);
    let head = [
        el("meta").attr("http-equiv", "Content-Security-Policy").attr("content", CONTENT_POLICY),
        el("style").with(Html::fixed(STYLE)),
    ];
    let body =
        el("body").with(el("main").class("alone").with(el("article").with(text).with(appendix)));
    document(&state.start.question, head, body)
}

fn quote(state: &State, claim: &Claim) -> Element {
    let source = state.sources.get(&claim.source).map_or("", Source::label);
    let query = state.query(claim.query).map_or("", |query| query.proposal.label());
    let note = el("p")
        .class("muted")
        .with(format!("{} ", claim.id))
        .with(badge(&name_of(claim.stance)))
        .with(" in ")
        .with(el("em").with(source))
        .with(", found by ")
        .with(el("code").with(query));
    el("blockquote")
        .attr("id", claim.id)
        .with(el("p").with(format!("“{}”", claim.quote)))
        .with(note)
}

fn render(blocks: &[Block], target: Target) -> Html {
    let line = |line: &Line| Html::from_iter(line.0.iter().map(|it| inline(it, target)));
    let block = |block: &Block| match block {
        Block::Heading(level, text) => el(["h1", "h2", "h3"][(*level).clamp(1, 3) - 1]).with(text),
        Block::Paragraph(text) => el("p").with(line(text)),
        Block::Quote(text) => el("blockquote").with(line(text)),
        Block::Bullets(items) => el("ul").all(items.iter().map(|item| el("li").with(line(item)))),
        Block::Numbered(items) => el("ol").all(
            (1..)
                .zip(items)
                .map(|(number, it)| el("li").attr("id", format!("source-{number}")).with(line(it))),
        ),
        Block::Table(head, rows) => {
            table(head, rows.iter().map(|cells| row(cells.iter().map(line))))
        }
        Block::Chart(chart) => drawings::chart(chart),
    };
    blocks.iter().map(block).collect()
}

fn inline(inline: &Inline, target: Target) -> Html {
    match inline {
        Inline::Text(text) => text.into(),
        Inline::Strong(text) => el("strong").with(text).into(),
        Inline::Emphasis(text) => el("em").with(text).into(),
        Inline::Code(text) => el("code").with(text).into(),
        Inline::Link(url) => outside_link(url),
        Inline::Cite(number, claim) => {
            let link = claim.map_or_else(|| format!("#source-{number}"), target);
            el("a").class("cite").attr("href", link).with(format!("[{number}]")).into()
        }
    }
}
