//! The outline of any document that is no filing: the reader's levels, refined by numbers and by
//! the usual names of a paper's sections.

use super::entry::Entry;
use super::node::Node;
use super::vocabulary::VOCABULARY;
use crate::structure::SectionRole;
use inquest_common::pattern;
use std::collections::HashSet;

/// Below any numbered heading.
const SUBSECTION: u8 = 9;

/// The headings among the lines that are evidence.
pub fn nodes(entries: &[Entry], title: &str) -> Vec<Node> {
    let role = |it: &Entry| it.stated.or_else(|| VOCABULARY.paper.role(&it.name));
    let titles = entries.iter().enumerate().filter(|(_, it)| it.is_title());
    let titles = titles.filter(|(_, it)| it.excluded.is_none());
    let mut found = Vec::from_iter(titles.map(|(at, it)| (at, it, role(it))));
    // Where nothing is marked, as in plain text, the usual names stand on lines of their own.
    let is_named =
        |it: &(usize, &Entry, Option<SectionRole>)| it.1.line.row.is_none() && it.2.is_some();
    let names: HashSet<_> = found.iter().filter(|it| is_named(it)).map(|it| &it.1.name).collect();
    let is_plain = names.len() >= 3 && found.iter().filter(|it| it.1.level.is_some()).count() <= 1;
    found.retain(|it| it.1.level.is_some() || is_plain && is_named(it));
    // The title stands over everything, so it tells no section from another.
    if let [(at, first, None), rest @ ..] = &found[..] {
        let is_above = !rest.is_empty() && rest.iter().all(|it| it.1.level > first.level);
        if first.line.text == title || *at == 0 && is_above {
            found.remove(0);
        }
    }
    let last = |role| found.iter().rposition(|it| it.2 == Some(role));
    let methods = last(SectionRole::Methods).zip(last(SectionRole::Results));
    // If the reader saw no levels in the methods and results, it cannot tell them.
    let is_flat = methods
        .is_some_and(|(a, b)| found[a.min(b)..].iter().all(|it| it.1.level <= found[a].1.level));
    let node = |&(at, entry, role): &(usize, &Entry, Option<SectionRole>)| {
        let text = &*entry.line.text;
        let is_appendix = pattern!(r"^(?i-u:appendi|annex|supplement)").is_match(text);
        let depth = match pattern!(r"^(?:[0-9]{1,2}|[A-Z]\.[0-9]+)(?:\.[0-9]{1,2})*[.)]? ")
            .find(text)
        {
            Some(number) => number.as_str().trim_end_matches(['.', ' ']).split('.').take(8).count(),
            None if is_flat && role.is_none() && !is_appendix => SUBSECTION.into(),
            None => 1,
        };
        let rank = (entry.level.unwrap_or(u8::MAX), depth as u8);
        let is_leaf = is_flat && role == Some(SectionRole::Declarations);
        Node { is_leaf, ..Node::new(at, text, rank, role.filter(|it| it.is_evidence())) }
    };
    found.iter().map(node).collect()
}
