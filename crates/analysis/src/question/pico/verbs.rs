//! Clauses that turn on a verb: "(does) aspirin prevent strokes".

use super::copula::comparative;
use super::cut::{self, Cut, bare};
use super::frames::outcome_after;
use super::slots::Slots;
use super::vocabulary::{MOVES, WORDS, conjugated};
use inquest_core::record::Hypothesis::{self, *};

/// After one of these, a word is not the clause's verb.
const NOT_BEFORE_VERB: &str = "a, an, the, of, to, in, with, for, on, who, that, which, and, or";

pub fn listed() -> String {
    let it = &WORDS.verbs;
    let lists = [&it.raises, &it.lowers, &it.benefits, &it.harms, &it.affects, &it.causes];
    format!("{}, {MOVES}", lists.map(String::as_str).join(","))
}

/// `is_stated` if no auxiliary came first, so that the verb may have an ending.
pub fn find(text: &str, is_stated: bool) -> Option<Slots<'_>> {
    let forms = |list: &str| if is_stated { conjugated(list) } else { list.into() };
    let mut verbs = cut::all(text, &forms(&format!("{}, {}", listed(), WORDS.verbs.yields)));
    verbs.retain(|it| {
        !it.before.is_empty()
            && (cut::before(it.before, NOT_BEFORE_VERB).is_none()
                || cut::before(it.before, "help to").is_some()
                || it.before.ends_with(" A"))
            && cut::after(it.after, "of").is_none()
    });
    // A verb in a later clause, or one that only introduces, yields to any before it.
    let is_weak = |it: &Cut| cut::is(it.at, &forms(&WORDS.verbs.weak));
    let is_noun = |it: &Cut| {
        let object = cut::after(it.after, &forms(&WORDS.verbs.after_nouns));
        cut::is(it.at, &forms(&WORDS.verbs.nouns))
            && cut::after(it.after, &WORDS.fixed).is_none()
            && object
                .is_some_and(|it| !bare(it).is_empty() && cut::after(it, "in, of, to").is_none())
    };
    let rank =
        |it: &Cut| (cut::has(it.before, "than, when, if, because"), is_weak(it), is_noun(it));
    verbs.sort_by_key(rank);
    let is_denied = |it: &Cut| cut::before(it.before, "not, never, doesn't, don't").is_some();
    if verbs.iter().any(is_denied) {
        return None;
    }
    verbs.iter().find_map(|verb| by_verb(*verb, &forms)).or_else(|| by_comparative(text))
}

fn by_verb<'a>(verb: Cut<'a>, forms: &dyn Fn(&str) -> String) -> Option<Slots<'a>> {
    let (lists, Cut { before: subject, at, after: object }) = (&WORDS.verbs, verb);
    let is = |list: &str| cut::is(at, &forms(list));
    // "Does noise make sleep worse?"
    let made = comparative(object).into_iter().find(|it| !it.0.before.is_empty());
    if let Some((made, hypothesis)) = made.filter(|_| is("make")) {
        let comparator = cut::after(made.after, &WORDS.versus).unwrap_or_default();
        return Some(Slots { comparator, ..Slots::new(subject, made.before, hypothesis) });
    }
    if is(&lists.yields) || is(&lists.causes) {
        let otherwise = is(&lists.causes).then(|| Slots::new(subject, object, Some(Raises)));
        return of_object(subject, object).or(otherwise);
    }
    let classes = [
        (&lists.raises, Raises),
        (&lists.lowers, Lowers),
        (&lists.benefits, Benefits),
        (&lists.harms, Harms),
        (&lists.affects, Affects),
    ];
    let hypothesis = classes.iter().find(|it| is(it.0)).map(|it| it.1);
    if is("outperform, beat") {
        return Some(against(subject, object, hypothesis));
    }
    if is("work, help") {
        if let Some(other) = cut::after(object, "as well as, as much as") {
            return Some(against(subject, other, Some(Hypothesis::NoWorse)));
        }
        let object = cut::skip(object, "any, better, more");
        return Some(match cut::after(object, "than") {
            Some(other) => against(subject, other, hypothesis),
            None => Slots::new(subject, cut::skip(object, "for, in, against, on, at"), hypothesis),
        });
    }
    // "Does pain fall with aspirin?" has its outcome first.
    let object = cut::skip(object, "significantly, more");
    if cut::after(object, &WORDS.arm).is_some() {
        let is_arm = cut::after(object, "with, after, under, following, when, between").is_some()
            || cut::has(object, "group, arm");
        let slots = Slots::of_arms(object, subject).filter(|_| is_arm)?;
        return Some(Slots { hypothesis, ..slots });
    }
    let is_other = cut::after(object, "its, their, his, her, over, during, since, at, as, to");
    (!bare(object).is_empty() && is_other.is_none())
        .then(|| Slots::new(subject, object, hypothesis))
}

/// `rest` is a comparator, and perhaps an outcome after it.
pub fn against<'a>(subject: &'a str, rest: &'a str, hypothesis: Option<Hypothesis>) -> Slots<'a> {
    let (comparator, outcome) = outcome_after(rest).map_or((rest, ""), |it| (it.before, it.after));
    Slots { comparator, ..Slots::new(subject, outcome, hypothesis) }
}

/// "fewer strokes", or "an effect on strokes".
pub fn of_object<'a>(subject: &'a str, object: &'a str) -> Option<Slots<'a>> {
    let object = cut::skip(object, "a, an, any, significant, significantly, statistically");
    if let Some((found, hypothesis)) =
        comparative(object).into_iter().find(|it| it.0.before.is_empty())
    {
        // "More employees than Alder" is a matter of fact.
        let slots = Slots::new(subject, found.after, hypothesis);
        return (!slots.compares_names() && !cut::is(found.at, "same, similar")).then_some(slots);
    }
    let outcome = cut::after(cut::after(object, &WORDS.effect)?, "on, to, in, for")?;
    Some(Slots::new(subject, outcome, Some(Affects)))
}

/// Any verb will do before a comparative: "(did) walkers lose more weight than controls".
fn by_comparative(text: &str) -> Option<Slots<'_>> {
    let is_apt = |it: &(Cut, _)| cut::has(it.0.after, &WORDS.versus) && it.0.before.contains(' ');
    let (found, hypothesis) = comparative(text).into_iter().find(is_apt)?;
    let (subject, verb) =
        cut::before(found.before, "significantly, any").unwrap_or(found.before).rsplit_once(' ')?;
    let slots = Slots { verb, ..Slots::new(subject, found.after, hypothesis) };
    (!slots.compares_names()).then_some(slots)
}
