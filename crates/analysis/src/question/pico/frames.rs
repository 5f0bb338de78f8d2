//! Finds the slots of a clause by the word that opens it.

use super::cut::{self, Cut, bare};
use super::setting::{BE, DESCRIBE, DO};
use super::slots::Slots;
use super::vocabulary::{WORDS, conjugated};
use super::{copula, verbs};

/// Opens a clause that has the order of a statement, such as one after "whether".
pub const STATED: &str = "it-is-stated";

pub fn find(clause: &str) -> Option<Slots<'_>> {
    if let Some(rest) = cut::after(clause, BE) {
        copula::find(rest)
    } else if let Some(rest) = cut::after(clause, DO) {
        verbs::find(rest, false)
    } else if let Some(rest) = cut::after(clause, "how, in what way, in which direction, which way")
    {
        Some(Slots { hypothesis: None, ..how(rest)? })
    } else if let Some(rest) = cut::after(clause, "what, what's, whats") {
        what(rest)
    } else if let Some(rest) = cut::after(clause, "which group, which arm, which treatment") {
        which(rest)
    } else if cut::after(clause, "why, which, who, when, where, should, has, have").is_some() {
        None
    } else if let Some(rest) = cut::after(clause, DESCRIBE) {
        let rest = cut::after(cut::skip(rest, "the, reported, any"), "difference")?;
        let arms = cut::first(rest, "between")?;
        let slots = Slots::of_arms(&rest[arms.before.len()..], cut::skip(arms.before, "in"))?;
        (!slots.compares_names()).then_some(slots)
    } else if let Some(rest) = cut::after(clause, STATED) {
        verbs::find(rest, true).or_else(|| copula::find(rest))
    } else {
        let request = format!("{}, estimate, give, the, of, trials, studies, on", WORDS.pooling);
        effect_of(cut::skip(clause, &request)).or_else(|| shorthand(clause))
    }
}

/// "(Which group) had more nausea, A or B?" asks which way A differs from B.
fn which(text: &str) -> Option<Slots<'_>> {
    let (asked, arms) = [": ", ", ", " - ", "—"].iter().find_map(|it| text.rsplit_once(it))?;
    let arms = cut::inner(arms, "or")?;
    let (more, _) = copula::comparative(asked).into_iter().next()?;
    let slots = Slots { comparator: arms.after, ..Slots::new(arms.before, more.after, None) };
    (!slots.compares_names()).then_some(slots)
}

fn how(text: &str) -> Option<Slots<'_>> {
    if let Some(rest) = cut::after(text, BE) {
        return copula::find(rest).filter(|it| it.has_comparator());
    }
    let text = cut::after(text, DO)?;
    let Some(verb) = cut::inner(text, "compare, differ, fare, perform, stack up, move") else {
        // "How does salt raise blood pressure?" asks for a mechanism.
        let is_neutral =
            cut::has(text, &format!("{}, {}", WORDS.verbs.affects, super::vocabulary::MOVES));
        return verbs::find(text, false).filter(|it| is_neutral || it.has_comparator());
    };
    let Cut { before: subject, after, .. } = verb;
    let other = cut::after(after, &format!("with, to, against, from, {}", WORDS.versus));
    let slots = match other {
        // "How did pain differ between A and B?" and "… with A versus B?"
        _ if cut::after(after, "between").is_some() => Slots::of_arms(after, subject)?,
        Some(other) if cut::has(other, &WORDS.versus) => Slots::of_arms(after, subject)?,
        Some(other) => match outcome_after(other) {
            // "How does A compare with B for pain?"
            Some(it) if !cut::is(it.before, "that, those") => {
                Slots { comparator: it.before, ..Slots::new(subject, it.after, None) }
            }
            // The outcome came before the clause.
            None if !cut::has(subject, "with, after, under, in, for, on") => {
                Slots { comparator: other, ..Slots::new(subject, "", None) }
            }
            // "How did pain with A compare with B?"
            _ => {
                let own = cut::inner(subject, "with, after, under")
                    .or(cut::last(subject, "in, for, on"))?;
                Slots {
                    comparator: cut::skip(other, "that, those"),
                    ..Slots::new(own.after, own.before, None)
                }
            }
        },
        None if cut::has(after, &WORDS.versus) => Slots::of_arms(after, subject)?,
        // "How do A and B compare on pain?"
        None => {
            let arms = cut::inner(subject, "and").filter(|it| !it.before.contains(','))?;
            let outcome = cut::after(after, &format!("{}, on, for, in, at", WORDS.regarding))?;
            Slots { comparator: arms.after, ..Slots::new(arms.before, outcome, None) }
        }
    };
    (!slots.compares_names()).then_some(slots)
}

/// Where an arm ends and an outcome starts.
pub fn outcome_after(text: &str) -> Option<Cut<'_>> {
    let is_apt = |it: &Cut| {
        !it.before.is_empty() && !it.after.is_empty() && !super::slots::opens_with_number(it.after)
    };
    let by = |list: &str| cut::all(text, list).into_iter().find(is_apt);
    by(&WORDS.regarding).or_else(|| by("for, at, on")).or_else(|| by("in, against"))
}

