//! When an outcome was measured.

use super::tokens::Token;
use std::ops::Range;

const YEAR: f64 = 365.0;

/// A time or a stretch of time, in days.
#[derive(Debug, Clone)]
pub struct Time {
    pub at: Range<usize>,
    days: (f64, f64),
}

impl Time {
    pub fn is_long_before(&self, other: &Self) -> bool {
        self.days.1 * 3.0 < other.days.0
    }

    /// "52 weeks" is "1 year".
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.days.0 <= other.days.1 * 1.15 && other.days.0 <= self.days.1 * 1.15
    }
}

pub fn unit(token: &Token) -> Option<f64> {
    Some(match token.word.trim_end_matches('s') {
        "min" | "minute" => 1.0 / 1440.0,
        "h" | "hr" | "hour" => 1.0 / 24.0,
        "day" => 1.0,
        "wk" | "week" => 7.0,
        "mo" | "month" => YEAR / 12.0,
        "yr" | "year" => YEAR,
        _ => return None,
    })
}

pub fn count(token: &Token) -> Option<f64> {
    let words = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let spelled = || words.iter().position(|it| token.is(it)).map(|at| at as f64 + 1.0);
    token.number.or_else(spelled).or(token.is("a").then_some(1.0))
}

pub fn find(tokens: &[Token]) -> Vec<Time> {
    let mut found = Vec::new();
    for (at, pair) in tokens.windows(2).enumerate() {
        let before = at.checked_sub(1).map(|at| &tokens[at]);
        let is_placed = before.is_none_or(|it| {
            it.is_any(&[
                "at", "after", "by", "within", "over", "during", "to", "and", "for", "in", "on",
                "the", "first", ":", "(",
            ])
        });
        let is_other = tokens.get(at + 2).is_some_and(|it| it.is_any(&["old", "older", "/"]));
        let days = match (count(&pair[0]), unit(&pair[1]), unit(&pair[0]), pair[1].number) {
            (Some(count), Some(unit), ..) if (is_placed || pair[0].is_joined) && !is_other => {
                (count * unit, count * unit)
            }
            (.., Some(unit), Some(count)) if !pair[0].word.ends_with('s') => {
                (count * unit, count * unit)
            }
            _ if pair[0].is("long") && pair[1].is_any(&["term", "run"]) => {
                (YEAR / 2.0, 100.0 * YEAR)
            }
            _ if pair[0].is("short") && pair[1].is_any(&["term", "run"]) => (0.0, YEAR / 4.0),
            _ if pair[0].is("early") && pair[1].is_any(&["period", "phase"]) => (0.0, YEAR / 4.0),
            _ => continue,
        };
        // "6 to 12 months"
        let from = before.filter(|it| it.is_any(&["to", "and"])).and(at.checked_sub(2));
        let first = from.and_then(|from| Some((from, count(&tokens[from])? * unit(&pair[1])?)));
        found.push(match first.filter(|it| it.1 < days.0) {
            Some((from, first)) => Time { at: from..at + 2, days: (first, days.1) },
            None => Time { at: at..at + 2, days },
        });
    }
    found
}
