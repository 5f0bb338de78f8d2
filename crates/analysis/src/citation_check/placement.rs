//! A sentence may not move a figure to another's year, name, group or measure.

use super::cited::Cited;
use super::labels::{self, Labelled, Listed, is_name};
use super::quantities::{QUARTER, is_measure, states};
use super::refusal::{Cause, Checked, Refusal};
use super::series::{self, PIVOTS, holds};
use super::tokens::{Token, has};
use super::{derived, figures};
use inquest_document::english;

fn refusal(reason: String, is_contradiction: bool) -> Refusal {
    Refusal { reason, cause: if is_contradiction { Cause::Reversed } else { Cause::Unstated } }
}

fn is_row(sentence: &[Token]) -> bool {
    sentence.iter().any(|it| it.gap.contains('—'))
}

/// The label that the sentence takes from `rival` in place of one of `own`, and whether it is a
/// date or a name, which leaves no doubt.
fn taken<'a>(
    said: &Labelled<'a>,
    own: &Labelled<'a>,
    rival: &Labelled<'a>,
) -> Option<(&'a Token, bool)> {
    // A table's labels have capitals, names or not.
    let is_row = is_row(own.sentence);
    // A first word is a name if the dictionary lacks it, or the quotes have it as one. A cell's
    // header has a capital in any case.
    let is_proper = |word: &Token| {
        let quoted = || own.labels.iter().chain(&rival.labels).filter(|it| it.term == word.term);
        is_name(word)
            && quoted().all(|it| is_name(it))
            && (word.is_name || !english::is_word(&word.text) || quoted().any(|it| it.is_name))
    };
    let kinds: [&dyn Fn(&Token) -> bool; 7] = [
        &Token::is_year,
        &|it| it.figure.as_ref().is_some_and(|it| it.unit == QUARTER),
        &is_proper,
        &|it| it.amount().is_some(),
        &|it| it.is("from to"),
        &|it| it.is("with without"),
        &|it| it.is_word() && (!is_proper(it) || is_row),
    ];
    let is_own = |it: &Token| own.has(it) && !rival.has(it);
    let is_rivals = |it: &Token| rival.has(it) && !own.has(it);
    let last = kinds.len() - 1;
    // A first word may be a name too, so a rival's plain word counts against any label of its own.
    let is_unnamed = own.labels.iter().any(|it| is_own(it) && is_proper(it))
        && !said.labels.iter().any(|it| is_own(it));
    for (rank, is_kind) in kinds.iter().enumerate() {
        let find = |of: &Labelled<'a>, test: &dyn Fn(&Token) -> bool| {
            of.labels.iter().copied().find(|it| is_kind(it) && test(it))
        };
        let is_certain = rank < 3;
        match (find(said, &is_own), find(said, &is_rivals)) {
            // Its own date or name sets it apart from the rival, whatever words they share.
            (Some(_), _) if is_certain && find(rival, &is_rivals).is_some() => return None,
            (None, Some(label)) if find(own, &is_own).is_some() || rank == last && is_unnamed => {
                return Some((label, is_certain));
            }
            _ => {}
        }
    }
    // One word may be all that sets two groups apart: "with calcium", "with occasional calcium".
    let words =
        |of: &Labelled<'a>| Vec::from_iter(of.labels.iter().copied().filter(|it| it.is_word()));
    let (apart, shared): (Vec<_>, Vec<_>) =
        [words(own), words(rival)].concat().into_iter().partition(|it| is_own(it) || is_rivals(it));
    let follows = |word: &Token| {
        own.sentence.windows(2).any(|it| {
            it[0].term == word.term
                && it[1].is_word()
                && said.has(&it[1])
                && own.has(&it[1])
                && rival.has(&it[1])
        })
    };
    match (&apart[..], shared.last()) {
        (&[word], Some(last)) if said.has(word) != own.has(word) && follows(word) => {
            Some((last, false))
        }
        _ => None,
    }
}

