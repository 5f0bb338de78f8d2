//! Heuristics about text: words, sentences, names, dates, copies. No I/O.
//!
//! These will improve, so what they find is recorded as events and never worked out again.

pub mod checks;
pub mod copies;
pub mod dates;
pub mod figures;
pub mod firms;
pub mod freshness;
pub mod glossary;
pub mod identifiers;
pub mod identity;
pub mod language;
pub mod lexicon;
pub mod names;
pub mod origins;
pub mod passages;
pub mod periods;
pub mod retractions;
pub mod roles;
pub mod sentences;
pub mod walls;
pub mod words;

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($pattern).expect("a fixed pattern is valid")
        });
        &*COMPILED
    }};
}
pub(crate) use regex;

/// A regular expression whose word boundaries are ASCII, which keeps it fast on any text.
macro_rules! pattern {
    ($pattern:expr) => {
        crate::evidence::regex!(&$pattern.replace(r"\b", r"(?-u:\b)"))
    };
}
pub(crate) use pattern;

/// The one normal form of stored text: composed, with `\n` line ends, and free of
/// characters that steer a terminal or reorder a line.
pub fn normalise(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    // A colour code goes whole, or its digits would stay behind as a word.
    let text = regex!(r"\x1b\[[0-9;]*[A-Za-z]").replace_all(text, "").replace("\r\n", "\n");
    let plain = text.chars().filter_map(|c| match c {
        '\n' | '\t' => Some(c),
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            None
        }
        _ => Some(c).filter(|c| !c.is_control()),
    });
    plain.nfc().collect()
}

/// Normalised, with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    normalise(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
