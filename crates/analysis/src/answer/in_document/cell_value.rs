//! Reads the figure that is asked for out of a cell such as `58 ± 13` or `24/59 (41)`.

use crate::question::look_up::Ask;
use crate::question::look_up::wanted::{self, Wanted};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::amounts;
use inquest_document::structure::Cell;

/// A cell with more words is a sentence, which the readers take.
const MAX_WORDS: usize = 12;

#[derive(Clone, PartialEq)]
pub struct Value {
    pub text: String,
    pub amount: Option<f64>,
    pub unit: Option<String>,
}

impl Value {
    pub fn words(text: &str) -> Self {
        Self { text: one_line(text), amount: None, unit: None }
    }

    pub fn of(amount: &amounts::Amount, text: &str) -> Self {
        let unit = amount.currency.or(amount.unit).map(String::from);
        Self { text: wanted::written(amount, text), amount: Some(amount.value()), unit }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.amount.map_or(self.text == other.text, |it| other.amount == Some(it))
    }
}

pub fn is_figure(cell: &str) -> bool {
    regex!(r"^[\s<>≤≥~(+−–$€£¥-]*\.?[0-9]").is_match(cell)
}

/// `headers` are those of its row and its column, where its unit may stand. With none, it has no unit.
pub fn read(cell: &Cell, text: &str, headers: &str, ask: &Ask) -> Option<Value> {
    let wanted = ask.wanted;
    let is_date = regex!(r"^[0-9]{4}-[0-9]{2}\b|^[0-9]+ \p{Lu}\p{Ll}+").is_match(text);
    if !is_figure(text) || is_date || wanted == Wanted::Date {
        let is_short = text.split_whitespace().count() <= MAX_WORDS && !text.contains('=');
        let fits = wanted != Wanted::Date || text.contains(|c: char| c.is_ascii_digit());
        let says_something = text.contains(char::is_alphanumeric);
        return (!wanted.is_amount() && fits && is_short && says_something)
            .then(|| Value::words(text));
    }
    if !wanted.allows_amount() {
        return None;
    }
    if ask.says("ci") || ask.says("confidence interval") || ask.says("range") || ask.says("iqr") {
        let range = regex!(r"[0-9][^()\[\]]*?(?:[,;–-]|to)[^()\[\]]*[0-9]");
        let inner = regex!(r"[(\[]([^()\[\]]+)").captures(text).and_then(|it| it.get(1));
        let inner = inner.map_or(text, |it| it.as_str());
        return range.is_match(inner).then(|| Value::words(inner));
    }
    let all = wanted::amounts_in(&text.replace(['(', ')'], " "));
    let plain = text.replace(['(', ')'], " ");
    let has_spread = text.contains('±')
        || regex!(r"(?i)\b(sd|mean|median)\b").is_match(headers) && !headers.contains('%');
    let is_share = |it: &amounts::Amount| it.unit == Some("%");
    let in_brackets =
        all.last().filter(|it| all.len() > 1 && text[..it.span.start].trim_end().ends_with('('));
    let is_alone = all.len() == 1;
    let mut amount = match wanted {
        _ if ask.says("sd") || ask.says("standard deviation") => {
            *all.get(usize::from(!is_alone))?
        }
        Wanted::Percent => {
            let is_headed = headers.contains('%') || headers.to_lowercase().contains("percent");
            let is_counted = all.first().is_some_and(|it| it.decimals == 0) && !has_spread;
            let beside_count = in_brackets
                .filter(|it| (is_counted || is_headed && !has_spread) && it.number <= 100.0);
            let mut share = *all
                .iter()
                .find(|it| is_share(it))
                .or(beside_count)
                .or(all.first().filter(|_| is_headed))?;
            share.unit = Some("%");
            share
        }
        // "41% (24)"
        Wanted::Count if all.first().is_some_and(is_share) => *in_brackets?,
        _ => *all.first().or(amounts::parse(text).as_ref())?,
    };
    if amount.unit.is_none() && amount.currency.is_none() {
        amount.unit = header_unit(headers).filter(|&it| it != "%" || is_alone || has_spread);
    }

    let fits = match wanted {
        Wanted::Count if ask.is_of_average() => true,
        Wanted::Count => !has_spread && wanted.fits(&amount),
        Wanted::Duration => amount.unit.is_none() || wanted.fits(&amount),
        _ => wanted.fits(&amount),
    };
    let mut value = Value::of(&amount, &plain);
    if let Some(typed) = cell.value.as_ref().filter(|_| all.len() <= 1 && !headers.is_empty()) {
        let scale = [(1e3, " thousand"), (1e6, " million"), (1e9, " billion")];
        let scale = scale.iter().find(|it| Some(it.0) == typed.scale && amount.scale.is_none());
        if typed.scale.is_some() || typed.number < 0.0 || value.unit.is_none() {
            value.text = format!("{}{}", one_line(text), scale.map_or("", |it| it.1));
        }
        (value.amount, value.unit) = (Some(typed.amount()), typed.unit.clone().or(value.unit));
    } else if let Some(unit) = compound_unit(headers).filter(|_| value.unit.is_none()) {
        (value.text, value.unit) = (format!("{} {unit}", value.text), Some(unit.into()));
    }
    if let Some(bound) = text.chars().next().filter(|c| "<>≤≥".contains(*c)) {
        value.text = format!("{bound}{}", value.text.trim_start_matches(bound).trim());
    }
    fits.then_some(value)
}

/// The unit of "Age (years)" or "Weight, kg".
fn header_unit(headers: &str) -> Option<&'static str> {
    let notes = regex!(r"(?:\(|, |\bin )([\p{L}%]+)(?:\)|$|\n|,)").captures_iter(headers);
    notes.filter_map(|it| amounts::parse(&format!("1 {}", &it[1]))?.unit).next()
}

/// Such as "mg/dL".
fn compound_unit(headers: &str) -> Option<&str> {
    let found = regex!(r"(?:\(|, )(\p{L}{1,4}/[\p{L}²]{1,4})(?:\)|$|\n)").captures(headers)?;
    Some(found.get(1)?.as_str()).filter(|it| !it.eq_ignore_ascii_case("n/n"))
}
