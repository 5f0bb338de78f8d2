//! HTML: the parts that the app shows, and the report as one self-contained file.

mod components;
pub mod drawings;

pub use components::{badge, document, outside_link, table};

use super::blocks::{Block, Inline, Line};
use super::compose::compose;
use super::composer::Composer;
use super::format::ReportFormat;
use inquest_core::record::*;
use inquest_core::state::State;
use maud::{Markup, PreEscaped, html};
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

/// The address that a citation of a claim links to.
pub type Target<'a> = &'a dyn Fn(ClaimId) -> String;

pub fn report(state: &State, seal: &str, target: Target) -> Markup {
    render(&compose(state, seal), target)
}

/// The verification table, the series and the arithmetic, if the run has any.
pub fn figures(state: &State, target: Target) -> Option<Markup> {
    let mut composer = Composer::new(state);
    composer.verification();
    composer.arithmetic();
    let has_any = !composer.blocks.is_empty();
    composer.sources();
    has_any.then(|| render(&composer.blocks, target))
}

fn file(state: &State, seal: &str) -> String {
    let cited = std::cell::RefCell::new(HashSet::new());
    let text = report(state, seal, &|claim| {
        cited.borrow_mut().insert(claim);
        format!("#{claim}")
    });
    let cited = cited.into_inner();
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
        style { (PreEscaped(STYLE)) }
    };
    // `own_output` in the formats crate recognises the file by how its body opens.
    let body = html! {
        main.alone {
            article {
                (text)
                section.appendix {
                    h2 { "The subquestions" }
                    (drawings::graph(state, None))
                    h2 { "The discovery curve" }
                    (drawings::curve(state, None))
                    @if !cited.is_empty() { h2 { "Every quote cited" } }
                    @for claim in &state.claims {
                        @if cited.contains(&claim.id) { (quote(state, claim)) }
                    }
                }
            }
        }
    };
    document(&state.start.question, head, body)
}

fn quote(state: &State, claim: &Claim) -> Markup {
    let source = state.sources.get(&claim.source).map_or("", Source::label);
    let query = state.query(claim.query).map_or("", |query| query.proposal.label());
    let place = [claim.place.section_path(), claim.place.page_name()];
    html! {
        blockquote id=(claim.id) {
            p { "“" (claim.quote) "”" }
            p.muted {
                (claim.id) " " (badge(&name_of(claim.stance)))
                " in " em { (source) }
                @for part in place.iter().flatten() { ", " (part) }
                ", found by " code { (query) }
            }
        }
    }
}

fn render(blocks: &[Block], target: Target) -> Markup {
    let line = |line: &Line| html! { @for part in &line.0 { (inline(part, target)) } };
    html! {
        @for block in blocks {
            @match block {
                Block::Heading(1, text) => { h1 { (text) } }
                Block::Heading(2, text) => { h2 { (text) } }
                Block::Heading(_, text) => { h3 { (text) } }
                Block::Paragraph(text) => { p { (line(text)) } }
                Block::Quote(text) => { blockquote { (line(text)) } }
                Block::Bullets(items) => { ul { @for item in items { li { (line(item)) } } } }
                Block::Numbered(items) => {
                    ol {
                        @for (at, item) in items.iter().enumerate() {
                            li id={ "source-" (at + 1) } { (line(item)) }
                        }
                    }
                }
                Block::Table(head, rows) => {
                    (table(head, html! {
                        @for cells in rows { tr { @for cell in cells { td { (line(cell)) } } } }
                    }))
                }
                Block::Chart(chart) => { (drawings::chart(chart)) }
            }
        }
    }
}

fn inline(inline: &Inline, target: Target) -> Markup {
    match inline {
        Inline::Text(text) => html! { (text) },
        Inline::Strong(text) => html! { strong { (text) } },
        Inline::Emphasis(text) => html! { em { (text) } },
        Inline::Code(text) => html! { code { (text) } },
        Inline::Link(url) => outside_link(url),
        Inline::Cite(number, claim) => {
            let link = claim.map_or_else(|| format!("#source-{number}"), target);
            html! { a.cite href=(link) { "[" (number) "]" } }
        }
    }
}
