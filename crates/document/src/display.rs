//! Amounts as a reader expects them.

use crate::Bound;

const SCALES: [(f64, &str); 3] = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];

/// `$4.2 billion`, `31.2%`, `12,500 employees`.
pub fn amount(value: f64, unit: &str) -> String {
    range(value, value, unit)
}

/// As `range`, or for a limit, `over $135 billion`.
pub fn bounded(bound: Option<Bound>, low: f64, high: f64, unit: &str) -> String {
    match bound {
        Some(bound) => {
            let limit = if bound == Bound::Above { low } else { high };
            format!("{} {}", bound.words(), amount(limit, unit).replace(".0 ", " "))
        }
        None => range(low, high, unit),
    }
}

/// `$3.0 to 7.5 billion`
pub fn range(low: f64, high: f64, unit: &str) -> String {
    let size = low.abs().max(high.abs());
    let (scale, word) = SCALES.into_iter().find(|it| size >= it.0).unwrap_or((1.0, ""));
    let least = usize::from(scale >= 1e9);
    let [from, to] = [low, high].map(|value| number(value / scale, least));
    let digits = if from == to { from } else { format!("{from} to {to}") };
    let (sign, bare) = digits.split_at(usize::from(digits.starts_with('-') && low == high));
    // A price keeps what it is for, as in "USD per month".
    let (code, rest) = unit.split_at(unit.find(' ').unwrap_or(unit.len()));
    match code {
        "%" => format!("{digits}{unit}"),
        "USD" => format!("{sign}${bare}{word}{rest}"),
        "EUR" => format!("{sign}€{bare}{word}{rest}"),
        "GBP" => format!("{sign}£{bare}{word}{rest}"),
        _ => format!("{digits}{word} {unit}").trim_end().into(),
    }
}

/// With up to three decimals, and at least `least`.
fn number(value: f64, least: usize) -> String {
    let text = format!("{:.3}", value.abs());
    let (whole, part) = text.split_once('.').unwrap_or((&text, ""));
    let part = &part[..part.trim_end_matches('0').len().max(least).min(part.len())];
    let whole = whole.parse().map_or(whole.into(), inquest_common::text::grouped);
    let (sign, point) =
        (if value < 0.0 { "-" } else { "" }, if part.is_empty() { "" } else { "." });
    format!("{sign}{whole}{point}{part}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_take_their_scale_and_sign() {
        assert_eq!(amount(19e9, "USD"), "$19.0 billion");
        assert_eq!(amount(-540e6, "EUR"), "-€540 million");
        assert_eq!(amount(12_500.0, "employees"), "12,500 employees");
        assert_eq!(range(31.0, 31.2, "%"), "31 to 31.2%");
        assert_eq!(range(0.8e9, 1.25e9, "JPY"), "0.8 to 1.25 billion JPY");
    }
}
