//! Gets the whole text behind a result, through the file readers.

mod recognition;

use super::services::found;
use super::{Provider, Reply};
use crate::bot_pages;
use inquest_core::record::*;
use inquest_document::structure::{Section, SectionRole};
use inquest_formats::Contents;
use inquest_http::Client;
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

/// The document at `link`, described as `result` is, if it is recognisably that work.
pub async fn fetch(
    client: &Client,
    link: &str,
    named: bool,
    result: &Document,
) -> Result<Document, Miss> {
    let response = client.page(link, named).await?;
    let name = link.to_string();
    let result = result.clone();
    let read = tokio::task::spawn_blocking(move || {
        let page = parse(&response.body, &name)?;
        let extent = recognition::extent(&result, &page)
            .map_err(|reason| Miss { kind: MissKind::Blocked, reason: reason.into() })?;
        Ok(combine(&result, page, extent))
    });
    read.await.map_err(|error| unreadable(error.to_string()))?
}

fn unreadable(reason: String) -> Miss {
    Miss { kind: MissKind::Unreadable, reason }
}

fn parse(bytes: &[u8], name: &str) -> Result<Document, Miss> {
    let contents = inquest_formats::bytes(bytes, name);
    let page = contents.as_ref().ok().and_then(|contents| contents.documents.first());
    // A paywall or bot check often has no article for a reader to find, so it is looked for first.
    let (title, text) = page.map_or(("", ""), |page| (&page.meta.title, &page.text));
    if let Some(reason) = bot_pages::find(title, text, bytes) {
        return Err(Miss { kind: MissKind::Blocked, reason: reason.into() });
    }
    let Contents { documents, skipped } = contents.map_err(unreadable)?;
    for part in skipped {
        tracing::info!(part, "part of a page was not read");
    }
    let [page] = <[Document; 1]>::try_from(documents)
        .map_err(|_| unreadable("it is not one document".into()))?;
    Ok(page)
}

/// What the service says of a work is more to be trusted than what is guessed from its page.
fn combine(result: &Document, page: Document, extent: Extent) -> Document {
    let (known, Document { meta: own, mut text, mut marks, mut structure }) =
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
        extent,
        ..known
    };
    Document { meta, text, marks, structure }
}
