//! Puts the names of amounts into one form, so that "net sales" in a filing meets "revenue".

use crate::question::OPEN_WORDS;
use inquest_common::regex;
use inquest_document::words;
use std::collections::BTreeSet;

/// Opens the one term that stands for a measure. No word's term does.
const MEASURE: char = '=';
/// A filing defines the short names of its parts within this many bytes.
const DEFINING_BYTES: usize = 40_000;

/// What moves, as in "Marine revenue".
#[derive(Clone, Default)]
pub struct Amount {
    pub terms: BTreeSet<String>,
    /// It is named as a loss, so its rise is the measure's fall.
    pub is_inverse: bool,
    /// Less of it is better.
    pub is_burden: bool,
}

impl Amount {
    pub fn measures(&self) -> impl Iterator<Item = &String> {
        self.terms.iter().filter(|it| is_measure(it))
    }
}

pub fn is_measure(term: &str) -> bool {
    term.starts_with(MEASURE)
}

struct Name {
    terms: Vec<String>,
    stands_for: String,
    is_inverse: bool,
}

/// The longest come first.
pub struct Names(Vec<Name>);

impl Names {
    /// Those of measures, and those that a text shortens: "Marine Services (MS)".
    pub fn new(text: &str) -> Self {
        let mut names = Vec::new();
        for measure in &OPEN_WORDS.measures {
            let stands_for = format!("{MEASURE}{}", measure.split(',').next().unwrap_or_default());
            for (side, list) in measure.split('/').enumerate() {
                let name = |it| Name {
                    terms: words::terms(it),
                    stands_for: stands_for.clone(),
                    is_inverse: side > 0,
                };
                names.extend(list.split(',').map(name));
            }
        }
        let defined =
            regex!(r"((?:[A-Z][A-Za-z-]+,? (?:& |and )?){2,8})\(([A-Z][A-Za-z]{1,4}[A-Zm])\)");
        for found in defined.captures_iter(&text[..text.floor_char_boundary(DEFINING_BYTES)]) {
            let name = Name {
                terms: words::terms(&found[1]),
                stands_for: words::term(&found[2]),
                is_inverse: false,
            };
            names.push(name);
        }
        names.retain(|it| !it.terms.is_empty());
        names.sort_by_key(|it| std::cmp::Reverse(it.terms.len()));
        Self(names)
    }

    pub fn read(&self, text: &str) -> Amount {
        let mut said = words::words(text);
        let is_burden = said.iter().any(|word| OPEN_WORDS.burdens.has(&word.term));
        let mut amount = Amount { is_burden, ..Amount::default() };
        said.retain(|word| word.term != "s");
        let mut rest = &said[..];
        while let Some(word) = rest.first() {
            let opens = |name: &&Name| {
                rest.iter().map(|it| &it.term).take(name.terms.len()).eq(&name.terms)
            };
            let name = self.0.iter().find(opens);
            let is_plain = word.is_stop
                || OPEN_WORDS.plain.has(&word.term)
                || word.term.contains(char::is_numeric);
            match name {
                Some(name) => {
                    amount.terms.insert(name.stands_for.clone());
                    amount.is_inverse |= name.is_inverse;
                }
                None if is_plain => {}
                None => _ = amount.terms.insert(word.term.clone()),
            }
            rest = &rest[name.map_or(1, |it| it.terms.len())..];
        }
        amount
    }
}
