//! Reads a reply with the file readers, and checks that it is the work that was sought.

use super::recognition;
use crate::bot_pages;
use inquest_core::record::{Document, Extent, Miss, MissKind};
use inquest_document::preprints;
use inquest_formats::{Contents, html};
use inquest_http::Response;
use std::sync::Arc;

/// A web page with no more text than this is not taken for a whole paper.
const SUMMARY_BYTES: usize = 7000;

pub struct Text {
    /// As it describes itself.
    pub page: Document,
    pub extent: Extent,
    /// The parts that were not read.
    pub skipped: Vec<String>,
}

/// The text of `record`'s work, and the address of the PDF that a landing page offers.
pub async fn read(
    response: Response,
    name: &str,
    record: &Arc<Document>,
    must_be_whole: bool,
) -> (Result<Text, Miss>, Option<String>) {
    let (name, record) = (name.to_string(), record.clone());
    let read = tokio::task::spawn_blocking(move || {
        let is_html = html::is_page(&response.body);
        let pdf = is_html.then(|| html::pdf_link(&response.text())).flatten();
        let pdf = pdf.and_then(|link| response.url.join(&link).ok()).map(String::from);
        let text = parse(&response.body, &name).and_then(|(mut page, skipped)| {
            page.meta.from_preprint |=
                preprints::is_preprint(&page.meta) || preprints::is_address(response.url.as_str());
            let extent = recognition::extent(&record, &page).map_err(blocked)?;
            let is_part = extent != Extent::Full || is_html && page.text.len() <= SUMMARY_BYTES;
            if must_be_whole && is_part {
                return Err(blocked("the page is too short to be the whole paper"));
            }
            Ok(Text { page, extent, skipped })
        });
        (text, pdf)
    });
    read.await.unwrap_or_else(|error| (Err(unreadable(error.to_string())), None))
}

fn blocked(reason: &str) -> Miss {
    Miss { kind: MissKind::Blocked, reason: reason.into() }
}

fn unreadable(reason: String) -> Miss {
    Miss { kind: MissKind::Unreadable, reason }
}

fn parse(bytes: &[u8], name: &str) -> Result<(Document, Vec<String>), Miss> {
    let contents = inquest_formats::bytes(bytes, name);
    let page = contents.as_ref().ok().and_then(|contents| contents.documents.first());
    // A paywall or bot check often has no article for a reader to find, so it is looked for first.
    let (title, text) = page.map_or(("", ""), |page| (&page.meta.title, &page.text));
    if let Some(reason) = bot_pages::find(title, text, bytes) {
        return Err(blocked(reason));
    }
    let Contents { documents, skipped } = contents.map_err(unreadable)?;
    for part in &skipped {
        tracing::info!(part, "part of a page was not read");
    }
    let [page] = <[Document; 1]>::try_from(documents)
        .map_err(|_| unreadable("it is not one document".into()))?;
    Ok((page, skipped))
}
