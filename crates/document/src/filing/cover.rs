//! Reads whose filing, release or call a document is, and for what period, from its first pages.
//! A wrong company or period misleads every answer, so whatever is in doubt is left out.

use super::{announcement, form};
use crate::structure::outline::lines::lines;
use crate::{Document, firms, words};
use inquest_common::pattern;
use std::collections::BTreeMap;

/// How much of a text counts as its first pages.
const OPENING_BYTES: usize = 8000;
/// A name's usual spelling is sought in this much.
const SPELLING_BYTES: usize = 100_000;

impl Document {
    /// Fills in `Meta::filing`, unless the file's tags did, and names and dates the document by it.
    pub fn read_cover(&mut self) {
        let Self { meta, text, structure, .. } = self;
        let opening = lines(text, structure).take_while(|line| line.span.start < OPENING_BYTES);
        let opening = Vec::from_iter(opening.map(|line| line.text)).join("\n");
        let opening = head(&opening, OPENING_BYTES);
        let found = meta.filing.take().or_else(|| form::read(opening, text));
        let Some(mut filing) = found.or_else(|| announcement::read(&meta.title, opening, text))
        else {
            return;
        };
        filing.company = usual_name(&filing.company, text);
        if filing.is_form() {
            meta.title = filing.title();
            // A reader may have taken the period's end for a dateline.
            let stated = meta.published.take().filter(|day| Some(day) > filing.period_end.as_ref());
            meta.published = form::signed(text, filing.period_end.as_deref()).or(stated);
        } else {
            meta.published = meta.published.take().or_else(|| announcement::date(opening));
            if !meta.title.contains(' ') || meta.title == meta.key {
                meta.title = filing.title();
            }
        }
        meta.filing = Some(filing);
    }
}

pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// "Boeing" for "THE BOEING COMPANY": without the legal form, and in the text's own capitals.
fn usual_name(name: &str, text: &str) -> String {
    // The SEC's register adds the state, as in "NORVIK CORP /DE/".
    let name = pattern!(r"^(?i-u:the) | ?/[A-Za-z]{2,3}/?$").replace_all(name.trim(), "");
    let name = firms::firm(&name);
    let name = pattern!(r"(?: &| (?i-u:and))?(?: (?i-u:company)| [NS]\.[VA]\.| L\.P\.)?$")
        .replace(&name, "");
    if name.contains(char::is_lowercase) || name.is_empty() {
        return name.into();
    }
    let text = head(text, SPELLING_BYTES);
    let mut spellings = BTreeMap::new();
    for (at, _) in text.to_ascii_uppercase().match_indices(&*name) {
        let (spelling, after) = text[at..].split_at(name.len());
        // Headings are in capitals whatever the name is, so only running text counts.
        if pattern!(r"^(?:['’]s|,? (?:[A-Z]?[a-z]|[A-Z][a-z]*\.))").is_match(after)
            && !spelling.starts_with(char::is_lowercase)
        {
            *spellings.entry(spelling).or_insert(0) += 1;
        }
    }
    let commonest = spellings.into_iter().max_by_key(|it| it.1).map(|it| it.0.into());
    commonest.unwrap_or_else(|| match name.len() {
        ..=4 => name.into(),
        _ => Vec::from_iter(name.to_lowercase().split(' ').map(words::capital)).join(" "),
    })
}
