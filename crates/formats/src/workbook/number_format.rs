//! Numbers and dates as a spreadsheet shows them, unless that would change their meaning.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::months;

/// Excel's own limit on a format's code.
const MAX_CODE_CHARS: usize = 255;
/// A number that needs more decimals than this is written in scientific notation.
const MAX_DECIMALS: usize = 10;
/// A format may show a number divided by one of these.
const SCALES: [(f64, &str); 4] =
    [(1.0, ""), (1e3, " thousand"), (1e6, " million"), (1e9, " billion")];

/// A format such as `0.0%`. The default is General.
#[derive(Clone, Default)]
pub struct NumberFormat {
    parsed: Option<std::rc::Rc<ssfmt::NumberFormat>>,
    date_parts: DateParts,
}

/// Which parts of a date a format shows.
#[derive(Clone, Copy, Default)]
pub enum DateParts {
    Year,
    Month,
    #[default]
    Day,
    Minute,
}

impl NumberFormat {
    pub fn new(code: &str) -> Self {
        if code.eq_ignore_ascii_case("general") || code.chars().count() > MAX_CODE_CHARS {
            return Self::default();
        }
        let letters = regex!(r#""[^"]*"|\[[^\]]*\]|\\."#).replace_all(code, "").to_lowercase();
        let date_parts = match ['y', 'm', 'd', 'h'].map(|letter| letters.contains(letter)) {
            [_, _, _, true] => DateParts::Minute,
            [true, false, false, _] => DateParts::Year,
            [true, true, false, _] => DateParts::Month,
            _ => DateParts::Day,
        };
        let parsed = ssfmt::NumberFormat::parse(code).ok().filter(|it| !it.is_date_format());
        Self { parsed: parsed.map(Into::into), date_parts }
    }

    /// One of the formats that a file names by number alone.
    pub fn built_in(id: u32) -> Self {
        // The currency of these is that of the reader's computer, which the file does not say.
        let id = if (5..=8).contains(&id) { id + 32 } else { id };
        let id = if (41..=44).contains(&id) { 37 + (id - 41) / 2 * 2 } else { id };
        ssfmt::format_code_from_id(id).map(Self::new).unwrap_or_default()
    }

    pub fn show(&self, value: f64) -> String {
        let parsed = self.parsed.as_ref().filter(|_| value.abs() < 1e15);
        let shown = parsed.and_then(|it| it.try_format(value, &Default::default()).ok());
        shown.map_or_else(|| plain(value), |shown| faithful(&shown, value))
    }

    pub fn date(&self, iso: &str, hour: u8, minute: u8) -> String {
        self.date_parts.show(iso, hour, minute)
    }
}

impl DateParts {
    /// Never in the file's own order of day and month, which a quote would leave in doubt.
    pub fn show(self, iso: &str, hour: u8, minute: u8) -> String {
        let mut parts = iso.split('-');
        let year = parts.next().unwrap_or_default();
        let month = parts.next().and_then(|it| months::name(it.parse().ok()?));
        match (self, month) {
            (Self::Year, _) => year.into(),
            (Self::Month, Some(month)) => format!("{month} {year}"),
            (Self::Minute, _) if (hour, minute) != (0, 0) => format!("{iso} {hour:02}:{minute:02}"),
            _ => iso.into(),
        }
    }
}

pub fn plain(value: f64) -> String {
    // Excel shows 15 digits, which hides the error of binary fractions.
    let value = format!("{value:.14e}").parse().unwrap_or(value);
    let is_ordinary = value == 0.0 || (1e-10..1e21).contains(&value.abs());
    if is_ordinary { value.to_string() } else { format!("{value:E}") }
}

pub fn duration(days: f64) -> String {
    let sign = if days < 0.0 { "-" } else { "" };
    let seconds = (days.abs() * 86_400.0).round() as u64;
    let clock = format!("{sign}{}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) { clock } else { format!("{clock}:{:02}", seconds % 60) }
}

/// A number as it is shown, with what the format hid put back: a sign that only a colour gave,
/// a scale, or digits that matter. A decimal comma becomes a point.
pub fn faithful(shown: &str, value: f64) -> String {
    let shown = one_line(shown);
    let shown = regex!(r"\A(-?\(?\p{Sc}) ").replace(&shown, "$1");
    let number = regex!(r"[0-9]+(?:[.,'’ ][0-9]+)*|[.,][0-9]+").find(&shown);
    let number = match number {
        // A format may put a word for a number, as in "Yes", or hide it.
        None if shown.contains(char::is_alphabetic) && !shown.contains('-') => return shown.into(),
        None => return plain(value),
        Some(number) => number,
    };
    let (before, after) = (&shown[..number.start()], &shown[number.end()..]);
    // A fraction or a power of ten.
    if regex!(r"\A(?:/|[eE][+-]?)[0-9]").is_match(after) {
        return shown.into();
    }
    let is_percent = shown.contains('%');
    let size = value.abs() * if is_percent { 100.0 } else { 1.0 };
    let read = SCALES.iter().find_map(|&(scale, word)| {
        let decimals = decimals_if_rounded(number.as_str(), size / scale)?;
        Some((size / scale, word, decimals))
    });
    let Some((size, scale, (decimals, is_grouped))) = read else { return shown.into() };
    let whole = if is_percent { 100.0 } else { 1.0 };
    let Some(needed) =
        (decimals..=MAX_DECIMALS.max(decimals)).find(|&it| keeps_meaning(size, it, whole))
    else {
        return plain(value);
    };
    // Leading zeros belong to a code.
    let is_as_shown = regex!(r"\A0[0-9]+\z").is_match(number.as_str()) && needed == 0;
    let digits = if is_as_shown { number.as_str().into() } else { write(size, needed, is_grouped) };
    let has_sign = [before, after].iter().any(|it| it.contains(['-', '−', '–', '(', '△', '▲']));
    let sign = if value < 0.0 && !has_sign { "-" } else { "" };
    let names_scale =
        regex!(r"(?i)\A ?(?:[kmb]\b|mm\b|mn\b|bn\b|th|mi|bi|mrd|tsd|[kmt]€|[^\x00-\u{2fff}])");
    let scale = if names_scale.is_match(after) { "" } else { scale };
    format!("{sign}{before}{digits}{scale}{after}")
}

/// How many decimals `text` has and whether its thousands are grouped, if it is `size` rounded.
fn decimals_if_rounded(text: &str, size: f64) -> Option<(usize, bool)> {
    ['.', ','].into_iter().find_map(|point| {
        let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
        let digits = whole.replace(|c: char| !c.is_ascii_digit(), "");
        let read: f64 = format!("0{digits}.{fraction}").parse().ok()?;
        // ssfmt cuts a scaled number off, where a spreadsheet rounds it.
        let tolerance = 0.999_999 * 0.1f64.powi(fraction.len() as i32) + size * 1e-14;
        ((read - size).abs() <= tolerance).then_some((fraction.len(), digits.len() < whole.len()))
    })
}

/// Half rounds up, as in a spreadsheet.
fn rounded(size: f64, decimals: usize) -> f64 {
    let unit = 10f64.powi(decimals as i32);
    (size * unit * (1.0 + f64::EPSILON)).round() / unit
}

/// Rounding must leave two digits (0.049 is not 0.05), and not reach a whole (99.6% is not 100%).
fn keeps_meaning(size: f64, decimals: usize, whole: f64) -> bool {
    let rounded = rounded(size, decimals);
    let is_exact = (rounded - size).abs() <= size * 1e-9;
    is_exact || size * 10f64.powi(decimals as i32) >= 10.0 && rounded != whole
}

fn write(size: f64, decimals: usize, is_grouped: bool) -> String {
    let mut text = format!("{:.decimals$}", rounded(size, decimals));
    let mut at = text.find('.').unwrap_or(text.len());
    while is_grouped && at > 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}
