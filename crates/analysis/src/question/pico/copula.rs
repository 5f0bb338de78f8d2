//! Clauses that turn on a predicate: "(is) pain lower with aspirin", "(is) aspirin good for pain".

use super::cut::{self, Cut, bare};
use super::slots::Slots;
use super::verbs::{against, of_object};
use super::vocabulary::{MOVES, WHICH_WAY, WORDS};
use inquest_core::record::Hypothesis::{self, *};

/// Each comparative of a text, with what it would have be true. A choice has nothing.
pub fn comparative(text: &str) -> Vec<(Cut<'_>, Option<Hypothesis>)> {
    let it = &*WORDS;
    let classes = [
        (&it.more, Raises),
        (&it.less, Lowers),
        (&it.better, Benefits),
        (&it.worse, Harms),
        (&it.same, Equals),
        (&it.different, Affects),
    ];
    let lists = classes.map(|it| it.0.as_str()).join(",");
    let cuts = cut::all(text, &format!("{lists}, {WHICH_WAY}, {MOVES}, {}", it.fixed));
    let cuts = cuts.into_iter().filter(|cut| !cut::is(cut.at, &it.fixed));
    cuts.map(|cut| (cut, classes.iter().find(|it| cut::is(cut.at, it.0)).map(|it| it.1))).collect()
}

pub fn find(text: &str) -> Option<Slots<'_>> {
    match cut::after(text, "there") {
        Some(rest) => there_is(rest),
        None if cut::has(text, WHICH_WAY) => of_outcome(text).or_else(|| of_intervention(text)),
        None => of_intervention(text).or_else(|| of_outcome(text)),
    }
}

/// "a link between A and pain", "a difference in pain between A and B", "less pain with A".
fn there_is(text: &str) -> Option<Slots<'_>> {
    let text = cut::skip(text, "a, an, any, significant, significantly, statistically");
    if let Some(rest) = cut::after(text, &WORDS.link) {
        let pair = cut::inner(cut::after(rest, "between")?, "and")?;
        return Some(Slots::new(pair.before, pair.after, Some(Affects)));
    }
    let Slots { outcome: rest, hypothesis, .. } = of_object("", text)?;
    let start = cut::first(rest, &WORDS.versus).map_or(rest, |it| it.before);
    let arm = cut::inner(start, "between, with, when")
        .or_else(|| cut::last(start, "after, under, in, among, on"))?;
    let slots = Slots::of_arms(&rest[arm.before.len()..], arm.before)?;
    slots.has_comparator().then_some(Slots { hypothesis, ..slots })
}

/// The subject is the outcome.
fn of_outcome(text: &str) -> Option<Slots<'_>> {
    let mut found = comparative(text);
    found.sort_by_key(|it| it.1.is_some());
    found.into_iter().filter(|it| !it.0.before.is_empty()).find_map(|(found, hypothesis)| {
        let Cut { before, after, .. } = found;
        let slots =
            if let Some(other) = cut::after(after, &format!("{}, as, from, to", WORDS.versus)) {
                // "pain with A lower than with B"
                let arm = cut::inner(before, "with, after, under")
                    .or(cut::last(before, "in, for, on, among"))?;
                let is_parallel = cut::after(cut::skip(other, "that, those"), &WORDS.arm).is_some()
                    || cut::is(arm.at, "with, after, under")
                    || cut::has(arm.after, "group, arm");
                let comparator = cut::skip(other, "that, those");
                is_parallel
                    .then_some(Slots { comparator, ..Slots::new(arm.after, arm.before, None) })?
            } else {
                cut::after(after, &WORDS.arm)?;
                let slots = Slots::of_arms(after, before)?;
                let is_cause = cut::after(after, "with, after, by, following").is_some()
                    || cut::has(after, "group, arm");
                (is_cause || slots.has_comparator()).then_some(slots)?
            };
        Some(Slots { hypothesis, ..slots })
    })
}

/// The subject is the intervention.
fn of_intervention(text: &str) -> Option<Slots<'_>> {
    let it = &*WORDS;
    let likely = format!("{WHICH_WAY} likely to");
    let classes = [
        (&it.good, Some(Benefits)),
        (&it.bad, Some(Harms)),
        (&it.no_worse, Some(NoWorse)),
        (&it.equal, Some(Equals)),
        (&it.safe, Some(NoWorse)),
        (&it.safer, Some(Lowers)),
        (&it.linked, Some(Affects)),
        (&it.risk, Some(Raises)),
        (&it.protective, Some(Lowers)),
        (&likely, None),
    ];
    let lists = format!("{}, {WHICH_WAY}", classes.map(|it| it.0.as_str()).join(","));
    let found = cut::all(text, &lists).into_iter().find(|it| {
        !it.before.is_empty() && cut::before(it.before, "a, an, the, not, and, or").is_none()
            || it.before.ends_with(" A")
    })?;
    let Cut { before: subject, at, after } = found;
    let hypothesis = classes.iter().find(|it| cut::is(at, it.0)).and_then(|it| it.1);
    if cut::is(at, &it.linked) {
        return of_object(subject, after).or(Some(Slots::new(subject, after, hypothesis)));
    }
    if [&it.risk, &it.protective, &likely].iter().any(|list| cut::is(at, list)) {
        return Some(Slots::new(subject, after, hypothesis));
    }
    let takes_comparator = cut::before(at, "as, to, than").is_some();
    let other = cut::after(after, &format!("{}, to", WORDS.versus));
    let slots = match other.or(takes_comparator.then_some(after)) {
        // "Is pain with A better than with B?" has the outcome for its subject.
        Some(other) if cut::after(other, "with, in, after, that").is_some() => return None,
        Some(other) => against(subject, other, hypothesis),
        None if bare(after).is_empty() => Slots::new(subject, "", hypothesis),
        None if cut::has(after, "group, arm") => return None,
        None => {
            let lead = format!("{}, for, in, at, against, as, during", it.regarding);
            Slots::new(subject, cut::after(after, &lead)?, hypothesis)
        }
    };
    if cut::is(at, &it.safe) || cut::is(at, &it.safer) {
        return Some(Slots { population: slots.outcome, outcome: &it.side_effects, ..slots });
    }
    // "Is revenue higher or lower than last year?" names nothing that was done.
    let is_whole = hypothesis.is_some() || !slots.outcome.is_empty();
    (is_whole && !slots.compares_names()).then_some(slots)
}
