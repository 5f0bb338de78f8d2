//! The word by which a question describes its subject without naming it.

use super::needs::Need;
use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::lexicon::LEXICON;

/// `keys` are the key terms outside names.
pub fn find(text: &str, names: &[Span], keys: &[&Need]) -> Option<String> {
    let between = |start: usize, end: usize| text.get(start..end).unwrap_or("?");
    let is_of_name = |need: &&&Need| {
        names.iter().any(|name| {
            regex!(r"^ of (the )?(\w+ )?$").is_match(between(need.span.end, name.start))
        })
    };
    let is_owned = |need: &&&Need| {
        names
            .iter()
            .any(|name| regex!(r"^ ?['’]s (\w+al )?$").is_match(between(name.end, need.span.start)))
    };
    let has_steps = keys.iter().find(|need| LEXICON.steps.contains_key(&need.term));
    // "A: which film has the director born first?" describes by its first word.
    let of_side = keys.first().filter(|_| {
        names.first().is_some_and(|name| name.start == 0 && between(name.end, name.end + 1) == ":")
    });
    // "The director of X's birthday" is about the director; "the date of birth of X's father" is not.
    let of_name = keys.iter().rev().find(is_of_name);
    let is_attribute = |need: &&&Need| ["born", "die", "buri"].iter().any(|term| need.is(term));
    let owned = keys.iter().find(is_owned).filter(|need| of_name.is_none() || !is_attribute(need));
    let described = owned.or(of_name).or(of_side).filter(|_| keys.len() > 1);
    has_steps.or(described).map(|need| need.term.clone())
}
