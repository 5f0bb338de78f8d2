//! What must hold of every document that a reader or a service gives.

use inquest_common::regex;
use inquest_common::text::normalise;
use inquest_document::{Document, Meta, Span, Structure};
use inquest_http::Response;

#[track_caller]
pub fn assert_inside(span: Span, text: &str) {
    assert!(text.get(span.start..span.end).is_some(), "{span:?} is not a part of the text");
}

#[track_caller]
pub fn assert_date(date: Option<&str>) {
    let form = regex!(r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$");
    assert!(date.is_none_or(|date| form.is_match(date)), "{date:?} is no date");
}

pub fn assert_sound(Document { meta, text, marks, structure }: &Document) {
    Structure::clone(structure).spans_mut().for_each(|span| assert_inside(*span, text));
    assert!(!text.trim().is_empty(), "a document has no text");
    assert!(*text == normalise(text), "a text is not in normal form");
    assert!(marks.is_sorted_by_key(|mark| mark.at), "marks are out of order");
    let is_inside = |at: usize| at < text.len() && text.is_char_boundary(at);
    assert!(marks.iter().all(|mark| is_inside(mark.at)), "a mark is outside its text");
    assert_date(meta.published.as_deref());
    let Meta { key, title, authors, publisher, url, doi, pmid, arxiv, venue, file, link, .. } =
        meta;
    let others = [publisher, url, doi, pmid, arxiv, venue, file, link].into_iter().flatten();
    for field in [key, title].into_iter().chain(authors).chain(others) {
        assert!(!field.contains(char::is_control), "{field:?} is not one plain line");
    }
}

/// An input is a body, which may follow a status and a space.
pub fn response(input: &[u8]) -> Response {
    let given = input.split_at_checked(4).and_then(|(status, body)| {
        Some((str::from_utf8(status).ok()?.strip_suffix(' ')?.parse().ok()?, body))
    });
    let (status, body) = given.unwrap_or((200, input));
    let url = "http://127.0.0.1:0".parse().unwrap();
    Response { url, status, headers: Default::default(), body: body.into() }
}
