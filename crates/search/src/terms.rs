//! A query's words, ready for a service's own syntax.

use inquest_common::regex;
use inquest_core::record::Proposal;
use inquest_document::lexicon::LEXICON;
use inquest_document::words;
use std::collections::HashSet;

/// Each item is letters, digits and spaces only, so none can be taken for syntax. An item
/// with a space is a phrase. No item is an operator such as `AND` or `NOT`.
pub struct Terms {
    /// A result should have all of these.
    pub all: Vec<String>,
    /// And one of these, if there are any.
    pub any: Vec<String>,
}

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Phrase,
    Name,
    Word,
    Vague,
}

impl Rank {
    fn of(word: &str) -> Self {
        let vague = [&LEXICON.generic, &LEXICON.frame, &LEXICON.up, &LEXICON.down, &LEXICON.better];
        if vague.iter().any(|list| list.contains(&words::term(word))) {
            Self::Vague
        } else if word.contains(char::is_uppercase) {
            Self::Name
        } else {
            Self::Word
        }
    }
}

/// Only the letters and digits, and no operator.
fn plain(text: &str) -> String {
    let piece = |piece: regex::Match| match piece.as_str() {
        operator @ ("AND" | "OR" | "NOT" | "ANDNOT" | "NEAR") => operator.to_lowercase(),
        other => other.into(),
    };
    Vec::from_iter(regex!(r"[\p{L}\p{N}\p{M}]+").find_iter(text).map(piece)).join(" ")
}

impl Terms {
    /// Where words are ANDed a long query matches nothing, so only the `most` telling are kept.
    pub fn new(query: &Proposal, most: usize) -> Self {
        let any = query.any_of.iter().map(|word| plain(word));
        let any = Vec::from_iter(any.filter(|word| !word.is_empty()));
        let (mut items, mut seen) = (Vec::new(), HashSet::<String>::from_iter(any.clone()));
        for (at, part) in query.text.split('"').enumerate() {
            if at % 2 == 1 {
                seen.insert(plain(part));
                items.push((Rank::Phrase, plain(part)));
                continue;
            }
            // "COVID-19" and "vitamin D" are each one thing.
            for word in regex!(r"[^\s]+(?: \p{Lu}\b)?").find_iter(part) {
                let word = plain(word.as_str());
                if !words::is_stop_word(&word) && seen.insert(word.clone()) {
                    items.push((Rank::of(&word), word));
                }
            }
        }
        items.retain(|item| !item.1.is_empty());
        let has_enough = items.iter().filter(|item| item.0 < Rank::Vague).count() >= 2;
        let mut order: Vec<usize> =
            (0..items.len()).filter(|&at| items[at].0 < Rank::Vague || !has_enough).collect();
        // Longer words are the rarer ones.
        order.sort_by_key(|&at| (items[at].0, std::cmp::Reverse(items[at].1.len().min(6))));
        order.truncate(most);
        order.sort_unstable();
        Self { all: order.into_iter().map(|at| items[at].1.clone()).collect(), any }
    }

    /// The usual Boolean syntax: `a AND "b c" AND (d OR e)`. `and` is what joins required
    /// items, and `prefix` goes before each.
    pub fn boolean(&self, and: &str, prefix: &str) -> String {
        let item = |item: &String| {
            if item.contains(' ') {
                format!("{prefix}\"{item}\"")
            } else {
                format!("{prefix}{item}")
            }
        };
        let any = match self.any.as_slice() {
            [] => None,
            [one] => Some(item(one)),
            several => {
                Some(format!("({})", several.iter().map(item).collect::<Vec<_>>().join(" OR ")))
            }
        };
        self.all.iter().map(item).chain(any).collect::<Vec<_>>().join(and)
    }

    /// Plain words, for a service that ranks and has no operators; `extra` of `any` are added.
    pub fn plain(&self, extra: usize) -> String {
        self.all
            .iter()
            .chain(self.any.iter().take(extra))
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use inquest_core::record::Purpose;

    #[test]
    fn syntax_is_dropped_and_vague_words_go_first() {
        let mut query = Proposal::new(
            Purpose::Opening,
            "vitamin D reduce risk: (falls)* NOT COVID-19? failed unchanged",
            "",
            1,
        );
        query.any_of = vec!["failed".into(), "unchanged".into()];
        let expected = r#""vitamin D" AND falls AND "COVID 19" AND (failed OR unchanged)"#;
        assert_eq!(Terms::new(&query, 3).boolean(" AND ", ""), expected);
    }
}
