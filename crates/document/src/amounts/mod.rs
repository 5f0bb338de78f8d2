//! The one parser of amounts: a number with its sign, scale, currency and unit.
//!
//! Use `parse` for a table's cell, `scale_note` for its caption, and `find` or `read` for prose.

mod numbers;
#[cfg(test)]
mod tests;
mod units;

use crate::Span;
use inquest_common::pattern;
pub use numbers::Notation;
pub use units::base_unit;

const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// An amount as it is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    /// Where it stands in the text that was read, without any minus sign in front.
    pub span: Span,
    /// Unsigned and unscaled: 4.5 for `-€4.5m`.
    pub number: f64,
    /// How many digits follow the decimal mark.
    pub decimals: i32,
    pub notation: Notation,
    /// It has a minus sign, or stands in an accountant's brackets.
    pub is_negative: bool,
    /// The factor of "million" and the like.
    pub scale: Option<f64>,
    /// An ISO 4217 code. A bare `$` is `USD`.
    pub currency: Option<&'static str>,
    /// A standard name, such as `%`, `point`, `bps`, `week` or `mg`. Never set with `currency`.
    pub unit: Option<&'static str>,
    /// Where the unit or currency after the number starts, or else the end of `span`.
    suffix_start: usize,
    has_prefix: bool,
}

impl Amount {
    /// With its sign and scale.
    pub fn value(&self) -> f64 {
        let size = match self.scale {
            // Rounded, since 4.1 times a billion is not quite 4,100,000,000 in floating point.
            Some(scale) => (self.number * scale * 1e4).round() / 1e4,
            None => self.number,
        };
        if self.is_negative { -size } else { size }
    }

    /// Whether a currency stands before the number.
    pub fn has_prefix(&self) -> bool {
        self.has_prefix
    }

    /// Without the unit or currency that follows the number.
    pub fn without_suffix(self) -> Self {
        let span = Span::new(self.span.start, self.suffix_start);
        Self { span, unit: None, currency: self.currency.filter(|_| self.has_prefix), ..self }
    }

    /// Takes the letter after the number for a scale, as in "5m users". Without a currency the
    /// parser does not, since "5m" may be a length and "4K" a screen. `text` is what was read.
    pub fn with_scale_letter(self, text: &str) -> Option<Self> {
        let rest = text.get(self.suffix_start..).filter(|_| self.scale.is_none())?;
        let (factor, length) = units::scale_letter(rest)?;
        let end = self.suffix_start + length;
        let span = Span::new(self.span.start, end);
        Some(Self { span, scale: Some(factor), suffix_start: end, ..self.without_suffix() })
    }

    /// Takes in the scale, and the currency or unit, that follow the number.
    fn read_suffixes(mut self, text: &str) -> Self {
        // At most "hundred thousand million".
        for _ in 0..3 {
            let Some((factor, length)) = units::scale_word(&text[self.span.end..]) else { break };
            self.scale = Some(self.scale.unwrap_or(1.0) * factor);
            self.span.end += length;
        }
        self.suffix_start = self.span.end;
        let currency = |it: &Self| units::currency_suffix(&text[it.span.end..], it.scale.is_some());
        let is_money = |it: &Self| it.has_prefix || currency(it).is_some();
        self = self.with_scale_letter(text).filter(is_money).unwrap_or(self);
        if let Some((code, length)) = currency(&self) {
            // "$5 million Canadian dollars" says which dollar.
            if !self.has_prefix || self.span.of(text).starts_with('$') {
                self.currency = Some(code);
            }
            self.span.end += length;
        } else if !self.has_prefix
            && let Some((unit, length)) = units::unit(&text[self.span.end..])
        {
            self.unit = Some(unit);
            self.span.end += length;
        }
        self
    }
}

/// The amount that starts at byte `start`, whatever stands before it.
pub fn read(text: &str, start: usize) -> Option<Amount> {
    let mut rest = text.get(start..)?;
    let prefix = units::currency_prefix(rest);
    let mut has_minus = false;
    if let Some((_, length)) = prefix {
        rest = &rest[length..];
        rest = rest.strip_prefix(char::is_whitespace).unwrap_or(rest);
        has_minus = skip(&mut rest, &MINUS_SIGNS);
    }
    let has_bracket = skip(&mut rest, &['(']);
    let number = numbers::read(rest)?;
    rest = &rest[number.length..];
    let is_closed = has_bracket && skip(&mut rest, &[')']);
    let end = text.len() - rest.len();
    let mut amount = Amount {
        span: Span::new(start, end),
        number: number.value,
        decimals: number.decimals,
        notation: number.notation,
        is_negative: has_minus || has_bracket,
        scale: None,
        currency: prefix.map(|it| it.0),
        unit: None,
        suffix_start: end,
        has_prefix: prefix.is_some(),
    }
    .read_suffixes(text);
    if has_bracket && !is_closed {
        // "$(1.2 million)" is a loss. In prose, "(1.2 million)" is only an aside.
        if !amount.has_prefix || !text[amount.span.end..].starts_with(')') {
            return None;
        }
        amount.span.end += 1;
        amount.suffix_start = amount.span.end;
    }
    Some(amount)
}

