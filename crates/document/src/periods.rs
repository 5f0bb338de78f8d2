//! Years, fiscal years and quarters.

use crate::Span;
use inquest_common::regex;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Period {
    pub year: u16,
    pub quarter: Option<u8>,
    pub fiscal: bool,
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.fiscal { "FY" } else { "" }, self.year)?;
        self.quarter.map_or(Ok(()), |quarter| write!(f, " Q{quarter}"))
    }
}

/// A quarter belongs to a year that stands within this many bytes of it.
const REACH: usize = 12;

impl Period {
    pub fn year(year: u16, fiscal: bool) -> Self {
        Self { year, quarter: None, fiscal }
    }

    pub fn whole_year(self) -> Self {
        Self { quarter: None, ..self }
    }

    pub fn year_before(self) -> Self {
        Self { year: self.year.saturating_sub(1), ..self }
    }

    pub fn quarter_before(self) -> Option<Self> {
        Some(match self.quarter? {
            1 => Self { quarter: Some(4), ..self.year_before() },
            quarter => Self { quarter: Some(quarter.saturating_sub(1)), ..self },
        })
    }

    /// The quarter after a quarter, or the year after a year.
    pub fn next(self) -> Self {
        match self.quarter {
            Some(quarter @ ..4) => Self { quarter: Some(quarter + 1), ..self },
            last => Self { year: self.year.saturating_add(1), quarter: last.map(|_| 1), ..self },
        }
    }

    /// Where it falls, for comparing periods of which only some are said to be fiscal.
    pub fn when(self) -> (u16, Option<u8>) {
        (self.year, self.quarter)
    }

    /// Whether `other` is this period or a quarter of it.
    pub fn holds(self, other: Self) -> bool {
        self.year == other.year && (self.quarter.is_none() || self.quarter == other.quarter)
    }

    /// One word for the index, the same however the period was spelled.
    pub fn token(self) -> String {
        format!(
            "period{}{}",
            self.year,
            self.quarter.map(|quarter| format!("q{quarter}")).unwrap_or_default()
        )
    }
}

/// The years that a text names, fiscal or not, without their quarters.
pub fn years(text: &str) -> impl Iterator<Item = (Period, Span)> {
    let pattern = regex!(
        r"(?:FY|(?i-u:\bfy|\bfiscal(?: year)?|\bfinancial year))[ _'’-]{0,2}(?P<fiscal>(?:19|20)?[0-9]{2})|(?P<plain>(?:19|20)[0-9]{2})"
    );
    pattern.captures_iter(text).filter_map(|found| {
        let (whole, fiscal) = (found.get(0)?, found.name("fiscal"));
        let digits = fiscal.or(found.name("plain"))?;
        let before = text[..digits.start()].chars().next_back().unwrap_or(' ');
        let in_number = before.is_ascii_digit() || "$€£".contains(before);
        if in_number || text[whole.end()..].starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let year: u16 = digits.as_str().parse().ok()?;
        let year = if year < 100 { year + 2000 } else { year };
        Some((Period::year(year, fiscal.is_some()), Span::new(whole.start(), whole.end())))
    })
}

/// The periods that a text names, each with the words that name it.
pub fn find(text: &str) -> Vec<(Period, Span)> {
    let mut quarters = None;
    let mut periods = Vec::new();
    for (year, mut span) in years(text) {
        let gap = |other: Span| other.start.max(span.start).saturating_sub(other.end.min(span.end));
        let all: &Vec<_> = quarters.get_or_insert_with(|| self::quarters(text));
        let near = all[all.partition_point(|it| it.1.end + REACH < span.start)..].iter();
        let near = near.take_while(|it| gap(it.1) <= REACH);
        let quarter = near.min_by_key(|it| gap(it.1)).copied();
        if let Some((_, words)) = quarter {
            span = Span::new(span.start.min(words.start), span.end.max(words.end));
        }
        periods.push((Period { quarter: quarter.map(|it| it.0), ..year }, span));
    }
    periods
}

/// The quarters that a text names, with or without a year.
pub fn quarters(text: &str) -> Vec<(u8, Span)> {
    let pattern = regex!(
        r"(?i)(?:^|[^a-z])(q[1-4])(?:$|[^0-9a-eg-z])|(?-u:\b)((?:first|second|third|fourth|1st|2nd|3rd|4th)[ -](?:fiscal )?quarter)"
    );
    let quarter = |found: regex::Captures| {
        let words = found.iter().skip(1).flatten().next()?;
        let name = words.as_str().to_lowercase();
        let is_named = |(number, word): &(u8, &str)| {
            name.starts_with(word) || name.contains(&number.to_string())
        };
        let (number, _) = (1..).zip(["first", "second", "third", "fourth"]).find(is_named)?;
        Some((number, Span::new(words.start(), words.end())))
    };
    pattern.captures_iter(text).filter_map(quarter).collect()
}

#[cfg(test)]
mod tests {
    fn first(text: &str) -> Option<String> {
        super::find(text).first().map(|(period, _)| period.to_string())
    }

    #[test]
    fn spellings_of_a_quarter_agree() {
        for text in [
            "in Q3 FY24?",
            "CallFY24Q3.txt",
            "the third quarter of fiscal year 2024",
            "FY24 Third Quarter",
        ] {
            assert_eq!(first(text).as_deref(), Some("FY2024 Q3"), "{text}");
        }
        assert_eq!(first("SHOP_2023Q4_RESULTS").as_deref(), Some("2023 Q4"));
        assert_eq!(first("cost $2020 for 120245 units"), None);
    }
}
