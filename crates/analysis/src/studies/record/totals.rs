//! Sizes that are totals: of a study's arms, and of a synthesis's studies.

use super::counts::{self, Count, Counted};
use super::paper::{Field, Paper, Sentence};
use super::vocabulary::Class;
use inquest_common::text::grouped;

/// Arms differ in size by at most this factor.
const UNEVEN: u64 = 4;
const OF_ARMS: f64 = 0.8;

/// A number of participants, and their noun.
pub type Size = (Field<u64>, Option<String>);

/// The sum of the arms that one sentence lists, and the arms.
pub fn of_arms(sentences: &[Sentence], counts: &[Count]) -> Option<(Size, Vec<u64>)> {
    counts.chunk_by(|a, b| a.sentence == b.sentence).find_map(|all| {
        let sentence = &sentences[all[0].sentence];
        let arms = allotted(sentence, all).or_else(|| listed(sentence, all))?;
        let (sum, least, most) =
            (arms.iter().sum::<u64>(), *arms.iter().min()?, *arms.iter().max()?);
        let holds_total = arms.len() > 2 && most * 2 == sum;
        let is_sound = arms.len() > 1 && most <= least * UNEVEN && least > 2 && !holds_total;
        if !sentence.is_own || !is_sound || sentence.is_result() {
            return None;
        }
        let terms = Vec::from_iter(arms.iter().map(|&it| grouped(it as usize))).join(" + ");
        let working = Some(format!("The arms add up: {terms} = {}.", grouped(sum as usize)));
        Some(((Field { working, ..sentence.field(sum, OF_ARMS) }, None), arms))
    })
}

/// "92 were randomised to A and 42 to B"
fn allotted(sentence: &Sentence, counts: &[Count]) -> Option<Vec<u64>> {
    let tokens = sentence.tokens();
    let is_allotted = |count: &&Count| {
        let mut rest = tokens[count.noun.map_or(count.end, |it| count.end.max(it + 1))..].iter();
        let next = rest.find(|it| it.class != Class::Assign && !it.is(&["were"]));
        let is_range = rest.next().is_some_and(|it| it.class == Class::Number);
        next.is_some_and(|it| it.lower == "to") && !is_range && !tokens[count.start].is_aside
    };
    let arms = Vec::from_iter(counts.iter().filter(is_allotted));
    let is_joined = arms.last()?.start.checked_sub(1).is_some_and(|at| tokens[at].lower == "and");
    (sentence.has(Class::Assign) && arms.len() > 1 && is_joined)
        .then(|| arms.iter().map(|it| it.value).collect())
}

/// "A (n = 25) or B (n = 28)", or "40 patients and 38 controls"
fn listed(sentence: &Sentence, counts: &[Count]) -> Option<Vec<u64>> {
    let has = |words: &[&str]| sentence.tokens().iter().any(|it| it.is(words));
    let sizes = Vec::from_iter(counts.iter().filter(|it| it.is_size()));
    let names_arms =
        [Class::Assign, Class::Arm, Class::Control].into_iter().any(|it| sentence.has(it));
    let are_arms = sizes.iter().all(|it| it.counted == Counted::N) && names_arms
        || sizes.len() == 2
            && sizes.iter().all(|it| it.counted == Counted::Units)
            && has(&["controls"]);
    let is_nested = has(&["each", "per", "whom", "including"]) || sentence.has(Class::Screen);
    (are_arms && !is_nested).then(|| sizes.iter().map(|it| it.value).collect())
}

/// How many studies a synthesis holds, and how many participants they have.
pub fn of_synthesis(paper: &Paper) -> (Option<Field<u64>>, Option<Size>) {
    let (sentences, counts) = (&paper.summary, counts::all(&paper.summary));
    let size_beside = |studies: &Count| {
        let later = |it: &&Count| it.sentence == studies.sentence && it.start > studies.start;
        let next =
            counts.iter().filter(later).find(|it| it.is_size() || it.counted == Counted::Studies);
        let earlier = counts.iter().find(|it| {
            it.sentence == studies.sentence
                && it.start < studies.start
                && it.counted == Counted::Units
        });
        next.filter(|it| it.is_size()).or(earlier).filter(|it| it.value > studies.value)
    };
    let worth = |count: &Count| {
        let tokens = sentences[count.sentence].tokens();
        let is_verb = |class| matches!(class, Class::Enrol | Class::Screen | Class::Finish);
        let before = tokens[..count.start].iter().rev().take(4).find(|it| is_verb(it.class));
        let after = tokens[count.end..]
            .iter()
            .take_while(|it| it.lower != ";")
            .find(|it| is_verb(it.class) || it.is(&["met", "eligible"]));
        let is_part =
            count.start > 0 && tokens[count.start - 1].is(&["of", "from"]) && count.start < 3
                || tokens[count.start].is_aside;
        let is_pool = counts.iter().any(|it| {
            it.sentence == count.sentence
                && it.start > count.start
                && it.noun.is_none()
                && tokens[it.end..].iter().take(2).any(|it| it.is(&["met", "included", "eligible"]))
        });
        let fate = match before.or(after).map(|it| it.class) {
            _ if is_pool => -1,
            Some(Class::Screen) => -1,
            Some(_) => 2,
            None => 0,
        };
        fate + 2 * i32::from(size_beside(count).is_some())
            - 3 * i32::from(is_part)
            - 2 * i32::from(sentences[count.sentence].is_result())
            + i32::from(sentences[count.sentence].is_title())
    };
    // In "of 209 papers, 31 met the criteria", the second count has no noun of its own.
    let is_rest = |count: &Count| {
        let rest = sentences[count.sentence].tokens()[count.end..].iter();
        let follows = |it: &Count| {
            it.counted == Counted::Studies
                && (it.sentence, it.start) < (count.sentence, count.start)
        };
        count.noun.is_none()
            && rest.take(2).any(|it| it.is(&["met", "included", "eligible"]))
            && counts.iter().any(follows)
    };
    let studies = counts.iter().filter(|it| it.counted == Counted::Studies || is_rest(it));
    let studies = Vec::from_iter(studies.map(|it| (worth(it), it)));
    // The whole is given before its parts, so the first that is surely included is taken.
    let best = studies.iter().find(|it| it.0 >= 2).or(studies.iter().find(|it| it.0 >= 0));
    let Some(&(worth, best)) = best else { return (None, None) };
    let confidence = if worth >= 2 { 0.85 } else { 0.6 };
    let is_largest =
        |size: &&Count| counts.iter().all(|it| !it.is_size() || it.value <= size.value);
    let following = || {
        let is_near =
            |it: &&Count| it.sentence == best.sentence + 1 && it.counted == Counted::Units;
        let is_alone = studies.iter().all(|it| it.1.sentence != best.sentence + 1);
        counts.iter().find(is_near).filter(|it| is_alone && !sentences[it.sentence].is_result())
    };
    let size = size_beside(best).or_else(following).filter(is_largest);
    let size =
        size.map(|it| (sentences[it.sentence].field(it.value, confidence), it.unit(sentences)));
    (Some(sentences[best.sentence].field(best.value, confidence)), size)
}
