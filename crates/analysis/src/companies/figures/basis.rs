//! Whether a figure is as reported, adjusted, or in constant currency.

use inquest_common::pattern;
use inquest_core::record::{Metric, Quantity};
use inquest_document::Basis;

pub const ADJUSTED: &str = "non-gaap";
pub const CONSTANT: &str = "in constant currency";

/// The basis that a text opens with, in one wording, and the length of its words.
pub fn opening(lower: &str) -> Option<(&'static str, usize)> {
    let wordings = pattern!(
        r"(?x)^,?\ *\(?(?:
          ((?:in|at|on\ an?)\ (?:constant[\ -](?:currenc(?:y|ies)|exchange\ rates?)|(?:currency|fx)[\ -]neutral|local\ currenc(?:y|ies))(?:\ basis|\ terms)?
            |(?:excluding|before|adjusted\ for)\ (?:the\ (?:effects?|impact)\ of\ )?(?:currency|fx|foreign\ exchange)(?:\ effects?|\ movements)?)
          |on\ an?\ (?:non-gaap|adjusted|underlying)\ basis)\b\)?"
    );
    let found = wordings.captures(lower)?;
    Some((if found.get(1).is_some() { CONSTANT } else { ADJUSTED }, found[0].len()))
}

/// Gives a figure the basis of its measure's words, or else that which its sentence opens with.
pub fn set(figure: &mut Quantity, sentence: &str) {
    if figure.metric == Metric::Other {
        return;
    }
    let neutral = pattern!(r"\b(?:constant[ -]currency|(?:currency|fx)-neutral) ");
    if neutral.is_match(&figure.measure) && !figure.measure.contains(CONSTANT) {
        figure.measure = format!("{} {CONSTANT}", neutral.replace(&figure.measure, ""));
    }
    if let Some((words, _)) = opening(sentence).filter(|it| !figure.measure.contains(it.0)) {
        figure.measure = format!("{} {words}", figure.measure);
    }
    figure.basis = match () {
        () if figure.measure.contains(CONSTANT) => Some(Basis::ConstantCurrency),
        () if pattern!(r"\b(?:non-gaap|underlying|organic)\b").is_match(&figure.measure) => {
            Some(Basis::Adjusted)
        }
        () => None,
    };
}
