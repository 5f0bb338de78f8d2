//! Picks the parsed amounts that measure something, joins them into ranges, and adds what they count.

use super::bounds;
use super::phrases::tail;
use inquest_common::pattern;
use inquest_core::record::{Quantity, Span};
use inquest_document::amounts::{self, Notation};
use inquest_document::structure::Cell;
use inquest_document::words::{is_stop_word, listed};

pub const POINTS: &str = "percentage points";

#[derive(Debug, Clone)]
pub struct Amount {
    pub span: Span,
    pub unit: String,
    /// As written, before scaling.
    ends: [f64; 2],
    scales: [Option<f64>; 2],
    decimals: i32,
    is_rough: bool,
}

impl Amount {
    pub fn is_money(&self) -> bool {
        self.unit.starts_with(|c: char| c.is_ascii_uppercase())
    }

    pub fn is_rate(&self) -> bool {
        self.unit == "%" || self.unit == POINTS
    }

    pub fn is_scaled(&self) -> bool {
        self.scales[1].is_some()
    }

    /// The amount in a table's cell, if it has a unit or a scale. `text` is the document's.
    pub fn of_cell(cell: &Cell, text: &str) -> Option<Self> {
        let value = cell.value.as_ref()?;
        let digits = cell.span.of(text).split_once('.').map_or("", |it| it.1);
        let amount = Self {
            span: cell.span,
            unit: value.unit.clone().unwrap_or_default(),
            ends: [value.number; 2],
            scales: [value.scale; 2],
            decimals: digits.bytes().take(12).take_while(u8::is_ascii_digit).count() as i32,
            is_rough: false,
        };
        (!amount.is_bare()).then_some(amount)
    }

    fn is_bare(&self) -> bool {
        self.unit.is_empty() && !self.is_scaled()
    }

    pub fn quantity(&self, sentence: &str) -> Quantity {
        let scales = self.scales.map(|it| it.unwrap_or(1.0));
        // 4.1 times a billion is not quite 4,100,000,000.
        let [a, b] = [0, 1].map(|at| (self.ends[at] * scales[at] * 1e4).round() / 1e4);
        let (size, digit) = (b.abs(), 0.5 * 10f64.powi(-self.decimals) * scales[1]);
        let mut slack = digit;
        if !self.is_rate() && self.decimals == 0 && (self.is_scaled() || size >= 1000.0) {
            // Zeros at the end are probably rounding, but "$1 billion" is not $1.4 billion.
            let zeros = (1..12).take_while(|&n| self.ends[1] % 10f64.powi(n) == 0.0).count();
            let rounded = (digit * 10f64.powi(zeros as i32)).min(size * 0.025);
            slack = digit.min(size * 0.1).max(rounded);
        }
        if self.is_rough {
            slack = (slack * 1.5).max(size * 0.04);
        }
        let (bound, words) = bounds::of(sentence, self.span).filter(|_| a == b).unzip();
        let (text, unit) = (words.unwrap_or(self.span).of(sentence).into(), self.unit.clone());
        Quantity { text, low: a.min(b), high: a.max(b), slack, bound, unit, ..Quantity::default() }
    }
}

pub fn find(text: &str) -> Vec<Amount> {
    let mut amounts: Vec<Amount> = Vec::new();
    for mut next in amounts::find(text).into_iter().filter_map(|parsed| from_parsed(text, parsed)) {
        if !amounts.last_mut().is_some_and(|last| join(text, last, &mut next)) {
            amounts.push(next);
        }
    }
    amounts.retain_mut(|amount| {
        add_noun(text, amount);
        !amount.is_bare()
    });
    amounts
}

fn from_parsed(text: &str, mut parsed: amounts::Amount) -> Option<Amount> {
    // Other units are read as what the number counts.
    let (unit, is_hundredths) = match (parsed.currency, parsed.unit) {
        (Some(code), _) => (code, false),
        (_, Some("%")) => ("%", false),
        (_, Some("point")) => (POINTS, false),
        (_, Some("bps")) => (POINTS, true),
        (_, Some("cent")) => ("USD", true),
        _ => ("", false),
    };
    if unit.is_empty() {
        parsed = parsed.without_suffix();
        // "5m users" has a scale, but "5 m" is a length and "4K" a screen.
        if let Some(scaled) = parsed.with_scale_letter(text) {
            counted(&text[scaled.span.end..])?;
            parsed = scaled;
        }
    }
    let (before, after) = (tail(&text[..parsed.span.start], 40), &text[parsed.span.end..]);
    let is_bare = unit.is_empty() && parsed.scale.is_none();
    if parsed.notation == Notation::Ordinal
        || after.starts_with(|c: char| c.is_ascii_alphanumeric())
        || is_bare
            && (after.starts_with(" pounds") || is_label(parsed.span.of(text), before, after))
    {
        return None;
    }
    let value = if parsed.is_negative { -parsed.number } else { parsed.number };
    let (value, decimals) =
        if is_hundredths { (value / 100.0, parsed.decimals + 2) } else { (value, parsed.decimals) };
    let hedge = pattern!(
        r"(?i-u:\b(?:about|around|approximately|approx\.|roughly|nearly|almost|some|circa|close to) |~ ?)$"
    );
    Some(Amount {
        span: parsed.span,
        unit: unit.into(),
        ends: [value; 2],
        scales: [parsed.scale; 2],
        decimals,
        is_rough: hedge.is_match(before),
    })
}

