//! The normal form of stored text, and counts as they are printed.

use crate::regex;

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

/// "1 search", "5,183 records".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
