//! Gives each number its unit and scale, from its own signs and the words around it.

use super::cell_text::without_marks;
use super::scale::{self, Note};
use inquest_common::{pattern, regex};
use inquest_document::amounts::{self, Amount, Notation};
use inquest_document::structure::CellValue;

/// The one number in a cell. In accounts, a dash is zero.
pub fn amount(text: &str, is_accounts: bool) -> Option<Amount> {
    let text = without_marks(text);
    if text.len() > 48 {
        return None;
    }
    if !text.contains(|c: char| c.is_ascii_digit()) {
        let dash = regex!(r"^([A-Z]{0,2}\$|[€£¥₹₩])? ?(?:[—–−]|--?) ?(%)?$");
        return (is_accounts && dash.is_match(text))
            .then(|| amounts::parse(&dash.replace(text, "${1}0${2}")))?;
    }
    amounts::parse(text).filter(|amount| amount.notation == Notation::Digits)
}

/// What a header, a label or a section row says of the numbers that it names.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub note: Option<Note>,
    currency: Option<&'static str>,
    /// Such as `%` or `year`.
    unit: Option<&'static str>,
    /// It could name a percentage.
    is_rate: bool,
    mentions_per_share: bool,
    is_per_share: bool,
    is_shares: bool,
    is_count: bool,
    /// A p-value or a ratio, which has no unit.
    is_statistic: bool,
}

impl Hints {
    pub fn of_label(text: &str) -> Self {
        let note = scale::note(text);
        // What a note excepts is not what the label names.
        let text = &*pattern!(r"(?i)\bexcept\b[^)]*").replace(text, "");
        let per_share = pattern!(
            r"(?i)\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|rsu|ads|option|award)\b|\beps\b|\b(?:exercise|average|share|stock) price|average (?:grant.date )?fair value"
        );
        let shares = pattern!(
            r"(?i)\b(?:average|number of|basic|diluted|dilutive)\b[^$0-9]*\bshares\b|\bin (?:\w+ of )?shares\b|\bshares (?:used|outstanding)|^shares$|\bdilutive\b|^denominator"
        );
        // A line of equity counts its shares in its label, and its values are money.
        let counts_shares = pattern!(r"(?i)[0-9] (?:\w+ )?shares\b|\bpar value\b").is_match(text);
        let (mentions_per_share, is_shares) =
            (per_share.is_match(text), shares.is_match(text) && !counts_shares);
        Self {
            note,
            currency: scale::currency_in(text),
            unit: unit_in(text),
            is_rate: pattern!(r"(?i)\b(?:rates?|percent\w*|yield|margin|growth|change|total)\b").is_match(text),
            mentions_per_share,
            // "Dividends ($0.50 per share)" names a total.
            is_per_share: mentions_per_share && !is_shares && !counts_shares && !regex!(r"[0-9]\.[0-9]|[$€£] ?[0-9.]").is_match(text),
            is_shares,
is_statistic: pattern!(r"^(?:[pPr]|[OHR]R)(?:$|[ ^*(])|(?i:\bp[ -]?values?\b|\b(?:odds|hazard|risk) ratio)").is_match(text),
 is_count: pattern!(r"(?i)\b(?:number of|no\. of|headcount|count)\b|\b(?:memberships|subscribers|users|(?:membership|subscriber) additions)\b|^(?:total )?(?:employees|stores)\b").is_match(text),
        }
    }

    /// A title names many things, so its unit counts only if it is plainly for all the numbers.
    pub fn of_title(text: &str) -> Self {
        let hints = Self::of_label(text);
        let is_for_all = pattern!(
            r"(?i)\((?:in )?(?:%|percent(?:ages?)?)\)\W*$|percentages$|^percent|\bas a percent"
        )
        .is_match(text);
        Self { unit: hints.unit.filter(|_| is_for_all), ..hints }
    }

    pub fn of_header(text: &str) -> Self {
        let hints = Self::of_label(text);
        let is_shares = pattern!(r"(?i)\b(?:shares|options|units|rsus|psus)\b").is_match(text)
            && !pattern!(r"(?i)\b(?:amounts?|value|price|cost)\b").is_match(text);
        Self { is_shares, is_per_share: hints.mentions_per_share && !is_shares, ..hints }
    }

    /// A section's words hold for its rows, but a section on earnings per share also lists totals.
    pub fn under(self, section: Self) -> Self {
        Self {
            note: self.note.or(section.note.map(|note| Note { has_exceptions: true, ..note })),
            currency: self.currency.or(section.currency),
            unit: self.unit.or(section.unit),
            is_rate: self.is_rate || section.is_rate,
            mentions_per_share: self.mentions_per_share || section.mentions_per_share,
            is_shares: self.is_shares || section.is_shares && !self.is_per_share,
            is_count: self.is_count || section.is_count,
            ..self
        }
    }
}

fn unit_in(text: &str) -> Option<&'static str> {
    // Neither "5% notes" nor "n (%)" makes a lone number a percentage.
    let percent = pattern!(r"(?i)(?:^|[^0-9 ]) ?%|\bpercent(?:ages?)?\b|\bper cent\b");
    if percent.is_match(text) {
        return (!pattern!(r"(?i)\b(?:n|no|number)\b").is_match(text)).then_some("%");
    }
    let named = pattern!(r"(?:\((?i:in )?|, |\b(?i:in) )([\p{L}° ]{2,12})\)?$")
        .captures(without_marks(text))?;
    amounts::parse(&format!("1 {}", &named[1]))?.unit
}