/// A year, a page, or a number in a product's name.
fn is_label(digits: &str, before: &str, after: &str) -> bool {
    let word = before.strip_suffix(' ').and_then(|it| it.rsplit(' ').next()).unwrap_or_default();
    let follows_name = word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_alphabetic)
        && !is_stop_word(word)
        && !listed("around approximately roughly nearly almost only just", word);
    follows_name
        || listed("page pages p. pp. no. fiscal version figure table note item top", word)
        || pattern!(r"^(?:19|20)[0-9]{2}$").is_match(digits)
        || digits.starts_with(char::is_alphabetic) && !pattern!("^ (?:to|and) ").is_match(after)
}

/// Merges `b` into `a` if they form a range. In "from 3 to $4 million" they stay two amounts,
/// but share the scale and unit.
fn join(text: &str, a: &mut Amount, b: &mut Amount) -> bool {
    let gap = Span::new(a.span.end, b.span.start).of(text).trim();
    let before = tail(&text[..a.span.start], 60).to_ascii_lowercase();
    let is_pair =
        matches!(gap, "-" | "–" | "—" | "to") || gap == "and" && before.ends_with("between ");
    let fits = a.unit == b.unit || a.unit.is_empty() || b.unit.is_empty() && a.is_money();
    if !is_pair || !fits || a.is_scaled() && !b.is_scaled() {
        return false;
    }
    let is_move = gap == "to"
        && !pattern!(r"\b(?:rang[a-z]+|anywhere|var[a-z]+) (?:[a-z]+ ){0,3}$").is_match(&before)
        && (pattern!(r"\bfrom (?:[a-z]+ )?$").is_match(&before)
            || !a.is_bare()
                && a.is_scaled() == b.is_scaled()
                && pattern!(
                    r"\b(?:[a-z]+creased|rose|fell|grew|declined|dropped|climbed) (?:by )?$"
                )
                .is_match(&before));
    if !a.is_scaled() && (is_move || a.ends[0] <= b.ends[0]) {
        a.scales = b.scales;
    }
    if a.unit.is_empty() {
        a.unit = b.unit.clone();
    }
    b.unit = a.unit.clone();
    if !is_move {
        (a.span.end, a.ends[1], a.scales[1]) = (b.span.end, b.ends[1], b.scales[1]);
        a.decimals = a.decimals.max(b.decimals);
    }
    !is_move
}

/// What a number counts, and where its words end.
fn counted(after: &str) -> Option<(String, usize)> {
    let found = pattern!(
        r"^\+?(?:-plus)? ((?:[A-Za-z][A-Za-z0-9-]* ){0,3}?)(people|staff|[a-z]{2,}[a-rt-z]s)\b"
    )
    .captures(after)?;
    let is_phrase = !found[0].split(' ').any(is_stop_word);
    let noun = match &found[2] {
        "staff" | "workers" | "staffers" | "associates" => "employees",
        noun => noun,
    };
    is_phrase.then(|| (noun.into(), found[0].len()))
}

fn add_noun(text: &str, amount: &mut Amount) {
    let after = &text[amount.span.end..];
    if amount.is_money() && !amount.is_scaled() {
        let per = pattern!(
            r"^(?: per | an? |/| each )(user|seat|month|mo|year|yr|annum|week|day|hour|unit|device|kWh|tonne|ton|kg)\b( ago| earlier| before)?"
        );
        while let Some(found) =
            per.captures(&text[amount.span.end..]).filter(|it| it.get(2).is_none())
        {
            amount.unit += " per ";
            amount.unit += match &found[1] {
                "mo" => "month",
                "yr" | "annum" => "year",
                word => word,
            };
            amount.span.end += found[0].len();
        }
    } else if amount.unit.is_empty() {
        // "A workforce of 4,200" names what it counts first.
        let is_staff = pattern!(
            r"(?i-u:\b(?:headcount|workforce|staff|employs|employed)\b)[a-z ]{1,24}(?:[0-9,.% ]+ [a-z0-9 ]{0,12}to )?$"
        )
        .is_match(tail(&text[..amount.span.start], 60));
        match counted(after) {
            Some((noun, length)) => {
                amount.unit = if is_staff && noun == "people" { "employees".into() } else { noun };
                amount.span.end += length;
            }
            None if is_staff => amount.unit = "employees".into(),
            None => {}
        }
    }
}
