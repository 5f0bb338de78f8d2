//! The type of thing that a question asks for, and whether an amount is one.

use inquest_common::regex;
use inquest_document::amounts::{self, Amount, Notation};
use inquest_document::{Span, words};
use serde::Deserialize;

const TIMES: &str = "second minute hour day week month year decade";
const DOSES: &str = "ng µg mg g ml l iu mmol µmol nmol";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    Count,
    Percent,
    Duration,
    Dose,
    /// Any other amount.
    Amount,
    Date,
    Place,
    Name,
    Identifier,
    Frequency,
    /// Anything but an amount.
    Words,
    Anything,
}

impl Wanted {
    /// What the question's grammar asks for, if it says.
    pub fn of(question: &str) -> Option<Self> {
        let kinds = [
            (Self::Percent, regex!(r"\b(percent(age)?|per cent|proportion|what share)\b|%")),
            (
                Self::Duration,
                regex!(r"\bhow (long|many (minute|hour|day|week|month|year)s)\b|\bduration\b"),
            ),
            (Self::Count, regex!(r"\bhow many\b|\bnumber of\b|\bsample size\W*$")),
            (Self::Amount, regex!(r"\bhow (much|old|large|big|high|far|heavy|tall)\b")),
            (Self::Frequency, regex!(r"\bhow (often|frequently)\b")),
            (Self::Date, regex!(r"^\W*when\b|\b(what|which) (year|dates?|month)\b")),
            (Self::Place, regex!(r"^\W*where\b|\b(what|which) (countr|city|town|state)")),
            (Self::Name, regex!(r"^\W*(who|whom)\b|\b(what|which) (company|firm)\b")),
            (Self::Words, regex!(r"^\W*(\w+ )?which\b|^\W*how (was|were|is|are|did)\b")),
            (Self::Amount, regex!(r"\b(mean|median|average|avg|p.value|ratio|rate|cost)\b")),
        ];
        let question = question.to_lowercase();
        kinds.iter().find(|it| it.1.is_match(&question)).map(|it| it.0)
    }

    pub fn is_amount(self) -> bool {
        self <= Self::Amount
    }

    pub fn allows_amount(self) -> bool {
        self.is_amount() || self == Self::Anything
    }

    pub fn fits(self, amount: &Amount) -> bool {
        let is_in = |list| amount.unit.is_some_and(|unit| words::listed(list, unit));
        match self {
            Self::Count => {
                amount.currency.is_none()
                    && amount.unit.is_none_or(|it| it == "fold")
                    && amount.value().fract() == 0.0
                    && !amount.is_negative
            }
            Self::Percent => is_in("%"),
            Self::Duration => is_in(TIMES),
            Self::Dose => is_in(DOSES),
            _ => true,
        }
    }
}

/// The amounts in a sentence or cell, as papers write them. Years, ordinals, citations and the
/// numbers of tables are none.
pub fn amounts_in(text: &str) -> Vec<Amount> {
    let mut found: Vec<Amount> = Vec::new();
    for mut amount in amounts::find(text) {
        let before = &text[text.floor_char_boundary(amount.span.start.saturating_sub(16))..];
        let before = &before[..before.len() - text[amount.span.start..].len()];
        let is_year = regex!(r"^(19[5-9]|20[0-3])[0-9]$").is_match(amount.span.of(text))
            && !before.ends_with("= ");
        let is_label = regex!(r"(?i)(\b(tables?|fig(ure)?s?\.?|type|phase|note|item) |\[|\^)$")
            .is_match(before);
        if is_year || is_label || amount.notation == Notation::Ordinal {
            continue;
        }
        amount.is_negative |= regex!(r"(^|[(\[,:a-z] ?)(−\s|–)$").is_match(before);
        // "week 52"
        if let Some(time) = regex!(r"(?i)\b(day|week|month) $").captures(before)
            && amount.unit.is_none()
        {
            amount.unit = TIMES.split(' ').find(|it| it.eq_ignore_ascii_case(&time[1]));
            amount.span.start -= time[0].len();
        }
        match found.last_mut() {
            // "Two hundred and twelve"
            Some(last)
                if [last.notation, amount.notation] == [Notation::Words; 2]
                    && last.scale.is_some()
                    && matches!(
                        Span::new(last.span.end, amount.span.start).of(text),
                        " " | " and "
                    ) =>
            {
                (last.number, last.scale) = (last.value() + amount.value(), None);
                (last.span.end, last.unit) = (amount.span.end, amount.unit);
            }
            _ => found.push(amount),
        }
    }
    // In "4, 8 and 12 weeks" the unit is that of each.
    for at in (1..found.len()).rev() {
        let (own, next) = (found[at - 1], found[at]);
        let gap = Span::new(own.span.end, next.span.start).of(text);
        if own.unit.is_none() && matches!(gap.trim(), "," | "and" | ", and" | "or" | "±") {
            found[at - 1].unit = next.unit.filter(|&it| it != "%" || gap.contains('±'));
        }
    }
    found
}

/// An amount as an answer: its own words, with its sign and its whole unit.
pub fn written(amount: &Amount, text: &str) -> String {
    let own = amount.span.of(text);
    let sign = if amount.is_negative && !own.contains(['(', '-', '−']) { "−" } else { "" };
    let per = regex!(r"^(/[\p{L}²]+)+").find(&text[amount.span.end..]).map_or("", |it| it.as_str());
    let is_bare = own.ends_with(|c: char| c.is_ascii_digit()) && !own.contains(' ');
    match amount.unit {
        Some("%") if is_bare => format!("{sign}{own}%"),
        Some(unit) if is_bare || own.contains('-') && words::listed(TIMES, unit) => {
            let is_plural = words::listed(TIMES, unit) && amount.number != 1.0;
            format!("{} {unit}{}", amount.value(), if is_plural { "s" } else { "" })
        }
        _ => format!("{sign}{own}{per}"),
    }
}
