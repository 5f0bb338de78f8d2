//! Tells text that is not English, which the models cannot judge.

use super::words;
use inquest_common::regex;
use std::collections::BTreeSet;
use whatlang::{Detector, Lang};

/// The start of a text tells its language well enough.
const SAMPLE_BYTES: usize = 1000;
/// With this many words, letter statistics can be trusted. With fewer, small words decide.
const ENOUGH_WORDS: usize = 20;

/// The language's name, if the text is plainly not English.
pub fn foreign(text: &str) -> Option<&'static str> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let (all, other) =
        sample.chars().filter(|c| c.is_alphabetic()).fold((0, 0), |(all, other), c| {
            (all + 1, other + usize::from(c > '\u{2ff}' && !('\u{1e00}'..='\u{1eff}').contains(&c)))
        });
    let is_other_script = other * 3 > all;
    (is_other_script || is_foreign_prose(sample)).then(|| {
        let guess = whatlang::detect(sample).filter(|guess| guess.lang() != Lang::Eng);
        let is_sure = |guess: &whatlang::Info| {
            is_other_script || guess.confidence() > 0.5 || sample.contains(is_vietnamese)
        };
        guess.filter(is_sure).map_or("another language", |guess| guess.lang().eng_name())
    })
}

/// A letter that no other language has.
pub(crate) fn is_vietnamese(c: char) -> bool {
    matches!(c, 'ơ' | 'ư' | '\u{1ea2}'..='\u{1eb7}' | '\u{1eba}' | '\u{1ebb}' | '\u{1ebe}'..='\u{1ec9}' | '\u{1ece}'..='\u{1ee3}' | '\u{1ee6}'..='\u{1ef1}')
}

/// English borrows words with `é` and `ü`, but none with `ă`, `ł` or `ş`.
fn is_never_english(c: char) -> bool {
    matches!(c, 'ă'..='đ' | 'ė'..='ħ' | 'ı'..='ň' | 'ő' | 'ř'..='ũ' | 'ů'..='ɏ' | 'ḁ'..='ỿ')
}

/// Only words in lower case count, and the first: names, headings and the labels of a table look
/// foreign in any language.
fn is_foreign_prose(sample: &str) -> bool {
    let sample = regex!(r"\bet al\b|\S*(?:://|@|www\.)\S*|\([a-z]{1,3}\)").replace_all(sample, " ");
    let all = Vec::from_iter(words::spans(&sample).flat_map(|span| span.of(&sample).split('.')));
    let all = Vec::from_iter(all.into_iter().filter(|word| !word.is_empty()));
    let is_plain = |&(at, word): &(usize, &&str)| {
        word.chars().skip(usize::from(at == 0)).all(char::is_lowercase)
            && word.starts_with(char::is_alphabetic)
    };
    let plain =
        Vec::from_iter(all.iter().enumerate().filter(is_plain).map(|it| it.1.to_lowercase()));
    let english = plain.iter().filter(|word| word.len() > 1 && words::is_stop_word(word)).count();
    let is_marked = |word: &&String| {
        words::is_foreign_stop_word(word) || word.contains(|c| matches!(c, 'ß'..='ɏ' | 'ḁ'..='ỿ'))
    };
    // The first word may be a name, so its accents say nothing.
    let may_be_name = sample.starts_with(char::is_uppercase)
        && plain.first().is_some_and(|word| !words::is_foreign_stop_word(word));
    let marked = Vec::from_iter(plain.iter().skip(may_be_name.into()).filter(is_marked));
    let names =
        all.iter().filter(|word| word.starts_with(char::is_alphabetic)).count() - plain.len();
    // In a list of names, "de" and "van" are the only words in lower case.
    let other_words = plain.iter().filter(|word| !words::is_foreign_stop_word(word)).count();
    if plain.len() * 2 < names || names > 6 && other_words * 3 < plain.len() {
        return false;
    }
    let distinct = BTreeSet::from_iter(&marked).len();
    let prose = plain.join(" ");
    if plain.len() < ENOUGH_WORDS {
        return distinct > english.max(1) && marked.len() * 4 >= plain.len()
            || english == 0 && marked.iter().any(|word| word.contains(is_never_english))
            || english == 0 && plain.len() >= 4 && distinct > 0 && is_unlike_english(&prose);
    }
    let variety = BTreeSet::from_iter(&plain).len();
    let has_small_words =
        distinct > 2 && marked.len() > english && marked.len() * 10 >= plain.len();
    (has_small_words || english * 20 < plain.len() && variety >= ENOUGH_WORDS)
        && is_unlike_english(&prose)
}

/// Whether the likeliest language is reliably likelier than English, whatever its close kin.
fn is_unlike_english(prose: &str) -> bool {
    // Scientific English is full of Latin.
    let guess =
        Detector::with_denylist(vec![Lang::Lat]).detect_lang(prose).filter(|&it| it != Lang::Eng);
    let against_english =
        guess.and_then(|it| Detector::with_allowlist(vec![Lang::Eng, it]).detect(prose));
    against_english.is_some_and(|it| it.lang() != Lang::Eng && it.is_reliable())
}

#[cfg(test)]
mod tests {
    use super::foreign;

    #[test]
    fn foreign_names_do_not_make_a_question_foreign() {
        assert_eq!(foreign("Who directed La Vie De Château and Der Mann Von Der Insel?"), None);
        assert_eq!(foreign("α-synuclein aggregation"), None);
        let row =
            "Merchandise inventories, net — January 28, 2023: $1,603; January 29, 2022: $1,499.\n";
        assert_eq!(
            foreign(&format!(
                "{row}{}",
                row.replace("Merchandise inventories", "Receivables").repeat(6)
            )),
            None
        );
        assert!(foreign("Quelle est la taille du port ?").is_some());
        assert_eq!(foreign("港の大きさはどれくらいですか"), Some("Japanese"));
    }
}
