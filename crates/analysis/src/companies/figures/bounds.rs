//! The words that make an amount a limit, and no value.

use super::phrases::tail;
use super::vocabulary::WORDS;
use inquest_common::pattern;
use inquest_document::{Bound, Span};

/// The bound of an amount, and its words together with the amount's.
pub fn of(text: &str, amount: Span) -> Option<(Bound, Span)> {
    let (before, after) = (tail(&text[..amount.start], 40), &text[amount.end..]);
    let lower = before.to_ascii_lowercase();
    let lead = lower.strip_suffix(' ').unwrap_or_default();
    // Here "over" belongs to the verb.
    let is_verb = pattern!(r"\b(?:turn|took|take|hand|carr)[a-z]* over$").is_match(lead);
    let sides = [(Bound::Above, &WORDS.above), (Bound::Below, &WORDS.below)];
    let leading =
        sides.into_iter().flat_map(|(bound, it)| it.before.iter().map(move |it| (bound, it)));
    let leading = leading.filter(|(_, words)| {
        lead.strip_suffix(words.as_str()).is_some_and(|it| !it.ends_with(char::is_alphanumeric))
    });
    // "No more than" is longer than "more than", and its opposite.
    if let Some((bound, words)) = leading.max_by_key(|it| it.1.len()).filter(|_| !is_verb) {
        return Some((bound, Span::new(amount.start - words.len() - 1, amount.end)));
    }
    sides.into_iter().find_map(|(bound, it)| {
        let words = it.after.iter().find(|it| after.starts_with(it.as_str()))?;
        Some((bound, Span::new(amount.start, amount.end + words.len())))
    })
}

/// That of the same amount with a minus sign: a fall of over 8% is below -8%.
pub fn opposite(bound: Bound) -> Bound {
    match bound {
        Bound::Above => Bound::Below,
        Bound::Below => Bound::Above,
    }
}
