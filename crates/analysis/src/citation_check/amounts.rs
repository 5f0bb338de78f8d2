//! Turns parsed amounts, months and periods into comparable values, so that two spellings of one
//! amount agree. It keeps every number, where `companies::figures` keeps only measurements.

use super::vocabulary::listed;
use inquest_common::regex;
use inquest_document::{amounts, months, periods};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// The factor of "million" and the like, which `value` includes.
    pub scale: f64,
    /// A unit's standard name, a currency's sign, a part of a date, or empty.
    pub unit: &'static str,
}

pub const QUARTER: &str = "quarter of a year";
pub const MONTH: &str = "month of a year";
pub const DAY: &str = "day of a month";
/// Other currencies stay words, since "CAD", "CHF" and "INR" are also medical terms.
const CURRENCIES: [(&str, &str); 4] = [("USD", "$"), ("EUR", "€"), ("GBP", "£"), ("JPY", "¥")];
/// No year or quarter takes more bytes to name.
const PERIOD_BYTES: usize = 32;
/// Words that are amounts: a pattern with no group of its own, its value and its unit.
const PROPORTIONS: [(&str, f64, &str); 13] = [
    ("twice|doubl(?:e[sd]|ing)", 2.0, "fold"),
    ("tripl(?:e[sd]|ing)", 3.0, "fold"),
    ("quadrupl(?:e[sd]|ing)", 4.0, "fold"),
    ("(?:one[ -])?half|halv(?:e[sd]?|ing)", 50.0, "%"),
    ("one[ -]third|a third of", 33.0, "%"),
    ("two[ -]thirds", 67.0, "%"),
    ("one[ -]quarter|a quarter of", 25.0, "%"),
    ("three[ -]quarters", 75.0, "%"),
    ("dozens", 12.0, "several"),
    ("hundreds", 1e2, "several"),
    ("thousands", 1e3, "several"),
    ("millions", 1e6, "several"),
    ("billions", 1e9, "several"),
];

impl Amount {
    pub fn new(value: f64, unit: &'static str) -> Self {
        Self { value, scale: 1.0, unit }
    }

    /// Alike for equal values, whatever rounding their scales brought.
    pub fn term(&self) -> String {
        format!("{}", (self.value * 1e9).round() / 1e9)
    }

    pub fn equals(&self, other: &Self) -> bool {
        (self.value - other.value).abs() <= self.value.abs() * 1e-12
    }

    /// Whether it means something else with its unit left off.
    pub fn needs_unit(&self) -> bool {
        self.is_measure() || self.is_date()
    }

    /// Whether it is a sum, a share or a multiple.
    pub fn is_measure(&self) -> bool {
        listed("% $ € £ ¥ fold point bps several", self.unit)
    }

    /// Whether its value could be a year's, whatever its unit.
    pub fn is_like_year(&self) -> bool {
        (1900.0..2100.0).contains(&self.value)
    }

    pub fn is_year(&self) -> bool {
        self.unit.is_empty() && self.is_like_year()
    }

    /// Whether it is a part of a date, other than the year.
    pub fn is_date(&self) -> bool {
        [QUARTER, MONTH, DAY].contains(&self.unit)
    }
}

/// The amount that `text` starts with, and its length in bytes.
pub fn read(text: &str) -> Option<(Amount, usize)> {
    period(text).or_else(|| month(text)).or_else(|| proportion(text)).or_else(|| number(text))
}

fn period(text: &str) -> Option<(Amount, usize)> {
    let head = &text[..text.floor_char_boundary(PERIOD_BYTES)];
    if let Some((year, span)) =
        periods::years(head).next().filter(|it| it.0.fiscal && it.1.start == 0)
    {
        return Some((Amount::new(year.year.into(), ""), span.end));
    }
    let (quarter, span) =
        periods::quarters(head).into_iter().next().filter(|it| it.1.start == 0)?;
    Some((Amount::new(quarter.into(), QUARTER), span.end))
}

fn month(text: &str) -> Option<(Amount, usize)> {
    let word = text.split(|c: char| !c.is_alphanumeric()).next()?;
    let number = months::number(word)?;
    // "may" is a verb, "MAR" an acronym, and "Jan" a person unless a number follows.
    let is_capitalised = months::name(number.into())?.starts_with(word);
    let has_number = regex!(r"^\.? [0-9]").is_match(&text[word.len()..]);
    (is_capitalised && (has_number || months::is_name(word)))
        .then_some((Amount::new(number.into(), MONTH), word.len()))
}

fn proportion(text: &str) -> Option<(Amount, usize)> {
    let words = regex!(&format!(r"^(?i:({}))\b", PROPORTIONS.map(|it| it.0).join(")|(")));
    let found = words.captures(text)?;
    let (_, (_, value, unit)) = found.iter().skip(1).zip(PROPORTIONS).find(|it| it.0.is_some())?;
    Some((Amount::new(value, unit), found[0].len()))
}

fn number(text: &str) -> Option<(Amount, usize)> {
    let mut parsed = amounts::read(text, 0)?;
    let sign = CURRENCIES.iter().find(|it| Some(it.0) == parsed.currency).map(|it| it.1);
    if sign.is_none() && parsed.has_prefix() {
        return None;
    }
    // In an abstract, "pts" are patients.
    if sign.is_none() && parsed.currency.is_some() || parsed.span.of(text).ends_with("pts") {
        parsed = parsed.without_suffix();
    }
    if text[parsed.without_suffix().span.end..].starts_with(['k', 'K', 'M']) {
        parsed = parsed.with_scale_letter(text).unwrap_or(parsed);
    }
    // Alone, "one" is more often a pronoun or an article.
    if parsed.span.of(text).eq_ignore_ascii_case("one") {
        return None;
    }
    let (scale, unit) = (parsed.scale.unwrap_or(1.0), sign.or(parsed.unit).unwrap_or_default());
    Some((Amount { value: parsed.number * scale, scale, unit }, parsed.span.end))
}