/// Accounts print `$` or `%` on a column's first row, or a row's first column, and no more.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    unit: Option<&'static str>,
    is_started: bool,
}

impl Carried {
    /// What a row's first number passes to those beside it, given what its column carries.
    pub fn of(amount: &Amount, value: &CellValue, column: Self) -> Self {
        let own = amount.currency.or(amount.unit.filter(|unit| *unit == "%"));
        let unit = own.or(column.unit.filter(|unit| value.unit.as_deref() == Some(unit)));
        Self { unit, is_started: true }
    }

    pub fn new_section(&mut self) {
        self.is_started = false;
    }

    pub fn see(&mut self, amount: &Amount, unit: Option<&str>) {
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if amount.currency.is_some() {
            self.unit = amount.currency;
        } else if is_first && unit == Some("%") {
            self.unit = Some("%");
        }
    }
}

/// All that bears on one number.
pub struct Setting {
    pub row: Hints,
    pub column: Hints,
    pub table: Hints,
    pub from_above: Carried,
    pub from_left: Carried,
    /// The last row of the table could name a percentage.
    pub last_row: Hints,
    /// The note is another table's, so it holds only for money.
    pub is_borrowed: bool,
    /// Few of the table's numbers have two decimal places.
    pub is_rounded: bool,
}

impl Setting {
    /// Without its period.
    pub fn value(&self, amount: &Amount) -> CellValue {
        let unit = self.unit(amount);
        let is_money = unit.is_some_and(is_currency);
        let is_scalable = unit.is_none_or(|unit| is_money || unit == "shares");
        let own_note = || {
            self.row.note.or(self.column.note).filter(|it| {
                !it.has_exceptions
                    && unit != Some("%")
                    && it.currency.is_none()
                    && amount.unit.is_none()
            })
        };
        let scale = amount.scale.or_else(|| match is_scalable {
            true => self.scale(amount, unit),
            false => own_note().map(|note| note.scale),
        });
        let is_negative = amount.is_negative && amount.number != 0.0;
        CellValue {
            number: if is_negative { -amount.number } else { amount.number },
            scale: scale.filter(|scale| *scale != 1.0),
            unit: unit.map(String::from),
            period: None,
        }
    }

    fn note(&self) -> Option<Note> {
        self.row.note.or(self.column.note).or(self.table.note)
    }

    pub fn named_currency(&self) -> Option<&'static str> {
        let own = self.column.currency.or(self.row.currency);
        own.or(self.note().and_then(|it| it.currency)).or(self.table.currency)
    }

    fn unit(&self, amount: &Amount) -> Option<&'static str> {
        let Self { row, column, table, .. } = self;
        let named = self.named_currency();
        if column.is_statistic || row.is_statistic {
            return amount.currency.or(amount.unit);
        }
        // A note says which dollar `$` is.
        let own = amount
            .currency
            .map(|own| named.filter(|it| own == "USD" && it.ends_with('D')).unwrap_or(own));
        if let Some(unit) = own
            .or(amount.unit)
            .or(column.unit)
            .or(row.unit)
            .or(column.currency.filter(|_| !row.is_shares && !row.is_count))
        {
            return Some(unit);
        }
        let carried = self.from_left.unit.or(self.from_above.unit);
        if carried == Some("%") || table.unit == Some("%") && carried.is_none() {
            let is_rate = row.is_rate || column.is_rate || table.is_rate || self.last_row.is_rate;
            if is_rate && amount.number < 1000.0 {
                return Some("%");
            }
        }
        let carried = carried.filter(|unit| is_currency(unit));
        if row.is_shares && !self.is_per_share(amount)
            || column.is_shares && self.from_above.unit.is_none()
        {
            return Some("shares");
        }
        named.or(carried).filter(|_| !row.is_count && !column.is_count)
    }

    fn is_per_share(&self, amount: &Amount) -> bool {
        let Self { row, column, table, .. } = self;
        let is_mentioned = row.mentions_per_share || table.mentions_per_share;
        column.is_per_share
            || row.is_per_share && amount.number < 1000.0
            || is_mentioned && amount.decimals >= 2 && !row.is_shares
    }

    fn scale(&self, amount: &Amount, unit: Option<&str>) -> Option<f64> {
        let note = self.note().filter(|_| !self.column.is_statistic && !self.row.is_statistic)?;
        let is_own = self.row.note.or(self.column.note).is_some_and(|it| !it.has_exceptions);
        let is_money = unit.is_some_and(is_currency);
        if self.is_borrowed && !is_own && !is_money && unit != Some("shares") {
            return None;
        }
        if unit == Some("shares") {
            // A note on dollars says nothing of shares, but no count has a fraction unless scaled.
            let applies =
                note.currency.is_none() && (is_own || !self.is_borrowed) || amount.decimals > 0;
            return note.shares.or(applies.then_some(note.scale));
        }
        let is_ratio = !is_own && self.is_rounded && amount.decimals >= 2;
        let is_count = (self.row.is_count || self.column.is_count) && !is_money;
        let is_excepted = self.is_per_share(amount)
            || is_ratio
            || is_count && note.currency.is_some()
            || note.is_for_shares && is_money;
        (!is_excepted).then_some(note.scale)
    }
}

pub fn is_currency(unit: &str) -> bool {
    unit.len() == 3 && unit.bytes().all(|byte| byte.is_ascii_uppercase())
}
