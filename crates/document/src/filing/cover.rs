//! Reads whose filing, release or call a document is, and for what period, from its first pages.
//! A wrong company or period misleads every answer, so whatever is in doubt is left out.

use super::text::{OPENING_BYTES, head};
use super::{announcement, form};
use crate::structure::outline::lines::lines;
use crate::{Document, firms, words};
use inquest_common::pattern;
use regex::Regex;
use std::collections::BTreeMap;

/// A name's usual spelling is sought in this much.
const SPELLING_BYTES: usize = 100_000;
const MAX_NAME_BYTES: usize = 100;

impl Document {
    /// Fills in `Meta::filing`, unless the file's tags did, and names and dates the document by it.
    pub fn read_cover(&mut self) {
        let Self { meta, text, structure, .. } = self;
        let opening = lines(text, structure).take_while(|line| line.span.start < OPENING_BYTES);
        let opening = Vec::from_iter(opening.map(|line| line.text)).join("\n");
        let opening = head(&opening, OPENING_BYTES);
        let found = meta.filing.take().or_else(|| form::read(opening, text, &structure.tables));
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
            // A headline is a good title. A file's name or its properties seldom are.
            if !opening.contains(&meta.title) && !meta.title.contains(&filing.company)
                || meta.title.is_empty()
            {
                meta.title = filing.title();
            }
        }
        // A cover may show the company only as a logo.
        meta.filing = Some(filing).filter(|it| !it.company.is_empty());
    }
}

/// "Boeing" for "THE BOEING COMPANY": without the legal form, and in the text's own capitals.
fn usual_name(name: &str, text: &str) -> String {
    // The SEC's register adds the state, as in "NORVIK CORP /DE/".
    let name = pattern!(r"^(?i-u:the) | ?/[A-Za-z]{2,3}/?$").replace_all(name.trim(), "");
    let name = firms::firm(&name);
    let name = pattern!(r"(?: &| (?i-u:and))?(?: (?i-u:company)| [NS]\.[VA]\.| L\.P\.)?$")
        .replace(&name, "");
    if name.contains(char::is_lowercase) || name.is_empty() || name.len() > MAX_NAME_BYTES {
        return name.into();
    }
    // Small capitals may be read with spaces inside the words, and the register drops hyphens.
    let letters = name.chars().filter(|c| !matches!(c, ' ' | '-'));
    let letters = Vec::from_iter(letters.map(|c| regex::escape(&c.to_string()))).join("[ -]?");
    // Headings are in capitals whatever the name is, so only running text counts.
    let in_prose = Regex::new(&format!(r"((?i:{letters}))(?:['’]s|,? [A-Z]?[a-z])"));
    let mut spellings = BTreeMap::new();
    for found in in_prose.iter().flat_map(|it| it.captures_iter(head(text, SPELLING_BYTES))) {
        let spelling = found.get(1).map(|it| it.as_str());
        let spelling = spelling.filter(|it| !it.starts_with(char::is_lowercase));
        spelling.into_iter().for_each(|it| *spellings.entry(it).or_insert(0) += 1);
    }
    let commonest = spellings.into_iter().max_by_key(|it| it.1).map(|it| it.0.into());
    commonest.unwrap_or_else(|| match name.len() {
        ..=4 => name.into(),
        _ => Vec::from_iter(name.to_lowercase().split(' ').map(words::capital)).join(" "),
    })
}
