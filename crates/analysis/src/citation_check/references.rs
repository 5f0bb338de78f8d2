//! Claim ids, and the links, citations and quotations that a model might invent.

use super::cited::Cited;
use super::refusal::{Checked, unsupported};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::ClaimId;
use inquest_document::{origins, words};
use regex::Regex;

/// The text on one line without markup, and the claim ids that were written in it.
pub fn clean(text: &str) -> (String, Vec<String>) {
    // "(C3)" may be a protein, so round brackets count only in lower case.
    let marks = regex!(
        r"(?:,? ?(?:\[\^?(?i:(?:claims? )?c[0-9]+(?:(?:[,; ]|and)+c[0-9]+)*)\]|\((?:claims? )?c[0-9]+(?:(?:[,; ]|and)+c[0-9]+)*\)))+"
    );
    let text = one_line(text).replace("**", "").replace('`', "");
    let ids = marks.find_iter(&text).flat_map(|mark| regex!("[0-9]+").find_iter(mark.as_str()));
    let ids = ids.map(|id| format!("c{}", id.as_str())).collect();
    let text = marks.replace_all(&text, "");
    (regex!(r"^(?:(?:#+|[-*•>]) )+").replace(text.trim(), "").into(), ids)
}

/// The ids in one of a model's citations: `c3`, `[C3]`, `3` or `c3, c5`.
pub fn ids(cite: &str) -> Option<Vec<ClaimId>> {
    let parts = cite.split(|c: char| c.is_whitespace() || "[](),;".contains(c));
    let id = |part: &str| part.strip_prefix(['c', 'C']).unwrap_or(part).parse().ok().map(ClaimId);
    parts.filter(|part| !part.is_empty()).map(id).collect()
}

pub fn links(text: &str) -> impl Iterator<Item = &str> {
    let links = regex!(
        r"(?i)\b[a-z]+://\S*|\bwww\.\S+|\b(?:mailto|javascript):\S+|\]\([^)\s]*[/.#:][^)\s]*\)"
    );
    links.find_iter(text).map(|found| found.as_str().trim_end_matches(['.', ',', ';', ')']))
}

/// Domains, addresses, identifiers, tags and numbered marks.
fn pointers(text: &str) -> impl Iterator<Item = &str> {
    let others = regex!(
        r"(?i)\b10\.[0-9]{4,9}/\S*[\w]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b(?:doi|pmid|arxiv):\s?\S*\w|\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}\b|\[\^?(?:[cdnqs]|ref\.? ?|source )?[0-9]{1,3}(?:[,;–-] ?c?[0-9]{1,3})*\]|【[^】]*】|</?[a-z]+(?: [a-z]+=[^<>]*)?/?>"
    );
    let dotted = regex!(r"(?:[\p{L}0-9-]+\.)+(?:[a-z]{2,}|[A-Z]{2,})\b(?:/\S*\w)?");
    let domains = dotted.find_iter(text).filter(|found| {
        let host = found.as_str().split('/').next().unwrap_or_default().to_lowercase();
        let is_reserved = regex!(r"\.(?:example|test|invalid|local|internal)$").is_match(&host);
        is_reserved || origins::has_public_suffix(&host)
    });
    others.find_iter(text).chain(domains).map(|found| found.as_str())
}

fn author_and_year() -> &'static Regex {
    regex!(
        r"(\p{Lu}[\p{L}'’-]+) et al\b\.?,? ?\(?((?:19|20)[0-9]{2})?|\((\p{Lu}\p{Ll}[\p{L}'’-]+)(?: (?:and|&) \p{Lu}\p{L}+)?, ((?:19|20)[0-9]{2})[a-z]?[);]"
    )
}

/// Whether the text holds a URL, a bare domain, a DOI or a citation mark.
pub fn has_reference(text: &str) -> bool {
    links(text).chain(pointers(text)).next().is_some() || author_and_year().is_match(text)
}

pub fn check(text: &str, cited: &[&Cited]) -> Checked {
    let is_given = |part: &str| cited.iter().any(|it| it.holds_link(part));
    let rest = links(text).fold(text.to_string(), |rest, link| rest.replace(link, " "));
    if let Some(pointer) = links(text).chain(pointers(&rest)).find(|it| !is_given(it)) {
        return unsupported(format!("{pointer} is in none of the cited quotes; leave it out"));
    }
    for found in author_and_year().captures_iter(text) {
        let parts = || found.iter().skip(1).flatten().map(|part| words::terms(part.as_str()));
        let is_one_work = |it: &&Cited| parts().flatten().all(|term| it.knows(&term));
        if !cited.iter().any(is_one_work) {
            return unsupported(format!(
                "the reference \"{}\" is to none of the cited sources",
                found[0].trim()
            ));
        }
    }
    let quoted = regex!(
        r#""([^"]+)"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」|(?:^|[ (])['‘](\w.*?)['’](?:$|\W)"#
    );
    for found in quoted.captures_iter(text) {
        let inside = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
        // A title in quotation marks is a name, whose words the quotes may give apart.
        let is_titled = |word: &str| !word.starts_with(char::is_lowercase) || word.len() < 4;
        let is_title = inside.starts_with(char::is_uppercase) && inside.split(' ').all(is_titled);
        let parts = Vec::from_iter(
            regex!(r"\[?(?:\.\.\.|…)\]?")
                .split(inside)
                .map(|it| it.trim_matches(['.', ',', ';', ' '])),
        );
        let is_quoted = |it: &&Cited| parts.iter().all(|part| it.holds_text(part));
        let has_word = |word: &str| cited.iter().any(|it| it.holds_text(word));
        let is_named = is_title && words::keywords(inside).into_iter().all(has_word);
        if !is_named && !cited.iter().any(is_quoted) {
            return unsupported(format!(
                "the quotation \"{inside}\" is in none of the cited quotes"
            ));
        }
    }
    Ok(())
}