fn skip(text: &mut &str, marks: &[char]) -> bool {
    text.strip_prefix(marks).map(|rest| *text = rest).is_some()
}

/// Every amount in prose, in order. Digits that end a name, as in "IL-6", or that are part of a
/// version, as in "1.2.3", are none. Years and other bare numbers are left for the caller to judge.
pub fn find(text: &str) -> Vec<Amount> {
    let mut amounts: Vec<Amount> = Vec::new();
    let (mut previous, mut read_to) = (' ', 0);
    for (start, c) in text.char_indices() {
        let is_inside_word = match std::mem::replace(&mut previous, c) {
            previous if c.is_alphabetic() || c == '.' => previous.is_alphanumeric(),
            previous => previous.is_ascii_digit(),
        };
        if is_inside_word || start < read_to || c.is_whitespace() {
            continue;
        }
        let Some(mut amount) = read(text, start) else { continue };
        read_to = amount.span.end;
        let before = &text[text.floor_char_boundary(start.saturating_sub(12))..start];
        let is_in_name = pattern!(r"(?:[A-Za-z#/_]|[A-Z]-|[0-9]\.)$").is_match(before)
            || amount.scale.is_none()
                && pattern!(r"^\.[0-9]").is_match(&text[amount.suffix_start..]);
        if is_in_name && !amount.has_prefix {
            continue;
        }
        // The dash of "3% -4%" makes a range.
        amount.is_negative |= pattern!(r"(?:(?:^|[ (:])[−-]|\b(?:negative|minus) )$")
            .is_match(before)
            && !pattern!(r"[0-9%] -$").is_match(before);
        amounts.push(amount);
    }
    amounts
}

/// The amount in a cell that holds one and nothing else: `$(1,234)`, `(4.2%)`, `€4.5m`, `-12`.
pub fn parse(cell: &str) -> Option<Amount> {
    // Tables pad their signs and brackets to line them up.
    let padding = pattern!(r"([$€£¥₹₩(+−–-])\s+|\s+([)%])");
    let text = padding.replace_all(cell.trim(), "$1$2");
    let whole = |text: &str| {
        let amount = read(text, 0)?;
        let is_scale = text[amount.suffix_start..].starts_with(['k', 'K', 'M', 'B']);
        let amount = amount.with_scale_letter(text).filter(|_| is_scale).unwrap_or(amount);
        (amount.span.end == text.len() && amount.notation != Notation::Ordinal).then_some(amount)
    };
    let negated = || {
        let in_brackets = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let amount = whole(in_brackets.or(text.strip_prefix(['-', '−', '–']))?)?;
        Some(Amount { is_negative: true, ..amount })
    };
    let amount = whole(text.strip_prefix('+').unwrap_or(&text)).or_else(negated)?;
    Some(Amount { span: Span::new(0, cell.len()), suffix_start: cell.len(), ..amount })
}

/// What a table's caption or header says of the numbers under it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScaleNote {
    pub scale: f64,
    pub currency: Option<&'static str>,
}

/// The first note such as "in millions", "(in thousands of euros)", "€m" or "$000".
pub fn scale_note(text: &str) -> Option<ScaleNote> {
    let mut starts = pattern!(r"\b[A-Za-z]|[$€£¥₹₩]").find_iter(text).map(|it| it.start());
    starts.find_map(|start| note_at(text, start))
}

fn note_at(text: &str, start: usize) -> Option<ScaleNote> {
    let prefix = units::currency_prefix(&text[start..]);
    let rest = &text[start + prefix.map_or(0, |it| it.1)..];
    let lead = pattern!(r"^ ?(?i-u:in )").find(rest);
    if prefix.is_none() && lead.is_none() {
        return None;
    }
    let rest = &rest[lead.map_or(0, |it| it.end())..];
    // "in € million"
    let prefix = prefix.map(|it| (it.0, 0)).or_else(|| units::currency_prefix(rest));
    let rest = &rest[prefix.map_or(0, |it| it.1)..];
    let zeros = pattern!(r"^ ?['’]?000['’]?s?\b").find(rest).map(|it| (1e3, it.end()));
    let letter = || units::scale_letter(rest).filter(|_| prefix.is_some());
    let (scale, length) = units::scale_word(rest).or(zeros).or_else(letter)?;
    let after = rest[length..].strip_prefix(" of").unwrap_or(&rest[length..]);
    // "Dollars in millions"
    let before = text[..start].trim_end().rsplit([' ', '(']).next().unwrap_or_default();
    let named = || [after, before].into_iter().find_map(|it| units::currency_suffix(it, true));
    Some(ScaleNote { scale, currency: prefix.or_else(named).map(|it| it.0) })
}
