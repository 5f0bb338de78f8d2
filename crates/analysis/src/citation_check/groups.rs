//! A sentence that lists several groups gives each figure its own stretch of words.

use super::occurrences::{JOINTS, Occurrence, occurrences};
use super::tokens::Token;
use super::vocabulary::Class;
use std::collections::BTreeSet;

/// The words before a figure and after it, without asides, as far as the joints that part it
/// from the like figures on each side.
fn stretch(place: Occurrence<'_>) -> [Vec<&Token>; 2] {
    let (tokens, depth) = (place.tokens, place.token().depth);
    let like = || {
        occurrences(tokens)
            .filter(|it| it.amount.unit == place.amount.unit && it.token().depth == depth)
    };
    let joint = |from: usize, to: usize| {
        let between = || (from + 1..=to).filter(|&at| tokens[at].depth == depth);
        let word = between().rfind(|&at| tokens[at].is(JOINTS));
        word.or_else(|| between().find(|&at| tokens[at].gap.contains([',', ';'])))
    };
    let is_joint = |&at: &usize| {
        tokens[at].depth == depth && (tokens[at].gap.contains([',', ';']) || tokens[at].is(JOINTS))
    };
    let before = (0..=place.at).rfind(is_joint);
    let before = before.and_then(|joint| like().take_while(|it| it.at < joint).last());
    let after = (place.at + 1..tokens.len()).find(is_joint);
    let after = after.and_then(|joint| like().find(|it| it.at >= joint));
    let start = before.and_then(|it| joint(it.at, place.at));
    let end = after.and_then(|it| joint(place.at, it.at));
    [start.unwrap_or(0)..place.at, place.at + 1..end.unwrap_or(tokens.len())]
        .map(|side| tokens[side].iter().filter(|it| it.depth == depth).collect())
}

/// False for a group "without" something, true for one "with" it.
fn presence(place: Occurrence) -> Option<bool> {
    let words = stretch(place).concat();
    let lacks = words.iter().any(|it| it.class == Class::Lacking || it.is("no"));
    (lacks || words.iter().any(|it| it.is("with"))).then_some(!lacks)
}

fn terms<'a>(words: &[&'a Token]) -> BTreeSet<&'a str> {
    words.iter().filter(|it| it.is_word()).map(|it| it.term.as_str()).collect()
}

/// Whether the figure is put with a group that differs from its own only by "without", or by a
/// word such as "partial".
pub fn is_in_another(place: Occurrence, own: Occurrence, rivals: &[Occurrence]) -> bool {
    let is_listed = |it: &&Occurrence| {
        std::ptr::eq(it.tokens, own.tokens) && it.token().depth == 0 && own.token().depth == 0
    };
    let (mine, owns) = (terms(&stretch(place).concat()), terms(&stretch(own)[1]));
    rivals.iter().filter(is_listed).any(|&rival| {
        let theirs = terms(&stretch(rival)[1]);
        match [place, own, rival].map(presence) {
            [Some(said), Some(quoted), Some(other)] if quoted != other => said == other,
            [Some(_), Some(_), Some(_)] if owns.len().min(theirs.len()) > 1 => {
                let (added, dropped) = (&theirs - &owns, &owns - &theirs);
                let names_both = (&owns & &theirs).intersection(&mine).count() > 1;
                match (added.len(), dropped.len()) {
                    (1, 0) => added.is_subset(&mine),
                    (0, 1) => names_both && dropped.is_disjoint(&mine),
                    _ => false,
                }
            }
            _ => false,
        }
    })
}

/// The name just before a figure, as in "Doorly with 18%".
fn holder(place: Occurrence<'_>) -> Option<&str> {
    let near = place.tokens[..place.at].iter().rev().take(2);
    near.take_while(|it| it.amount.is_none())
        .find(|it| it.is_word() && it.has_capital())
        .map(|it| it.term.as_str())
}

/// Whether each figure of a list has its own name, and this one has kept it.
pub fn keeps_holder(place: Occurrence, own: Occurrence, rivals: &[Occurrence]) -> bool {
    let name = holder(place);
    name.is_some()
        && name == holder(own)
        && !rivals.is_empty()
        && rivals.iter().all(|it| holder(*it).is_some_and(|it| Some(it) != name))
}

/// The year just after a figure, as in "$4bn by 2030".
fn year(place: Occurrence) -> Option<f64> {
    let [link, year, ..] = &place.tokens[place.at + 1..] else { return None };
    year.amount.filter(|it| link.is("in by for") && it.is_year()).map(|it| it.value)
}

pub fn is_of_another_year(place: Occurrence, own: Occurrence, rivals: &[Occurrence]) -> bool {
    year(place).zip(year(own)).is_some_and(|(said, quoted)| {
        said != quoted && rivals.iter().any(|it| year(*it) == Some(said))
    })
}
