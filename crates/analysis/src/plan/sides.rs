//! Finds the things that a question compares or lists.

use crate::question::ParsedQuestion;
use inquest_common::regex;
use inquest_core::record::{Form, Span};

pub fn find(text: &str) -> Vec<Span> {
    named(text).or_else(|| compared(text)).unwrap_or_default()
}

/// Names joined as in "A or B" and "A, B and C".
fn named(text: &str) -> Option<Vec<Span>> {
    let names = ParsedQuestion::with_form(text, Form::Fact).names;
    let joiner = regex!(r#"^["”]?,? (or|and|vs\.?|versus) (the )?["“]?$|^ \w+ (\w+ )?than $"#);
    let pair =
        names.windows(2).rev().find(|pair| joiner.is_match(&text[pair[0].end..pair[1].start]))?;
    // "A and B" alone may be one subject, as in "the paper by A and B".
    let is_comparison = !text[pair[0].end..pair[1].start].contains("and")
        || regex!(r"(?i)\b(both|same|compar\w*|differ\w*|common|each|between|respectively|share|of the two)\b|^(are|were|do|did|how)\b").is_match(text);
    // A loose name runs over commas: in "A, B and C" those part the list.
    let items = regex!(r"[^,]+").find_iter(pair[0].of(text)).collect::<Vec<_>>();
    let is_list = items.iter().all(|item| item.as_str().split_whitespace().count() == 1);
    let item = |item: &regex::Match| {
        Span::new(
            pair[0].start + item.end() - item.as_str().trim_start().len(),
            pair[0].start + item.end(),
        )
    };
    let firsts = if is_list { items.iter().map(item).collect() } else { vec![pair[0]] };
    is_comparison.then(|| [firsts, vec![pair[1]]].concat())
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
