//! Numbers, in digits or in English words.

use super::units::{head, is_in_word};
use crate::words::RAISED_DIGITS;
use inquest_common::regex;

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
/// A longer run of digits is an identifier, and would not fit a float.
const MAX_DIGITS: usize = 18;

/// How a number is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Digits,
    /// `4th`
    Ordinal,
    Words,
}

pub struct Number {
    pub value: f64,
    pub decimals: i32,
    pub notation: Notation,
    /// In bytes.
    pub length: usize,
}

/// The unsigned number that `text` starts with.
pub fn read(text: &str) -> Option<Number> {
    match text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        true => in_digits(text).map(|number| with_power(number, text)),
        false => in_words(text),
    }
}

fn in_digits(text: &str) -> Option<Number> {
    // Each form has two groups: the whole part and the fraction. The first form to fit wins.
    let forms = regex!(
        r"(?x)^(?:
            # 1,234.5 and the Indian 1,23,456
            ([1-9][0-9]{0,2}(?:,[0-9]{2})*(?:,[0-9]{3})+)(?:[.·]([0-9]+))?(?:[^0-9]|$)
            # 1.234,5 and 4,2, but not the interval 1,2.5
          | ([1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]+),([0-9]{1,3})(?:[^0-9.,]|[.,](?:[^0-9]|$)|$)
            # 1.234.567, and groups set apart by spaces or apostrophes
          | ([1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){2,}|(?:[\u{a0}\u{2009}\u{202f}'’][0-9]{3})+|(?:\ 000)+))
            (?:[.,·]([0-9]+))?(?:[^0-9]|$)
          | (0),([0-9]{4,})
          | ([0-9]*)[.·]([0-9]+)
          | ([0-9]+)
        )"
    );
    let found = forms.captures(text)?;
    let mut parts = found.iter().skip(1).flatten();
    let (whole, fraction) = (parts.next()?, parts.next());
    let end = fraction.unwrap_or(whole).end();
    let whole: String = whole.as_str().chars().filter(char::is_ascii_digit).collect();
    let fraction = fraction.map_or("", |it| it.as_str());
    if whole.len() + fraction.len() > MAX_DIGITS {
        return None;
    }
    let ordinal = regex!(r"^(?:st|nd|rd|th)(?-u:\b)").find(&text[end..]);
    Some(Number {
        value: format!("0{whole}.{fraction}0").parse().ok()?,
        decimals: fraction.len() as i32,
        notation: if ordinal.is_some() { Notation::Ordinal } else { Notation::Digits },
        length: end + ordinal.map_or(0, |it| it.len()),
    })
}

/// Takes in the power of `2 × 10⁶` or `10⁻³`. Any other raised digit marks a footnote.
fn with_power(number: Number, text: &str) -> Number {
    let power =
        regex!(r"^(\s?[×x*·]\s?10)?(?:\^([-−]?[0-9]{1,2})|(⁻?[⁰¹²³⁴-⁹]{1,2}))(?:[^0-9⁰¹²³⁴-⁹]|$)");
    let rest = &text[number.length..];
    let Some(found) = power.captures(rest) else { return number };
    let Some(raised) = found.get(2).or(found.get(3)) else { return number };
    let is_product = found.get(1).is_some();
    // A bare "10⁶" is a power when it counts something, as in "10⁶ cells".
    let counts = regex!(r"^(?:/| \p{L})").is_match(&rest[raised.end()..]);
    let is_negative = raised.as_str().starts_with(['-', '−', '⁻']);
    if !is_product && !(&text[..number.length] == "10" && (counts || is_negative)) {
        return number;
    }
    let digit = |c: char| {
        RAISED_DIGITS.iter().position(|&it| it == c).or(c.to_digit(10).map(|it| it as usize))
    };
    let size = raised.as_str().chars().filter_map(digit).fold(0, |all, it| all * 10 + it as i32);
    let exponent = if is_negative { -size } else { size };
    let mantissa = if is_product { number.value } else { 1.0 };
    Number {
        value: format!("{mantissa}e{exponent}").parse().unwrap_or(number.value),
        decimals: number.decimals - exponent,
        length: number.length + raised.end(),
        ..number
    }
}

/// Zero to ninety-nine.
fn in_words(text: &str) -> Option<Number> {
    let first = leading_word(text);
    let (value, length) = match position(SMALL, first) {
        Some(small) => (small, first.len()),
        None => {
            let tens = (position(TENS, first)? + 2) * 10;
            let second = text[first.len()..].strip_prefix(['-', ' ']).map_or("", leading_word);
            match position(SMALL, second).filter(|ones| (1..10).contains(ones)) {
                Some(ones) => (tens + ones, first.len() + 1 + second.len()),
                None => (tens, first.len()),
            }
        }
    };
    Some(Number { value: value.into(), decimals: 0, notation: Notation::Words, length })
}

/// Without the "fold" of "twofold", which is a unit.
fn leading_word(text: &str) -> &str {
    let word = head(text).split(|c: char| !is_in_word(c)).next().unwrap_or_default();
    word.strip_suffix("fold").unwrap_or(word)
}

fn position(list: &str, word: &str) -> Option<u8> {
    let mut words = (0..).zip(list.split_ascii_whitespace());
    words.find(|it| it.1.eq_ignore_ascii_case(word)).map(|it| it.0)
}
