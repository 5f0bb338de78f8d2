//! The words between a measure and its amount: whether they join the two, and which way they point.

use super::phrases::{tail, tokens};
use super::vocabulary::WORDS;
use inquest_common::pattern;
use inquest_document::words::listed;

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    tokens(text).into_iter().map(|it| it.of(text))
}

fn is_link(word: &str) -> bool {
    listed(", : ( ) ~ - – — + .", word)
        || [&WORDS.links, &WORDS.rises, &WORDS.falls].iter().any(|list| listed(list, word))
}

/// Whether only verbs and small words stand in a gap.
pub fn joins(gap: &str) -> bool {
    words(gap).all(is_link) && (gap.contains('(') || !gap.contains(')'))
}

/// Whether nothing in a gap turns to another subject. A market's size is worded too freely for `joins`.
pub fn carries(gap: &str) -> bool {
    words(gap).filter(|it| !is_link(it)).count() <= 6
        && !words(gap).any(|it| listed(&WORDS.breaks, it))
        && words(gap).next_back().is_none_or(|it| is_link(it) || it.ends_with("ed"))
}

/// 1 or -1, if the last of these words that points anywhere points up or down.
pub fn direction(gap: &str) -> Option<f64> {
    // In "rang up", the word belongs to the verb.
    let gap = pattern!(r"\b(?:rang|racked|chalked|notched|clocked|made|adds?|added) +up\b")
        .replace_all(gap, "");
    words(&gap).rev().find_map(|word| match () {
        () if listed(&WORDS.rises, word) => Some(1.0),
        () if listed(&WORDS.falls, word) => Some(-1.0),
        () => None,
    })
}

/// The direction in "a 5% fall" or "3% higher".
pub fn direction_after(after: &str) -> Option<f64> {
    let noun = pattern!(
        r"^ +(?:(?:compound|annual|yearly|revenue|sales|sequential|comparable) +)*(increase|rise|jump|gain|growth|cagr|higher|decrease|decline|drop|fall|lower|reduction)\b"
    );
    direction(&noun.captures(after)?[1])
}

/// The preposition before an amount, past words such as "about".
pub fn preposition(before: &str) -> &str {
    let hedges = "about around roughly approximately nearly almost some over more than just under a an record estimated only negative least less well ~";
    words(tail(before, 80)).rev().find(|it| !listed(hedges, it)).unwrap_or_default()
}

/// Whether an amount is what another is compared with.
pub fn is_base(before: &str) -> bool {
    let word = preposition(before);
    listed("from versus vs against", word)
        || pattern!(r"\b(?:compared (?:to|with)|vs\.|versus)(?: +[a-z]+){0,5} *$")
            .is_match(tail(before, 70))
}
