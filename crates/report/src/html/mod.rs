//! HTML: the parts that the app shows, and the report as one self-contained file.

mod components;
pub mod drawings;
mod in_app;
mod source_table;

pub use super::blocks::Page;
pub use components::{badge, document, outside_link, table};
pub use in_app::{Report, figures, report};
pub use source_table::source_table;

use super::blocks::{Block, Inline, Line};
use super::compose::compose;
use super::composer::is_short;
use super::format::{Content, Render, ReportFormat};
use super::quotes::Highlight;
use inquest_core::record::*;
use inquest_core::state::State;
use maud::{Markup, PreEscaped, html};
use std::collections::HashSet;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["html"],
    help: "One file that prints well, with the quotes; for a long report, the graph and the curve too",
    extension: "html",
    media_type: "text/html; charset=utf-8",
    render: Render { only_for: None, write: |state, _, seal| Content::Text(file(state, seal)) },
};
pub const STYLE: &str = include_str!("report.css");
/// The file runs no script and fetches nothing.
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// The address that a citation of a claim links to.
pub type Target<'a> = &'a dyn Fn(ClaimId) -> String;

/// Where links lead.
#[derive(Clone, Copy, Default)]
pub struct Links<'a> {
    /// Without it, a citation links to its entry among the sources.
    pub claim: Option<Target<'a>>,
    /// Without it, commands are shown.
    pub page: Option<&'a dyn Fn(Page) -> String>,
}

/// A claim as the row of its table, if it is one, with the cell that it was quoted for marked.
pub fn row(state: &State, claim: &Claim) -> Option<Markup> {
    let (table, _) = super::quotes::row(state, claim, &Highlight::of(claim, None, None))?;
    Some(render(&[table], Links::default()))
}

/// A claim's quote, with the words that it was quoted for in bold.
pub fn words(claim: &Claim) -> Markup {
    let quote = &claim.quote;
    match Highlight::of(claim, None, None).find(quote) {
        Some(at) => html! { (&quote[..at.start]) strong { (at.of(quote)) } (&quote[at.end..]) },
        None => html! { (quote) },
    }
}

fn file(state: &State, seal: &str) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
        style { (PreEscaped(STYLE)) }
    };
    // A short report has its quotes in it, and needs no appendix.
    let text = if is_short(state) {
        render(&compose(state, seal), Links::default())
    } else {
        with_appendix(state, seal)
    };
    // `own_output` in the formats crate recognises the file by how its body opens.
    document(&state.start.question, head, html! { main.alone { article { (text) } } })
}

fn with_appendix(state: &State, seal: &str) -> Markup {
    let cited = std::cell::RefCell::new(HashSet::new());
    let anchor = |claim: ClaimId| {
        cited.borrow_mut().insert(claim);
        format!("#{claim}")
    };
    let text = render(&compose(state, seal), Links { claim: Some(&anchor), page: None });
    let cited = cited.into_inner();
    html! {
        (text)
        section.appendix {
            h2 { "The subquestions" }
            (drawings::graph(state, None))
            h2 { "The discovery curve" }
            (drawings::curve(state))
            @if !cited.is_empty() { h2 { "Every quote cited" } }
            @for claim in &state.claims {
                @if cited.contains(&claim.id) { (quote(state, claim)) }
            }
        }
    }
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

fn render(blocks: &[Block], links: Links) -> Markup {
    let line = |line: &Line| {
        let parts = if links.page.is_some() { line.in_app() } else { line.0.iter().collect() };
        html! { @for part in parts { (inline(part, links)) } }
    };
    html! {
        @for block in blocks {
            @match block {
                Block::Title(text) => { h1 { (line(text)) } }
                Block::Heading(1, text) => { h1 { (text) } }
                Block::Heading(2, text) => { h2 { (text) } }
                Block::Heading(_, text) => { h3 { (text) } }
                Block::Paragraph(text) => { p { (line(text)) } }
                Block::Quote(text) => { blockquote { (line(text)) } }
                Block::Bullets(items) => { ul { @for item in items { li { (line(item)) } } } }
                Block::Numbered(items) => { ol { @for item in items { li { (line(item)) } } } }
                Block::References(items) => {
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
                Block::Forest(forest) => { (drawings::forest(forest)) }
                Block::Flow(diagram) => { (drawings::flow(diagram)) }
            }
        }
    }
}

fn inline(inline: &Inline, links: Links) -> Markup {
    match inline {
        Inline::Text(text) => html! { (text) },
        Inline::Strong(text) => html! { strong { (text) } },
        Inline::Emphasis(text) => html! { em { (text) } },
        Inline::Code(text) => html! { code { (text) } },
        Inline::Link(url) => outside_link(url),
        Inline::InApp { text, page, .. } => match (links.page, page) {
            (Some(to), Some(page)) => html! { a href=(to(*page)) { (text) } },
            (Some(_), None) => html! { (text) },
            (None, _) => html! {},
        },
        Inline::Cite(number, claim) => {
            let link = claim
                .zip(links.claim)
                .map_or_else(|| format!("#source-{number}"), |(id, to)| to(id));
            html! { a.cite href=(link) { "[" (number) "]" } }
        }
    }
}
