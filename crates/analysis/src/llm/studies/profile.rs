//! Checks a study's design and size, as a model gave them, against their quotes.

use super::paper::{self, Refusal};
use crate::studies::record::Field;
use inquest_common::regex;
use inquest_core::record::{Cited, Design, Document, Span};
use inquest_document::amounts;

/// A local reading that is this sure is not corrected.
pub const FIRM: f64 = 0.9;

/// `Ok(None)` if the model gave none.
pub type Checked<T> = Result<Option<Cited<T, Span>>, Refusal>;

pub fn design(document: &Document, name: &str, quote: &str) -> Checked<Design> {
    let name = name.trim().to_lowercase().replace([' ', '-'], "_").replace("ized", "ised");
    let name = name.trim_start_matches("animal_or_");
    let design = serde_json::from_value::<Design>(name.into()).ok();
    let Some(value) = design.filter(|_| !quote.trim().is_empty()) else { return Ok(None) };
    let span = paper::find(document, quote)?;
    let text = span.of(&document.text);
    // The designs that weigh most must be named.
    let is_named = match value {
        Design::MetaAnalysis => regex!(r"(?i)meta[ ‐‑-]?analy|\bpool").is_match(text),
        Design::SystematicReview => regex!(r"(?i)systematic|\bsearch").is_match(text),
        Design::RandomisedTrial => {
            regex!(r"(?i)\brandom|\bRCT|double[ ‐‑-]blind").is_match(text)
                && !regex!(r"(?i)\b(?:non|not|quasi)[ ‐‑-]?random").is_match(text)
        }
        _ => true,
    };
    match is_named {
        true => Ok(Some(Cited { value, claim: Some(span) })),
        false => Err(Refusal::new(text, format!("does not make it a {}", value.name()))),
    }
}

/// A whole number that its quote gives, or that is the sum of the arms' sizes there.
pub fn count(document: &Document, number: &str, quote: &str) -> Checked<u64> {
    let Some(&value) = counts(number).first() else { return Ok(None) };
    let span = paper::find(document, quote)?;
    let text = span.of(&document.text);
    let arms = regex!(r"(?i)\bn\s*=\s*([0-9][0-9,]*)").captures_iter(text);
    let arms = Vec::from_iter(arms.flat_map(|it| counts(&it[1])));
    let all = counts(text);
    let is_sum = |parts: &[u64]| parts.len() > 1 && parts.iter().sum::<u64>() == value;
    match all.contains(&value) || is_sum(&arms) || is_sum(&all) {
        true => Ok(Some(Cited { value, claim: Some(span) })),
        false => Err(Refusal::new(text, format!("does not count {value}"))),
    }
}

/// The whole numbers that have no unit, as doses, ages and percentages do.
pub fn counts(text: &str) -> Vec<u64> {
    let joined =
        regex!(r"\b([0-9]{1,3})[ \u{a0}\u{2009}\u{202f}]([0-9]{3})\b").replace_all(text, "$1,$2");
    let bare = amounts::find(&joined).into_iter().filter(|it| it.unit.or(it.currency).is_none());
    let values =
        bare.map(|it| it.value()).filter(|it| (1.0..1e10).contains(it) && it.fract() == 0.0);
    values.map(|it| it as u64).collect()
}

/// A trial's size is the number that it randomised, however surely another count was read.
pub fn outranks(quote: &str, local: Option<&str>) -> bool {
    let allocates = |text: &str| regex!(r"(?i)\b(?:were|we) (?:\w+ )?random").is_match(text);
    allocates(quote) && local.is_some_and(|it| !allocates(it) && !counts(it).is_empty())
}

/// The model's value, if it differs from the local reader's and that is not firm.
pub fn beside<T: PartialEq>(
    document: &Document,
    local: Option<Field<T>>,
    said: Checked<T>,
    refused: &mut Vec<Refusal>,
) -> Option<Cited<T, Span>> {
    let said = said.map_err(|it| refused.push(it)).ok()??;
    let quote = said.claim?.of(&document.text);
    let own = |it: &Field<T>| it.sentence.map(|it| it.of(&document.text));
    match local {
        Some(local) if local.value == said.value => None,
        Some(local) if local.confidence >= FIRM && !outranks(quote, own(&local)) => {
            refused.push(Refusal::new(quote, "goes against the local reader's firm reading"));
            None
        }
        _ => Some(said),
    }
}
