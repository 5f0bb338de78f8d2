//! The kind of thing that a question asks for.

use super::masked;
use inquest_common::regex;
use inquest_core::record::Form;
use inquest_document::names;

/// What an answering sentence must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wants {
    Amount,
    Date,
    Place,
    Name,
    Reason,
    Anything,
}

pub fn of(text: &str, form: Form) -> Wants {
    // Capitals mark names, in which these words mean nothing.
    let text = masked(text, names::find(text, true), " ");
    let kinds = [
        (
            Wants::Reason,
            regex!(
                r"(?i)^\W*why\b|\bwhat (drives|drove|causes|caused|explains)\b|\breasons? (for|why)\b"
            ),
        ),
        (
            Wants::Amount,
            regex!(
                r"(?i)\bhow (much|many|large|big|high|fast|long|old|far|tall)\b|\bwhat (share|percent|proportion|fraction)"
            ),
        ),
        (
            Wants::Date,
            regex!(
                r"(?i)^\W*when\b|\b(what|which) (year|date|day|month)\b|\bdate of\b|\bbirth ?da(y|te)\b|\b(first|earlier|later|older|younger|more recently|longer)\W*$|\bwhen\W*$"
            ),
        ),
        (
            Wants::Place,
            regex!(
                r"(?i)^\W*((in|from) )?where\b|\bplace of\b|\bbirthplace\b|\b(what|which) (city|town|place)\b|\bwhere\W*$"
            ),
        ),
        (
            Wants::Name,
            regex!(
                r"(?i)^\W*(who|whom|whose)\b|\b(nationality|country|name of)\b|\b(what|which) (compan|firm|organi|team|school|universit|brand|vendor|supplier)"
            ),
        ),
        (
            Wants::Amount,
            regex!(
                r"(?i)\b(revenues?|sales|expenditures?|spending|capex|income|profits?|margins?|prices?|costs?|size|population|growth|share|headcount|valuation|cash flow|prevalence|rate)\b"
            ),
        ),
    ];
    match form {
        Form::Trend => Wants::Amount,
        Form::Statement => Wants::Anything,
        Form::Open if !kinds[0].1.is_match(&text) => Wants::Anything,
        _ => kinds
            .iter()
            .find(|(_, pattern)| pattern.is_match(&text))
            .map_or(Wants::Anything, |it| it.0),
    }
}
