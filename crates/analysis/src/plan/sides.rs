//! Finds the things that a question compares or lists.

use crate::question::comparison;
use inquest_common::regex;
use inquest_core::record::Span;

pub fn find(text: &str) -> Vec<Span> {
    named(text).or_else(|| compared(text)).unwrap_or_default()
}

/// Names joined as in "A or B" and "A, B and C".
fn named(text: &str) -> Option<Vec<Span>> {
    let (names, is_choice) = comparison::names(text)?;
    // "A and B" alone may be one subject, as in "the paper by A and B".
    let compares = regex!(
        r"(?i)\b(both|same|compar\w*|differ\w*|common|each|between|respectively|share|of the two)\b|^(are|were|do|did|how)\b"
    );
    (is_choice || compares.is_match(text)).then_some(names)
}

/// Things compared in lower case, as in "compare tea and coffee for sleep".
fn compared(text: &str) -> Option<Vec<Span>> {
    const THING: &str = r"((?:[\w-]+ ){0,2}?[\w-]+)";
    const END: &str = r"(?: (?:for|in|on|as|at|to|when|compare|differ)\b|[?.,]|$)";
    // Compiling the patterns takes longer than the rest of a plan.
    let lower = text.to_lowercase();
    ["compar", "differ", " than ", " vs", " versus "].iter().find(|cue| lower.contains(*cue))?;
    let patterns = [
        regex!(&format!(
            r"(?i)(?:^compare|\bcomparison of|\bdifferences? between) {THING} (?:and|with|to) {THING}{END}"
        )),
        regex!(&format!(
            r"(?i)^how do(?:es)? {THING} (?:compare (?:with|to)|differ from) {THING}{END}"
        )),
        regex!(&format!(r"(?i)^how do {THING} and {THING} (?:compare|differ)")),
        regex!(&format!(
            r"(?i)^(?:is|are) {THING} (?:more \w+|less \w+|\w+er|worse) than {THING}{END}"
        )),
        regex!(&format!(r"(?i)(?:^|, |: |\b(?:of|is|does) ){THING} (?:vs\.?|versus) {THING}{END}")),
    ];
    let found = patterns.iter().find_map(|pattern| pattern.captures(text))?;
    Some(found.iter().skip(1).flatten().map(|side| Span::new(side.start(), side.end())).collect())
}
