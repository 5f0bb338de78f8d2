//! Words and terms. The index and the judges share these, so they agree on what matches.

use crate::Span;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 64;
pub(crate) const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const REMEMBERED_STEMS: usize = 200_000;

static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "a about after all also am among an and any are as at be because been before being between both but by can
     could d did do does doing during each either for from had has have having he her here hers him his how i if in
     into is it its ll m many may me might more most much must my no nor not of on onto or other our ours over re s
     shall she should so some such t than that the their theirs them then there these they this those through to
     under until upon us ve very was we were what when where whether which while who whom whose why will with
     within without would you your"
        .split_whitespace()
        .collect()
});

/// Question words and the commonest small words of other languages in the Latin alphabet.
static FOREIGN_STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("../function_words.txt").lines();
    lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

pub(crate) fn is_foreign_stop_word(lower_case: &str) -> bool {
    FOREIGN_STOP_WORDS.contains(lower_case)
}

/// How many of a text's words are small English ones, and how many those of another language.
/// Only the first word may have a capital, so that names do not count.
pub fn function_words(text: &str) -> (usize, usize) {
    let small = spans(text).enumerate().map(|(at, span)| match at {
        0 => Cow::Owned(span.of(text).to_lowercase()),
        _ => Cow::Borrowed(span.of(text)),
    });
    small.fold((0, 0), |(english, foreign), word| {
        let is_english = word.len() > 1 && STOP_WORDS.contains(&*word);
        (
            english + usize::from(is_english),
            foreign + usize::from(FOREIGN_STOP_WORDS.contains(&*word)),
        )
    })
}

fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{309f}')
}

/// Chinese or Japanese characters with a particle, an ending or a question word among them.
fn has_particle(word: &str, is_japanese: bool) -> bool {
    // Japanese writes its grammar in hiragana, and uses Chinese particles in ordinary words.
    let particles = match is_japanese {
        true => "何誰のはがをにでともへやかすまただてるれどあいしなっらくこそつようせさおけ",
        false => "的是了吗呢什么哪谁何几少在有和与",
    };
    word.contains(|c| particles.contains(c))
        || word.chars().count() == 1 && word.starts_with(is_hiragana)
}

/// Chinese, Japanese and Thai put no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e01}'..='\u{e5b}' | '\u{3005}' | '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{2ffff}')
}

/// The words of a text. Unspaced scripts give overlapping pairs of characters, but no pair joins
/// hiragana to another script, as that is where a Japanese word or its stem ends.
pub fn spans(text: &str) -> impl Iterator<Item = Span> {
    let mut chars = text.char_indices().peekable();
    let mut in_pairs = false;
    std::iter::from_fn(move || {
        loop {
            let (start, c) = chars.next()?;
            let mut end = start + c.len_utf8();
            if !c.is_ascii() && is_unspaced(c) {
                let next = chars
                    .peek()
                    .filter(|&&(_, next)| is_unspaced(next) && is_hiragana(next) == is_hiragana(c));
                let was_in_pair = std::mem::replace(&mut in_pairs, next.is_some());
                match next {
                    Some((_, next)) => return Some(Span::new(start, end + next.len_utf8())),
                    None if was_in_pair => continue,
                    None => return Some(Span::new(start, end)),
                }
            }
            if !c.is_alphanumeric() {
                continue;
            }
            // A footnote's number or an exponent is a word of its own.
            let is_raised = !c.is_ascii() && RAISED_DIGITS.contains(&c);
            let continues = |&(_, c): &(usize, char)| {
                c.is_ascii_alphanumeric() && !is_raised
                    || !c.is_ascii()
                        && !is_unspaced(c)
                        && RAISED_DIGITS.contains(&c) == is_raised
                        && (c.is_alphanumeric() || is_combining_mark(c))
            };
            loop {
                while let Some((at, c)) = chars.next_if(continues) {
                    end = at + c.len_utf8();
                }
                if chars.next_if(|&(at, c)| joins(&text[start..at], c, &text[at..])).is_none() {
                    break;
                }
            }
            if end - start <= MAX_WORD_BYTES {
                return Some(Span::new(start, end));
            }
        }
    })
}

/// Whether a mark, with which `rest` starts, is inside a word: "R&D", "PM2.5", "O'Connor".
fn joins(head: &str, mark: char, rest: &str) -> bool {
    let next = || rest[mark.len_utf8()..].bytes();
    let letters = || next().take(4).take_while(u8::is_ascii_alphabetic).count();
    let is_alphabetic = || head.bytes().all(|it| it.is_ascii_alphabetic());
    match mark {
        '&' => head.len() <= 2 && is_alphabetic() && (1..=2).contains(&letters()),
        '\'' | '’' => head.eq_ignore_ascii_case("o") && letters() > 2,
        // With more digits it is a year or an amount, and after one letter a label or a p-value.
        '.' => {
            matches!(head.as_bytes(), [a, .., b, digit] if a.is_ascii_alphabetic()
                && b.is_ascii_alphabetic() && digit.is_ascii_digit())
                && head.len() <= 3
                && next().take(2).take_while(u8::is_ascii_digit).count() == 1
        }
        _ => false,
    }
}

