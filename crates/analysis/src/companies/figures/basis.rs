//! Whether a figure is as reported, adjusted, or in constant currency.

use super::context::Context;
use super::phrases::head;
use super::vocabulary::WORDS;
use inquest_common::pattern;
use inquest_core::record::Quantity;
use inquest_document::Basis;

/// A call or a release states its basis this near its start.
const NOTICE_BYTES: usize = 8000;
const ADJUSTED: &str = "non-gaap";
const CONSTANT: &str = "in constant currency";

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

/// Gives a figure the basis of its measure's words, or else that which its sentence opens with,
/// or else its document's.
pub fn set(figure: &mut Quantity, sentence: &str, context: &Context) {
    let neutral = pattern!(r"\b(?:constant[ -]currency|(?:currency|fx)-neutral) ");
    if neutral.is_match(&figure.measure) && !figure.measure.contains(CONSTANT) {
        figure.measure = format!("{} {CONSTANT}", neutral.replace(&figure.measure, ""));
    }
    if let Some((words, _)) = opening(sentence).filter(|it| !figure.measure.contains(it.0)) {
        figure.measure = format!("{} {words}", figure.measure);
    }
    let may_be_adjusted = WORDS.adjustable.contains(&figure.measure)
        && figure.company == context.issuer
        && !says_reported(sentence);
    figure.basis = match () {
        () if figure.measure.contains(CONSTANT) => Some(Basis::ConstantCurrency),
        () if says_adjusted(&figure.measure) => Some(Basis::Adjusted),
        () => (may_be_adjusted && defaults_to_adjusted(context)).then_some(Basis::Adjusted),
    };
}

/// Whether only its document says that a figure is adjusted. It may equal the reported one.
pub fn is_adjusted_by_default(figure: &Quantity) -> bool {
    figure.basis == Some(Basis::Adjusted) && !says_adjusted(&figure.measure)
}

pub fn says_adjusted(lower: &str) -> bool {
    pattern!(r"\b(?:non-gaap|adjusted|underlying|organic)\b").is_match(lower)
}

fn says_reported(lower: &str) -> bool {
    pattern!(r"(?:^|[ (])gaap\b|\breported basis").is_match(lower)
}

/// By a notice such as "Unless otherwise noted, we refer to non-GAAP metrics", or by the heading.
fn defaults_to_adjusted(context: &Context) -> bool {
    let notices =
        pattern!(r"[^.\n]*\bunless (?:otherwise )?(?:specified|noted|stated|indicated)[^.\n]*");
    let is_about = |words: &str| {
        (words.contains(ADJUSTED) || words.contains("adjusted basis")) && !says_reported(words)
    };
    let opening = head(&context.document.text, NOTICE_BYTES).to_lowercase();
    let heading = context.heading().to_lowercase();
    notices.find_iter(&opening).any(|it| is_about(it.as_str()))
        || heading.ends_with(" results") && says_adjusted(&heading) && !says_reported(&heading)
}
