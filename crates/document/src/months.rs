//! The English names of the months, numbered from 1.

const NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// The one abbreviation in common use that is longer than three letters.
const SEPT: &str = "Sept";

pub fn name(number: usize) -> Option<&'static str> {
    NAMES.get(number.checked_sub(1)?).copied()
}

/// The first three letters of its name.
pub fn abbreviation(number: usize) -> Option<&'static str> {
    name(number).map(|name| &name[..3])
}

/// The month that a word names or abbreviates, in any case.
pub fn number(word: &str) -> Option<u8> {
    let word = if word.eq_ignore_ascii_case(SEPT) { &SEPT[..3] } else { word };
    let is_named =
        |name: &str| name.eq_ignore_ascii_case(word) || name[..3].eq_ignore_ascii_case(word);
    (1..).zip(NAMES).find(|it| is_named(it.1)).map(|it| it.0)
}

/// Whether a word is a month's full name, in any case.
pub fn is_name(word: &str) -> bool {
    NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A regular expression, with no capture group, for the words that `number` knows.
pub fn pattern() -> String {
    format!("(?i:{}|{SEPT}|{})", NAMES.join("|"), NAMES.map(|name| &name[..3]).join("|"))
}