/// Why a figure from a series may not stand where the sentence has it.
fn misplaced(said: &Labelled, own: &Labelled, all: &[Labelled]) -> Option<Refusal> {
    let listed = own.listed.as_ref()?;

    // "B led with 7% against 5%" gives B the first figure.
    let is_turned = listed.rank == 0 && holds(&listed.others, &said.sentence[0]);
    let is_same_place = |it: &Listed| {
        let names = |mine: &[&Token], theirs: &[&Token]| mine.iter().any(|it| holds(theirs, it));
        let fits = |mine: &[&Token], same: &[&Token], other: &[&Token]| {
            (names(mine, same) != names(mine, other)).then(|| names(mine, same))
        };
        fits(&it.own, &listed.own, &listed.others)
            .or_else(|| fits(&it.others, &listed.others, &listed.own))
            .unwrap_or(it.rank == listed.rank && !is_turned)
    };
    if said.listed.as_ref().is_some_and(is_same_place) {
        return None;
    }
    let (words, at, name) = (said.sentence, said.at, &said.figure.text);
    let follows =
        |pivot: usize| pivot < at && words[..pivot].iter().any(|it| it.amount().is_some());
    // In "5% with the drug, more than with placebo", the figure is not placebo's.
    let pivots = (0..words.len()).filter(|&it| words[it].is(PIVOTS) && !follows(it));
    let pivots = pivots.filter(|_| said.listed.is_none());
    let compared = Vec::from_iter(pivots.flat_map(|it| series::comparator(words, it)));
    let is_said = |word: &&&Token| said.has(word) && !holds(&compared, word);
    let is_second = all.iter().any(|it| it.rivals(said) && it.at < at);
    let is_placed = match &listed.own[..] {
        [] => listed.rank == 0 || is_second || !listed.is_versus,
        // A time or a subject is often given once, for all the figures that follow.
        own => own.iter().any(|it| is_said(&it) || is_second && has(&words[..at], &it.term)),
    };
    let reason = match (listed.others.iter().find(is_said), listed.own.first()) {
        (Some(other), _) => {
            format!("the cited quotes give {name} for something else than \"{}\"", other.text)
        }
        _ if is_placed => return None,
        (None, Some(own)) => format!("the cited quotes give {name} for \"{}\"; say so", own.text),
        (None, None) => {
            format!("the cited quotes give {name} only for the other side of a comparison")
        }
    };
    let is_contradiction = !is_placed && listed.others.iter().any(|it| is_said(&it));
    Some(refusal(reason, is_contradiction))
}

pub fn check(words: &[Token], cited: &[&Cited]) -> Checked {
    let (quoted, given) = (labels::quoted(cited), figures::given(cited));
    let units = figures::units(&given);
    let quoted = Vec::from_iter(quoted.iter().filter(|it| !it.is_operand));
    let all = labels::said(words);
    for said in &all {
        if derived::is_whole(said, cited)? {
            continue;
        }
        derived::check_years(said, cited)?;
        let objection = |own: &&Labelled| {
            let is_rival = |it: &Labelled| {
                let is_beside = std::ptr::eq(it.sentence, own.sentence);

                let is_apart = is_beside
                    && it.token.clause != own.token.clause
                    && is_measure(it.figure) == is_measure(own.figure);
                // Bare numbers in other sentences may count anything.
                let is_comparable = match is_beside {
                    true => it.token.depth == own.token.depth,
                    false => !it.figure.unit.is_empty() || is_row(it.sentence),
                };
                (own.rivals(it) || is_apart) && is_comparable
            };
            let moved = |rival: &&Labelled| {
                let (label, is_contradiction) = taken(said, own, rival)?;
                let reason = format!(
                    "the cited quotes give {} for something else; with \"{}\" they give {}",
                    said.figure.text, label.text, rival.figure.text
                );
                Some(refusal(reason, is_contradiction))
            };
            let mut rivals = quoted.iter().filter(|it| is_rival(it));
            rivals.find_map(moved).or_else(|| misplaced(said, own, &all))
        };
        // A figure that is quoted twice needs only one place that fits.
        let own = quoted.iter().filter(|it| states(said.figure, it.figure, &units));
        // "About 20%" means the quoted 20%, and not the 21% beside it.
        let is_exact = |it: &Labelled| it.figure.low == said.figure.low;
        let has_exact = own.clone().any(|it| is_exact(it));
        let own = own.filter(|it| !has_exact || is_exact(it));
        let objections: Option<Vec<_>> = own.map(objection).collect();
        objections.into_iter().flatten().next().map_or(Ok(()), Err)?;
    }
    Ok(())
}
