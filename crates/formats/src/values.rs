//! Turns a record's values into a document.

use super::field_text::{plain, plain_line};
use super::fields::{Field, Record};
use super::speakers;
use inquest_common::regex;
use inquest_common::text::{normalise, one_line};
use inquest_document::identifiers;
use inquest_document::{Document, Meta};
use std::collections::HashSet;

/// `None` for a blank record. The date is left to the caller, which knows the file's habits,
/// and so is the key of a record that has nothing to be known by.
pub fn document(record: &mut Record) -> Option<Document> {
    let text = record.take(Field::Text).map(|text| normalise(plain(text).trim()));
    let mut line = |field| record.take(field).map(|it| one_line(&it)).filter(|it| !it.is_empty());
    let title = line(Field::Title).map(plain_line).unwrap_or_default();
    let text = text.filter(|text| !text.trim().is_empty()).unwrap_or_else(|| title.clone());
    if text.is_empty() {
        return None;
    }
    let url = line(Field::Url).map(first_address);
    let mut meta = Meta {
        title,
        authors: line(Field::Authors).map(|list| authors(&plain_line(list))).unwrap_or_default(),
        publisher: line(Field::Publisher).map(plain_line),
        venue: line(Field::Venue).map(plain_line),
        doi: line(Field::Doi).and_then(|doi| identifiers::doi(&doi)),
        pmid: line(Field::Pmid).and_then(|pmid| identifiers::pmid(&pmid)),
        arxiv: line(Field::Arxiv).and_then(|id| identifiers::arxiv(&id)),
        ..Meta::default()
    };
    let page = || url.clone().filter(|url| identifiers::page(url).is_some());
    let key = line(Field::Id).or_else(|| meta.doi.clone()).or_else(page);
    meta.key = key.or_else(|| Some(format!("pmid:{}", meta.pmid.as_ref()?))).unwrap_or_default();
    meta.url = url;
    meta.retracted = record.retracted;
    let mut details = std::mem::take(&mut record.details);
    details.paper.organisations.iter_mut().for_each(|name| *name = plain_line(one_line(name)));
    *meta.paper = details.finish(&text);
    let listed = HashSet::<_>::from_iter(meta.authors.clone());
    meta.authors
        .extend(meta.paper.organisations.iter().filter(|it| !listed.contains(*it)).cloned());
    Some(Document { meta, marks: speakers::marks(&text), text, ..Document::default() })
}

fn first_address(list: String) -> String {
    match list.split_once(' ') {
        Some((first, _)) if first.contains("://") => first.trim_end_matches([';', ',']).into(),
        _ => list,
    }
}

/// "Moss, I.; Reed, T.", "Moss I., Reed T.", "Moss, I., Reed, T." or "Inga Moss and Tom Reed".
fn authors(list: &str) -> Vec<String> {
    let names = |parts: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        parts.map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
    };
    if list.contains([';', '|']) {
        return names(&mut list.split([';', '|']));
    }
    let mut authors: Vec<String> = Vec::new();
    for group in regex!(" (?:and|&) ").split(list) {
        let pieces = names(&mut group.split(','));
        let is_inverted =
            matches!(&pieces[..], [family, given] if !family.contains(' ') || !given.contains(' '));
        for (at, piece) in pieces.into_iter().enumerate() {
            let is_initials = regex!(r"^(?:\p{Lu}[. -]*){1,4}$|^Jr\.?$").is_match(&piece);
            match authors.last_mut().filter(|_| at > 0 && (is_inverted || is_initials)) {
                Some(family) => family.extend([", ", &piece]),
                None => authors.push(piece),
            }
        }
    }
    authors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_authors_are_split_between_people() {
        for (list, first) in [
            ("Moss, I.; Reed, T.", "Moss, I."),
            ("Moss I., Reed T.", "Moss I."),
            ("Moss, I. K., Reed, T.", "Moss, I. K."),
            ("Moss, Inga and Reed, Tom", "Moss, Inga"),
            ("Inga Moss, Tom Reed", "Inga Moss"),
        ] {
            assert_eq!((authors(list).len(), &*authors(list)[0]), (2, first), "{list}");
        }
    }
}
