//! Each name must be in a cited quote or in its source's record.

use super::cited::Cited;
use super::refusal::{Checked, unsupported};
use super::tokens::{Token, has};
use super::vocabulary::{Class, are_synonyms};
use inquest_document::english;
use std::collections::HashSet;

/// Names that start with this many of the same letters are forms of one: Canada and Canadian.
const ROOT: usize = 5;

/// `names` are the terms that are names anywhere in the run. Those in `asked` need no source,
/// so long as they are given no figure.
pub fn check(
    words: &[Token],
    cited: &[&Cited],
    names: &HashSet<String>,
    asked: &[Token],
) -> Checked {
    for (at, word) in words.iter().enumerate().filter(|(_, it)| it.is_word()) {
        let next = words.get(at + 1);
        // A first word has a capital anyway.
        let opens_name = at == 0
            && word.text.starts_with(char::is_uppercase)
            && (names.contains(&word.term)
                || !english::is_word(&word.text)
                    && next.is_some_and(|it| it.is_name || it.is("said reported found should et")));
        let is_asked = has(asked, &word.term) && !is_given_figure(&words[at + 1..]);
        let is_defined = word.depth > 0 && abbreviates(word, &words[..at]);
        let needs_source = !word.is("dr mr ms mrs prof inc ltd corp") && word.text.len() > 1;
        if (word.is_name || opens_name)
            && needs_source
            && !is_asked
            && !is_defined
            && !is_known(word, cited)
        {
            return unsupported(format!(
                "the name {} is in none of the cited quotes or their records",
                word.text
            ));
        }
    }
    Ok(())
}

/// Whether the words after a name make a figure its own: it comes before any "should" or
/// other name, or it follows "its".
fn is_given_figure(rest: &[Token]) -> bool {
    let has_figure = |words: &[Token], most: usize| {
        let own = words.iter().skip_while(|it| it.is_name).take(most);
        own.take_while(|it| !it.is_name && it.class != Class::Hedge && !it.is("must"))
            .any(|it| it.amount().is_some())
    };
    has_figure(rest, rest.len())
        || (0..rest.len()).any(|at| rest[at].is("its their") && has_figure(&rest[at..], 5))
}

pub fn is_known(word: &Token, cited: &[&Cited]) -> bool {
    let is_plain = |it: &Token| it.text.chars().skip(1).all(char::is_lowercase);
    let is_form = |it: &Token| {
        let shared = word.term.chars().zip(it.term.chars()).take_while(|(a, b)| a == b).count();
        let shorter = word.term.len().min(it.term.len());
        it.term == word.term
            || are_synonyms(&it.term, &word.term)
            || is_plain(word) && shared >= ROOT && shared + 1 >= shorter
    };
    let mut texts = cited.iter().flat_map(|it| it.texts());
    texts.any(|text| text.iter().any(is_form) || abbreviates(word, text))
}

/// Whether the word is the initials of words in the text, as "RCTs" can be.
fn abbreviates(word: &Token, text: &[Token]) -> bool {
    let short = word.text.trim_end_matches('s');
    // Two letters fit too much by chance, unless they are those of a name.
    let initial = |it: &Token| {
        let first = it.text.chars().next().filter(|c| short.len() > 2 || c.is_uppercase());
        first.filter(|_| it.text.len() > 3).map_or(' ', |c| c.to_ascii_uppercase())
    };
    let initials = || String::from_iter(text.iter().filter(|it| !it.is("of and for")).map(initial));
    short.len() > 1 && short.bytes().all(|it| it.is_ascii_uppercase()) && initials().contains(short)
}
