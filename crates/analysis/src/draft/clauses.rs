//! The clauses of a statement, each of which may have a source of its own.

use super::subject;
use inquest_common::regex;
use inquest_core::record::{DraftSentence, Proposal, Purpose};
use inquest_document::words;

const MAX_SEARCHES: usize = 5;

/// Each with a subject and a verb. Empty unless there are several.
pub fn split(statement: &str) -> Vec<String> {
    let joint = regex!(r"; (?:however, )?|,? (?:while|whereas|but) |,? and ");
    // An opening such as "In mice," holds for every clause.
    let (setting, text) = subject::split_opening(statement);
    let (mut clauses, mut start) = (Vec::<String>::new(), 0);
    for found in joint.find_iter(text) {
        let (left, right) = (&text[start..found.start()], &text[found.end()..]);
        let is_inside = left.matches('(').count() > left.matches(')').count();
        let next = joint.split(right).next().unwrap_or(right);
        let has_subject = |it: &str| subject::of(it).is_some() || subject::given(it, "").is_some();
        // What is denied or reported in one clause may reach into the next.
        let reaches =
            found.as_str() == " and " && regex!(r"\b(?:that|not|no|if|when)\b").is_match(left);
        if !is_inside && !reaches && has_subject(left) && has_subject(next) {
            clauses.push(left.into());
            start = found.end();
        }
    }
    let Some(first) = clauses.first().cloned() else { return clauses };
    clauses.push(text[start..].into());
    let whole = |clause: &String| {
        let given = subject::of(&first).and_then(|it| subject::given(clause, it));
        let clause = format!("{setting}{}", given.as_ref().unwrap_or(clause));
        format!("{}.", words::capital(clause.trim_end_matches('.')))
    };
    clauses.iter().map(whole).collect()
}

/// One for the sentence, and one for each clause. `about` is what it leaves to its headings.
pub fn searches(sentence: &DraftSentence, about: &str, limit: usize) -> Vec<Proposal> {
    let clauses = match &sentence.statements[..] {
        [only] => split(only),
        cells => cells.to_vec(),
    };
    let implied_heading = super::lines::implied_heading(sentence).unwrap_or_default();
    let search = |text: &str, why: &str, limit| {
        let text = format!("{about} {implied_heading} {text}");
        Proposal::new(Purpose::Opening, words::keywords(&text).join(" "), why, limit)
    };
    let whole = search(&sentence.statements.join(" "), "the sentence's own words", limit);
    let parts = clauses.iter().map(|it| search(it, "a part of the sentence", limit.div_ceil(2)));
    [whole].into_iter().chain(parts).take(MAX_SEARCHES).collect()
}
