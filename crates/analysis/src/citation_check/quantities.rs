//! Reads each number and date as a `Quantity`, and says when one states another.

use super::vocabulary::WORDS;
use inquest_common::regex;
use inquest_document::{Bound, Quantity, amounts, months, periods};

pub const QUARTER: &str = "quarter of a year";
pub const MONTH: &str = "month of a year";
pub const DAY: &str = "day of a month";
/// No year or quarter takes more bytes to name.
const PERIOD_BYTES: usize = 32;
/// The share by which rounding may move a figure; after "about" or "over", twice that.
pub const ROUNDING: f64 = 0.06;

fn new(text: &str, value: f64, slack: f64, unit: &str) -> Quantity {
    let (text, unit) = (text.into(), unit.into());
    Quantity { text, low: value, high: value, slack, unit, ..Default::default() }
}

pub fn term(it: &Quantity) -> String {
    let unit = if is_date(it) { it.unit.as_str() } else { "" };
    format!("{}{unit}", (it.low.abs() * 1e9).round() / 1e9)
}

pub fn is_year(it: &Quantity) -> bool {
    let is_scaled = it.text.len() < 4;
    it.unit.is_empty()
        && (1500.0..2100.0).contains(&it.low)
        && !it.text.contains([',', '.'])
        && !is_scaled
}

pub fn is_date(it: &Quantity) -> bool {
    is_year(it) || [QUARTER, MONTH, DAY].contains(&it.unit.as_str())
}

pub fn is_money(it: &Quantity) -> bool {
    it.unit.starts_with(char::is_uppercase)
}

/// A dose or a time, which may say what another figure is for.
pub fn is_measure(it: &Quantity) -> bool {
    !it.unit.is_empty() && it.unit != "%" && !is_money(it)
}

pub fn is_same_kind(a: &Quantity, b: &Quantity) -> bool {
    let is_sum = |it: &Quantity| is_money(it) || it.unit.is_empty() && it.low.abs() >= 1e6;
    a.unit == b.unit || is_sum(a) && is_sum(b) && (a.unit.is_empty() || b.unit.is_empty())
}

/// The figure that `text` starts with.
pub fn read(text: &str) -> Option<Quantity> {
    date(text).or_else(|| proportion(text)).or_else(|| number(text))
}

fn date(text: &str) -> Option<Quantity> {
    let head = &text[..text.floor_char_boundary(PERIOD_BYTES)];
    if let Some((it, span)) = periods::years(head).find(|it| it.0.fiscal && it.1.start == 0) {
        return Some(new(span.of(head), it.year.into(), 0.0, ""));
    }
    if let Some((it, span)) = periods::quarters(head).into_iter().find(|it| it.1.start == 0) {
        return Some(new(span.of(head), it.into(), 0.0, QUARTER));
    }
    let word = text.split(|c: char| !c.is_alphanumeric()).next()?;
    let month = months::number(word)?;
    // "may" is a verb, "MAR" an acronym, and "Jan" a person unless a number follows.
    let is_month = months::name(month.into())?.starts_with(word)
        && (months::is_name(word) || regex!(r"^\.? [0-9]").is_match(&text[word.len()..]));
    is_month.then(|| new(word, month.into(), 0.0, MONTH))
}

fn proportion(text: &str) -> Option<Quantity> {
    fn pattern() -> String {
        let each = Vec::from_iter(WORDS.proportions.iter().map(|it| it.0.as_str()));
        format!(r"^(?i:({}))\b", each.join(")|("))
    }
    let found = regex!(&pattern()).captures(text)?;
    let mut rows = found.iter().skip(1).zip(&WORDS.proportions);
    let (_, (_, value, unit)) = rows.find(|it| it.0.is_some())?;
    Some(new(&found[0], *value, value * ROUNDING, unit))
}

fn number(text: &str) -> Option<Quantity> {
    let mut it = amounts::read(text, 0)?;
    // In an abstract, "CAD" and "INR" are no currencies, and "pts" are patients.
    if regex!(r"(?:CAD|CHF|INR|pts)$").is_match(it.span.of(text)) && it.scale.is_none() {
        it = it.without_suffix();
    }
    if text[it.without_suffix().span.end..].starts_with(['k', 'K', 'M']) {
        it = it.with_scale_letter(text).unwrap_or(it);
    }
    let slack = 0.5 * 10f64.powi(-it.decimals) * it.scale.unwrap_or(1.0);
    let unit = it.currency.or(it.unit).unwrap_or_default();
    // Alone, "one" is more often a pronoun or an article.
    let written = Some(it.span.of(text)).filter(|it| !it.eq_ignore_ascii_case("one"))?;
    Some(new(written, it.value(), slack, unit))
}

pub fn scaled(it: &Quantity, scale: f64) -> Quantity {
    Quantity { low: it.low * scale, high: it.high * scale, slack: it.slack * scale, ..it.clone() }
}

/// Whether `said` is `quoted` or a rounding of it, whatever their units and signs.
pub fn has_size_of(said: &Quantity, quoted: &Quantity) -> bool {
    let excess = quoted.low.abs() - said.low.abs();
    let is_same = excess.abs() <= said.low.abs() * 1e-9;
    let is_within = said.bound.is_none_or(|it| (it == Bound::Above) == (excess > 0.0));
    is_same || !is_date(said) && !is_date(quoted) && is_within && excess.abs() <= said.slack * 1.001
}

/// Whether `said` is `quoted` in any notation. A bare quoted number may take one of `units`.
pub fn states(said: &Quantity, quoted: &Quantity, units: &[&str]) -> bool {
    let in_base = |it: &Quantity| match WORDS.units.get(&it.unit) {
        Some((factor, unit)) => Quantity { unit: unit.clone(), ..scaled(it, *factor) },
        None => it.clone(),
    };
    if said.bound.zip(quoted.bound).is_some_and(|(a, b)| a != b) {
        return false;
    }
    let needs_unit =
        |it: &Quantity| is_money(it) || regex!("^(?:%|fold|point|bps|several)$").is_match(&it.unit);
    let takes_unit = match (said.unit.as_str(), quoted.unit.as_str()) {
        ("", _) => !needs_unit(quoted) && ![QUARTER, MONTH].contains(&quoted.unit.as_str()),
        (unit, "") => {
            units.contains(&unit) || !needs_unit(said) && ![QUARTER, MONTH].contains(&unit)
        }
        _ => false,
    };
    let (mine, theirs) = (in_base(said), in_base(quoted));
    takes_unit && has_size_of(said, quoted)
        || mine.unit == theirs.unit && has_size_of(&mine, &theirs)
}

/// As its quote has it, with the scale that its table gives it.
pub fn written(it: &Quantity) -> String {
    let printed = number(&it.text).map_or(1.0, |printed| it.low.abs() / printed.low.abs());
    let scales = [(1e3, " thousand"), (1e6, " million"), (1e9, " billion")];
    let scale = scales.iter().find(|scale| (printed / scale.0 - 1.0).abs() < 1e-6);
    format!("{}{}", it.text, scale.map_or("", |it| it.1))
}

/// The text with `new` for the first figure that is written as `old`.
pub fn replace(text: &str, old: &str, new: &str) -> String {
    let is_whole = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(|c: char| c.is_alphanumeric() || ".,".contains(c))
            && !regex!(r"^[.,]?[0-9]").is_match(&text[at + old.len()..])
    };
    match text.match_indices(old).find(is_whole) {
        Some((at, _)) => [&text[..at], new, &text[at + old.len()..]].concat(),
        None => text.into(),
    }
}
