//! Gets the whole text behind a result, through the file readers.

mod fetcher;
mod lookup;
mod reading;
mod recognition;
mod route;

pub use super::services::locations::at_arxiv;
pub use fetcher::{Fetched, Fetcher, Want};
pub use lookup::{Catalogue, PaperId};
pub use reading::Text;

use super::services::found;
use super::{Provider, Reply};
use inquest_core::record::*;
use inquest_document::preprints;
use inquest_document::structure::{Section, SectionRole};
use std::sync::Arc;

/// The provider of pages that a user names. Its queries are their addresses.
pub const NAMED: &str = "url";
/// The heading under which a paper's text keeps the abstract that the service gave.
const ABSTRACT: &str = "Abstract";

/// Answers with a stub that holds only the link, which is then fetched like any other.
pub struct Named;

#[async_trait::async_trait]
impl Provider for Named {
    fn info(&self) -> ProviderInfo {
        ProviderInfo {
            name: NAMED.into(),
            label: "the pages named".into(),
            ..ProviderInfo::default()
        }
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let url = Some(query.text.clone());
        let meta = Meta {
            key: query.text.clone(),
            link: url.clone(),
            url,
            extent: Extent::Title,
            ..Meta::default()
        };
        Reply {
            sent: query.text.clone(),
            found: Ok(found(meta, &query.text, 1.0).into_iter().collect()),
        }
    }
}

/// What the service says of a work is more to be trusted than what is guessed from its page.
pub fn combine(result: &Document, Text { page, extent, .. }: Text) -> Document {
    let (known, Document { meta: mut own, mut text, mut marks, mut structure }) =
        (result.meta.clone(), page);
    if known.extent == Extent::Abstract {
        let at = result.text.len() + 2;
        marks.iter_mut().for_each(|mark| mark.at += at);
        let structure = Arc::make_mut(&mut structure);
        for span in structure.spans_mut() {
            *span = Span::new(span.start + at, span.end + at);
        }
        let (span, path) = (Span::new(0, at), vec![ABSTRACT.into()]);
        structure.sections.insert(0, Section { span, path, role: SectionRole::Abstract });
        let headings = [(0, ABSTRACT), (at, "Full text")];
        marks.splice(
            0..0,
            headings.map(|(at, heading)| Mark { at, kind: MarkKind::Heading(heading.into()) }),
        );
        text = format!("{}\n\n{text}", result.text);
    }
    // A form has no title but the one that its cover gives it.
    let is_form = own.filing.as_ref().is_some_and(|it| it.is_form());
    if preprints::supersedes(&known, &own) {
        preprints::give_way(&mut own, &known);
    }
    let mut paper = known.paper;
    paper.merge(*own.paper);
    let meta = Meta {
        paper,
        venue: known.venue.or(own.venue),
        filing: own.filing,
        title: if known.title.is_empty() || is_form { own.title } else { known.title },
        authors: if known.authors.is_empty() { own.authors } else { known.authors },
        published: known.published.or(own.published),
        publisher: known.publisher.or(own.publisher),
        doi: known.doi.or(own.doi),
        retracted: known.retracted || own.retracted,
        from_preprint: own.from_preprint,
        extent,
        ..known
    };
    Document { meta, text, marks, structure }
}
