//! What every reader and service owes the ledger.

use crate::evidence::{normalise, regex};
use crate::net::{Fault, Response};
use crate::record::{Document, Meta, Span};
use crate::search::Found;

#[track_caller]
pub fn assert_inside(span: Span, text: &str) {
    assert!(text.get(span.start..span.end).is_some(), "{span:?} is not a part of the text");
}

#[track_caller]
pub fn assert_date(date: Option<&str>) {
    let form = regex!(r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$");
    assert!(date.is_none_or(|date| form.is_match(date)), "{date:?} is no date");
}

pub fn assert_sound(Document { meta, text, marks }: &Document) {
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

/// Fuzzes a service's reader. An input is a body, which may follow a status and a space.
pub fn replies(name: &str, read: impl Fn(&Response) -> Result<Vec<Found>, Fault>) {
    let results = std::cell::Cell::new(0);
    super::run(name, &[], |input| {
        for found in read(&Response::from(input)).into_iter().flatten() {
            assert_sound(&found.document);
            assert_inside(found.passage, &found.document.text);
            assert!(found.score.is_finite());
            results.set(results.get() + 1);
        }
    });
    assert!(results.get() > 0, "no seed gives a result");
}

impl From<&[u8]> for Response {
    fn from(input: &[u8]) -> Self {
        let given = input.split_at_checked(4).and_then(|(status, body)| {
            Some((str::from_utf8(status).ok()?.strip_suffix(' ')?.parse().ok()?, body))
        });
        let (status, body) = given.unwrap_or((200, input));
        let url = "http://127.0.0.1:0".parse().unwrap();
        Self { url, status, headers: Default::default(), body: body.into() }
    }
}
