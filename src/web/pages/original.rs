//! The PDF that a source was read from, at a quote's page.

use crate::web::reply::{Reply, not_found};
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_core::record::{MarkKind, Source, SourceId};
use inquest_engine::originals::{self, Absence};
use maud::{Markup, html};

fn why_not(absence: Absence) -> &'static str {
    match absence {
        Absence::Untrusted => "this run was set up by someone else, or on another computer",
        Absence::Missing => "the file is not among the run's files on this computer",
        Absence::Changed => "the file has changed since it was read",
    }
}

pub fn viewer(view: &View, source: &Source, page: Option<u32>) -> Markup {
    let at = page.map_or(String::new(), |page| format!("#page={page}"));
    let label = page.map_or("the PDF".into(), |page| format!("page {page} of the PDF"));
    let has_pages = source.marks.iter().any(|it| matches!(it.kind, MarkKind::Page(_)));
    let online = source.meta.url.as_ref().filter(|url| {
        has_pages
            && (url.starts_with("https://") || url.starts_with("http://"))
            && !url.contains('#')
    });
    html! {
        @match originals::pdf(view.state, source) {
            Some(Ok(_)) => {
                @let url = view.url(&format!("pdf/{}{at}", source.id));
                p { a href=(url) target="_blank" { "Open " (label) } }
                @if page.is_some() {
                    iframe.pdf src={ (url) "&view=FitH&navpanes=0" } title=(label) loading="lazy" {}
                }
            }
            Some(Err(absence)) => p.muted {
                "The PDF is not shown, because " (why_not(absence)) ". The text above is what was read."
            },
            None => @if let Some(url) = online.filter(|_| page.is_some()) {
                p { a href={ (url) (at) } target="_blank" rel="noopener noreferrer" { "Open " (label) " on its website" } }
            },
        }
    }
}

/// The address names a source of the run, and never a path.
pub fn file(view: &View, id: &str) -> Result<Reply> {
    let source = view.state.sources.get(&SourceId(id.into()));
    let Some(found) = source.and_then(|it| originals::pdf(view.state, it)) else {
        return Ok(not_found());
    };
    let refuse = |absence| Error::new(why_not(absence), "Its quotes show the text that was read.");
    let bytes = std::fs::read(found.map_err(refuse)?).map_err(|_| refuse(Absence::Missing))?;
    Ok(Reply::Pdf(bytes))
}
