//! A record's identifiers, title and author, in the form in which they are compared.

use super::vocabulary::VOCABULARY;
use inquest_common::regex;
use inquest_core::record::{Document, Meta};
use inquest_document::{identifiers, retractions, words};
use std::borrow::Cow;

/// A shorter title, such as "Editorial", names no one work.
pub const DISTINCTIVE_TITLE_LETTERS: usize = 16;

pub const ID_NAMES: [&str; 3] = ["DOI", "PMID", "arXiv id"];

/// How a field of two records compares.
#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    Same,
    /// One lacks it, or it tells nothing.
    Unknown,
    Different,
}

impl Agreement {
    pub fn of<T>(both: Option<(T, T)>, is_same: impl FnOnce(T, T) -> bool) -> Self {
        both.map_or(
            Self::Unknown,
            |(a, b)| if is_same(a, b) { Self::Same } else { Self::Different },
        )
    }
}

/// In the order of `ID_NAMES`, each from its own field or else from the address.
pub fn ids(meta: &Meta) -> [Option<String>; 3] {
    let at = |site: &str| meta.url.as_deref().filter(|url| url.contains(site));
    let doi = meta.doi.as_deref().or(at("doi.org/")).and_then(identifiers::doi);
    // A preprint's DOI is its arXiv id again, and does not set it apart from the paper.
    let preprint = doi.as_deref().filter(|doi| doi.starts_with("10.48550/"));
    let arxiv =
        meta.arxiv.as_deref().or(preprint).or(at("arxiv.org/")).and_then(identifiers::arxiv);
    let pmid = meta.pmid.as_deref().or(at("pubmed")).and_then(identifiers::pmid);
    let is_preprint = preprint.is_some();
    [doi.filter(|_| !is_preprint), pmid, arxiv]
}

pub fn unspaced(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|&byte| byte > b' ')
}

pub fn has_text(document: &Document) -> bool {
    document.text != document.meta.title
}

pub fn year(meta: &Meta) -> Option<&str> {
    meta.published.as_deref()?.get(..4)
}

pub fn first_author(meta: &Meta) -> Option<String> {
    family_name(meta.authors.first()?)
}

/// The last word of the family name, from "Moss, Inga", "Moss IK" or "I. K. Moss".
pub fn family_name(name: &str) -> Option<String> {
    let family = name.split(',').next()?;
    let parts = || family.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    let is_initials = |part: &&str| {
        *part == "Jr" || part.chars().count() <= 3 && part.chars().all(char::is_uppercase)
    };
    parts().rfind(|part| !is_initials(part)).or(parts().next()).map(words::fold)
}

/// Without a label such as "RETRACTED:", or closing remarks such as "[Review] [16 refs]".
pub fn without_remarks(title: &str) -> Cow<'_, str> {
    let title = retractions::without_label(title);
    if !title.contains(['[', '(']) {
        return title.into();
    }
    let remarks = regex!(
        r"(?x)(?:[.\s]*(?:
            \[(?i:(?:published\ )?erratum\ |corrected\]|(?:see\ )?comments?\b).*
          | \(vol\.?\ [0-9].*
          | \ \[(?:(?i:review|letter|editorial|abstract[^\]]*|(?:article\ )?in\ \w+)|[0-9]+(?:\ refs)?
                |\p{Lu}\p{Ll}+(?:ese|an|sh|ch|ic|ek)(?:,\ \w+)*)\]
          | \((?i:review|multiple\ letters|(?:structured|provisional)\ abstract)\)
        ))+\.?$"
    );
    remarks.replace(title, "")
}

/// Folded, in American spelling, with Greek letters spelled out, and without remarks or articles.
pub fn title_words(title: &str) -> Vec<String> {
    let mut title = words::fold(&without_remarks(title)).replace("ae", "e").replace("oe", "e");
    if !title.is_ascii() {
        let lone = regex!(r"\p{Greek}+");
        let spelled = |found: &regex::Captures| {
            let name = found[0].parse().ok().and_then(|letter| VOCABULARY.greek.get(&letter));
            name.map_or(found[0].into(), |name| format!(" {name} "))
        };
        title = lone.replace_all(&title, spelled).into();
    }
    let all = title.split(|c: char| !c.is_alphanumeric() && c != '+');
    all.filter(|word| !matches!(*word, "" | "the" | "an" | "and"))
        .map(|word| as_digits(word).into())
        .collect()
}

pub fn as_digits(word: &str) -> &str {
    match word {
        "i" | "one" => "1",
        "ii" | "two" => "2",
        "iii" | "three" => "3",
        "iv" | "four" => "4",
        _ => word,
    }
}

pub fn is_typo(a: &str, b: &str) -> bool {
    a.len().max(b.len()) >= 6
        && a.len().max(b.len()) < 200
        && a.chars().next() == b.chars().next()
        && a.chars().chain(b.chars()).all(|c| c.is_ascii_alphabetic())
        && strsim::osa_distance(a, b) == 1
}
