//! Each name must be in a cited quote or in its source's record.

use super::cited::Cited;
use super::tokens::{Token, has};
use super::vocabulary::Class;
use std::collections::HashSet;

/// After one of these, a sentence's first word is who did something.
const DEEDS: &str =
    "said says reported reports found announced showed concluded wrote stated noted told et";

/// `names` are the terms that are names anywhere in the run. Those in `asked` need no source,
/// so long as they are given no figure.
pub fn check(
    tokens: &[Token],
    cited: &[&Cited],
    names: &HashSet<String>,
    asked: &[Token],
) -> Result<(), String> {
    for (at, token) in tokens.iter().enumerate() {
        let is_name = token.is_name || opens_with_name(&tokens[at..], cited, names);
        let needs_source = token.class != Class::Small && !token.is("dr mr ms mrs prof");
        let is_asked = has(asked, &token.term) && !is_given_figure(&tokens[at + 1..]);
        if is_name && needs_source && !is_asked && !is_known(token, cited) {
            return Err(format!(
                "the name {} is in none of the cited quotes or their records",
                token.text
            ));
        }
    }
    match tokens.windows(2).find(|pair| is_spliced(pair, cited)) {
        Some(pair) => Err(format!(
            "the name {} {} is in none of the cited quotes or their records",
            pair[0].text, pair[1].text
        )),
        None => Ok(()),
    }
}

/// Whether the words after a name make a figure its own: it comes before any "should" or
/// other name, or it follows "its".
fn is_given_figure(rest: &[Token]) -> bool {
    let is_figure = |it: &Token| it.amount.is_some_and(|it| !it.is_date() && !it.is_year());
    let after_name = rest.iter().skip_while(|it| it.is_name);
    let mut stated =
        after_name.take_while(|it| !it.is_name && !it.is("should could must might may"));
    let is_owned = |at: usize| {
        rest[at].is("its their")
            && rest[at..].iter().take(5).take_while(|it| !it.is_name).any(is_figure)
    };
    stated.any(is_figure) || (0..rest.len()).any(is_owned)
}

pub fn is_known(token: &Token, cited: &[&Cited]) -> bool {
    cited.iter().any(|it| it.knows(&token.term) || it.texts().any(|text| abbreviates(token, text)))
}

/// Whether the token is the initials of words in the text, as "RCTs" can be.
fn abbreviates(token: &Token, text: &[Token]) -> bool {
    let short = token.text.trim_end_matches('s');
    if short.len() < 2 || !short.bytes().all(|it| it.is_ascii_uppercase()) {
        return false;
    }
    // Two letters fit too much by chance, unless they are those of a name.
    let counts = |it: &Token| {
        it.class != Class::Small && (short.len() > 2 || it.text.starts_with(char::is_uppercase))
    };
    let words = text.iter().filter(|it| !it.is("of and for"));
    let initials: String =
        words.map(|it| it.lower.chars().next().filter(|_| counts(it)).unwrap_or(' ')).collect();
    initials.contains(&short.to_lowercase())
}

/// A first word has a capital anyway, so only the words beside it can show that it is a name.
fn opens_with_name(tokens: &[Token], cited: &[&Cited], names: &HashSet<String>) -> bool {
    let [first, next, ..] = tokens else { return false };
    if !first.is_word() || !first.text.starts_with(char::is_uppercase) {
        return false;
    }
    let takes_place_of_name = || {
        let mut pairs = cited.iter().flat_map(|it| &it.sentences).flat_map(|it| it.windows(2));
        next.class != Class::Small
            && pairs.any(|pair| {
                (pair[0].is_name || names.contains(&pair[0].term)) && pair[1].lower == next.lower
            })
    };
    let is_plain = ["s", "ly", "ing"].iter().any(|ending| first.lower.ends_with(ending));
    let is_advised = next.is_name && tokens.get(2).is_some_and(|it| it.is("should"));
    names.contains(&first.term)
        || is_advised
        || !is_plain && (next.is(DEEDS) || takes_place_of_name())
}

/// Whether a name is made of the halves of two others.
fn is_spliced(pair: &[Token], cited: &[&Cited]) -> bool {
    let is_name = |pair: &&[Token]| {
        pair[1].gap == " "
            && pair.iter().all(|it| {
                it.is_word()
                    && it.text.starts_with(char::is_uppercase)
                    && it.text.ends_with(char::is_lowercase)
            })
    };
    let texts = cited.iter().flat_map(|it| it.sentences.iter().chain(&it.people));
    let known: Vec<_> = texts.flat_map(|it| it.windows(2)).filter(is_name).collect();
    let is_whole = |text: &Vec<Token>| {
        text.windows(2).any(|it| it[0].term == pair[0].term && it[1].term == pair[1].term)
    };
    is_name(&pair)
        && (0..2).all(|half| known.iter().any(|it| it[half].term == pair[half].term))
        && !cited.iter().flat_map(|it| it.texts()).any(is_whole)
}