/// Lower case without accents.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::new();
    // Only the accents of alphabets: a voicing mark changes a Japanese word.
    let bare = word.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}')).nfc();
    for c in bare.flat_map(char::to_lowercase) {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(c),
        }
    }
    folded
}

/// Writes a word's folded stem into `out`. Stemming is most of the cost of indexing, and
/// words repeat, so each thread remembers its results.
pub fn write_term(word: &str, out: &mut String) {
    thread_local!(static STEMS: RefCell<HashMap<Box<str>, Box<str>, foldhash::fast::RandomState>> = RefCell::default());
    STEMS.with_borrow_mut(|stems| {
        if let Some(stem) = stems.get(word) {
            return out.push_str(stem);
        }
        let mut folded = fold(word);
        folded.retain(|c| !matches!(c, '\'' | '’'));
        let stem = frostem::Stemmer::new(frostem::Algorithm::English).stem(&folded);
        out.push_str(&stem);
        if stems.len() < REMEMBERED_STEMS {
            stems.insert(word.into(), stem.into());
        }
    });
}

pub fn term(word: &str) -> String {
    let mut term = String::new();
    write_term(word, &mut term);
    term
}

pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(word.to_lowercase().as_str())
}

/// Whether it is a small word in capitals, such as "ALL" or "WHO".
pub fn is_acronym_of_stop_word(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|it| it.is_ascii_uppercase()) && is_stop_word(word)
}

#[derive(Debug, Clone)]
pub struct Word {
    pub span: Span,
    pub term: String,
    pub is_stop: bool,
}

pub fn words(text: &str) -> Vec<Word> {
    let (english, foreign) = function_words(text);
    let is_japanese = text.contains(is_hiragana);
    let is_foreign_stop = |word: &str| {
        !word.is_ascii() && has_particle(word, is_japanese)
            || foreign > english.max(1) && is_foreign_stop_word(&word.to_lowercase())
    };
    let has_lowercase = text.contains(char::is_lowercase);
    let word = |span: Span| {
        let word = span.of(text);
        // Capitals make a name of a stop word: "vitamin D", "the US", "WHO".
        let before = &text[..span.start];
        let follows_word =
            before.ends_with(' ') && before.trim_end().ends_with(char::is_alphanumeric);
        let is_name =
            word.chars().all(char::is_uppercase) && (word.len() > 1 || follows_word && word != "I");
        let is_shouted = is_name && !has_lowercase;
        let is_stop = is_stop_word(word) && (!is_name || is_shouted) || is_foreign_stop(word);
        Word { span, term: term(word), is_stop }
    };
    spans(text).map(word).collect()
}

/// Every word's term, in order.
pub fn terms(text: &str) -> Vec<String> {
    spans(text).map(|span| term(span.of(text))).collect()
}

/// Whether a word is in a whitespace-separated list, in any case.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn term_set(text: &str) -> BTreeSet<String> {
    terms(text).into_iter().collect()
}

/// The terms that carry meaning, in order.
pub fn content_terms(text: &str) -> Vec<String> {
    words(text).into_iter().filter(|word| !word.is_stop).map(|word| word.term).collect()
}

/// The words that carry meaning, as written, each once.
pub fn keywords(text: &str) -> Vec<&str> {
    let mut seen = HashSet::new();
    let words =
        words(text).into_iter().filter(|word| !word.is_stop && seen.insert(word.term.clone()));
    words.map(|word| word.span.of(text)).collect()
}

/// Where `phrase` first stands in `terms`.
pub fn find_phrase(terms: &[String], phrase: &[String]) -> Option<usize> {
    (!phrase.is_empty()).then(|| terms.windows(phrase.len()).position(|window| window == phrase))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_fold_and_endings_go() {
        assert_eq!(terms("Cafés STRASSE Straße running"), ["cafe", "strass", "strass", "run"]);
    }

    #[test]
    fn some_marks_are_inside_a_word() {
        let expected = ["r&d", "pm2.5", "oconnor", "s", "salt", "pepper", "fy24", "5"];
        assert_eq!(terms("R&D, PM2.5, O’Connor's salt&pepper FY24.5"), expected);
    }

    #[test]
    fn unspaced_scripts_give_pairs() {
        assert_eq!(terms("東京都 の x"), ["東京", "京都", "の", "x"]);
        assert_eq!(keywords("猫は何を食べますか"), ["猫", "食"]);
    }

    #[test]
    fn a_capital_letter_can_be_a_name() {
        assert_eq!(keywords("A trial of vitamin A in the US"), ["trial", "vitamin", "A", "US"]);
    }
}