fn what(text: &str) -> Option<Slots<'_>> {
    let found = cut::inner(text, "find for, find about, find on, show for, show about, report for");
    let found = found.map(|it| it.after).filter(|it| cut::has(it, &WORDS.versus));
    if let Some(rest) =
        cut::after(text, "happens to, happened to, will happen to, becomes of").or(found)
    {
        // An outcome has "in" and "on" more often than it has these.
        let start = cut::first(rest, &WORDS.versus).map_or(rest, |it| it.before);
        let arm = cut::inner(start, "when, if, with, between, comparing")
            .or_else(|| cut::last(start, "after, under, following, using"))
            .or_else(|| cut::last(start, "in, on, for, among"))?;
        return Slots::of_arms(&rest[arm.before.len()..], arm.before);
    }
    // "What does A do to pain?" and "What effect does A have on pain?"
    let rest = cut::skip(text, &format!("kind of, sort of, {}", WORDS.effect));
    if let Some(rest) = cut::after(rest, DO) {
        let verb = cut::inner(rest, "do to, do for, have on, make to, make for, make in");
        return verb.map(|it| Slots::new(it.before, it.after, None));
    }
    effect_of(cut::skip(text, &format!("{BE}, the, pooled, overall, reported, direction of")))
}

/// "effect of A on pain", "effect on pain of A", "difference in pain between A and B".
fn effect_of(text: &str) -> Option<Slots<'_>> {
    let rest = cut::after(text, &WORDS.effect)?;
    if let Some(rest) = cut::after(rest, "on") {
        let start = cut::first(rest, &WORDS.versus).map_or(rest, |it| it.before);
        let of = cut::last(start, "of")?;
        return Some(Slots::new(cut::skip(&rest[of.before.len()..], "of"), of.before, None));
    }
    if let Some(rest) = cut::after(rest, "in") {
        // Of anything but a study's arms, a difference is a sum to do.
        let arms =
            cut::first(rest, "between").filter(|it| cut::has(it.after, &WORDS.of_a_study))?;
        return Slots::of_arms(&rest[arms.before.len()..], arms.before);
    }
    let rest = cut::after(rest, "of")?;
    let mut places = cut::all(rest, "on, upon");
    places.retain(|it| {
        cut::before(it.before, "based, depending, patients, those, people").is_none()
            && cut::after(it.after, "day, days, demand, admission, top").is_none()
    });
    // The arms come first if they can, and a writer's punctuation shows where they end.
    let marker = cut::first(rest, &WORDS.versus).map_or(0, |it| it.before.len());
    let late = Vec::from_iter(places.iter().filter(|it| it.before.len() > marker));
    let is_marked = |it: &&&Cut| it.before.ends_with([',', '.', ';', ')']);
    let on = late.iter().find(is_marked).or(late.first()).copied().or(places.first())?;
    // After a colon comes another question.
    (!on.after.contains(": ")).then(|| Slots::new(on.before, on.after, None))
}

/// "A vs B: pain", "pain: A vs B", "A vs B for pain", "pain with A vs B", or a plain statement.
fn shorthand(text: &str) -> Option<Slots<'_>> {
    let is_stated = cut::has(text, &conjugated(&verbs::listed()));
    let marker = cut::inner(text, &WORDS.versus).filter(|it| !cut::is(it.at, "than"));
    let Some(marker) = marker else {
        return is_stated.then(|| verbs::find(text, true)).flatten().filter(|_| is_statement(text));
    };
    let halves = [": ", " - ", " – ", "—", ", "].iter().find_map(|it| text.split_once(it));
    let slots = match halves {
        Some((arms, outcome)) if arms.len() > marker.before.len() => {
            let lead = format!("any, what, {}, on, in, {}", WORDS.effect, WORDS.regarding);
            Slots::new(arms, cut::skip(outcome, &lead), None)
        }
        Some((outcome, arms)) if outcome.len() < marker.before.len() => {
            Slots::new(arms, outcome, None)
        }
        _ => match cut::inner(marker.before, "with, after, under") {
            Some(arm) if outcome_after(marker.after).is_none() => {
                Slots::of_arms(&text[arm.before.len()..], arm.before)?
            }
            _ => {
                let outcome = outcome_after(marker.after)?;
                Slots {
                    comparator: outcome.before,
                    ..Slots::new(marker.before, outcome.after, None)
                }
            }
        },
    };
    let asks_more = cut::has(text, "which, who, why, when, where, how, compare, list");
    (!asks_more && !slots.compares_names() && !bare(slots.outcome).is_empty()).then_some(slots)
}

fn is_statement(text: &str) -> bool {
    crate::question::classify::classify(text, None).form == inquest_core::record::Form::Statement
}
