//! Reads a draft into the sentences that a run is to check.

use super::config::absolute;
use inquest_common::error::{Error, Result};
use inquest_common::text::grouped;
use inquest_core::record::{DraftRequest, sha256};
use std::path::Path;

/// `path` is where the bytes came from, if they are a file's.
pub fn read_draft(bytes: &[u8], path: Option<&Path>) -> Result<DraftRequest> {
    let name = path.and_then(Path::file_name).map_or("the draft".into(), |it| it.to_string_lossy());
    let contents = inquest_formats::draft::read(bytes, &name).map_err(|reason| {
        Error::new(
            format!("{name} cannot be read: {reason}"),
            "Give it as Markdown, Word or plain text.",
        )
    })?;
    // As the index would read it, if it lay among the sources.
    let indexed =
        inquest_formats::bytes(bytes, &name).ok().and_then(|it| it.documents.into_iter().next());
    let mut draft = DraftRequest {
        name: name.into(),
        // A pipe has no path to resolve.
        path: path.and_then(|it| absolute(it).ok()),
        title: contents.documents.first().map(|it| it.meta.title.clone()).unwrap_or_default(),
        text: indexed.map(|it| sha256(&it.text)).unwrap_or_default(),
        unread: contents.skipped,
        ..DraftRequest::default()
    };
    contents.documents.iter().for_each(|it| inquest_analysis::draft::read(it, &mut draft));
    Ok(draft)
}

pub fn check(draft: &DraftRequest) -> Result<()> {
    let DraftRequest { name, sentences, unread, .. } = draft;
    if sentences.is_empty() {
        let unread = String::from_iter(unread.first().map(|it| format!(" ({it})")));
        return Err(Error::new(
            format!("{name} has no factual sentence to check{unread}"),
            "Headings, questions, references, code and opinions are left out. Is it the right file?",
        ));
    }
    if sentences.len() > DraftRequest::MAX_SENTENCES {
        let [count, most] = [sentences.len(), DraftRequest::MAX_SENTENCES].map(grouped);
        let cause = format!("{name} has {count} factual sentences, and the most is {most}");
        return Err(Error::new(cause, "Check it a chapter at a time."));
    }
    Ok(())
}
