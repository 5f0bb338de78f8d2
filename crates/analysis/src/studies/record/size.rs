//! How many took part in a study. A fitted model picks among the paper's counts.

use super::counts::{self, Count};
use super::paper::{Paper, Sentence};
use super::ranker::{self, Choice};
use super::tokens::Token;
use super::totals::{self, Size};
use super::vocabulary::Class;

pub const MODEL: &str = "participants";
/// The model was fitted on abstracts, and a paper's body has more counts of other things.
const IN_BODY: f64 = 0.85;

pub fn read(paper: &Paper, least: f64) -> Option<Size> {
    let in_body = || {
        let (mut field, unit) = among(paper.body(), least / IN_BODY)?;
        field.confidence *= IN_BODY;
        Some((field, unit))
    };
    among(&paper.summary, least).or_else(in_body)
}

fn among(sentences: &[Sentence], least: f64) -> Option<Size> {
    let counts = counts::all(sentences);
    let sizes = sizes(sentences, &counts);
    let best = ranker::best(MODEL, &choices(sentences, &counts)).filter(|it| it.1 >= least);
    let stated = best.map(|(at, confidence)| {
        // Of the places that give the number, one that can be quoted and says what it counts.
        let alike = sizes.iter().filter(|it| it.value == sizes[at].value);
        let mut alike = alike.filter(|it| !sentences[it.sentence].is_title());
        let count =
            alike.clone().find(|it| it.noun.is_some()).or(alike.next()).unwrap_or(&sizes[at]);
        (sentences[count.sentence].field(count.value, confidence), count.unit(sentences))
    });
    match (stated, totals::of_arms(sentences, &counts)) {
        (Some(stated), Some((sum, arms))) if arms.contains(&stated.0.value) => Some(sum),
        (stated, sum) => stated.or(sum.map(|it| it.0)),
    }
}

/// The counts that may be a study's size. Those who were only screened or invited are not.
fn sizes(sentences: &[Sentence], counts: &[Count]) -> Vec<Count> {
    let sizes = Vec::from_iter(counts.iter().filter(|it| it.is_size()).copied());
    let fate_of = |it: &Count| fate(sentences[it.sentence].tokens(), it, counts);
    let is_pool = |count: &&Count| {
        let is_taken = |it: &Count| {
            matches!(fate_of(it), Some(Class::Assign | Class::Enrol)) && it.value < count.value
        };
        fate_of(count) == Some(Class::Screen) && sizes.iter().any(is_taken)
    };
    sizes.iter().filter(|it| !is_pool(it)).copied().collect()
}

/// What was done to those counted, by the nearest verb that no other count claims.
fn fate(tokens: &[Token], count: &Count, counts: &[Count]) -> Option<Class> {
    let is_fate = |it: &&Token| (Class::Assign..=Class::Give).contains(&it.class);
    let next = counts.iter().find(|it| {
        it.sentence == count.sentence
            && it.start > count.start
            && it.is_size()
            && !tokens[it.start].is_aside
    });
    let before = tokens[..count.start].iter().rev().take_while(|it| it.lower != ",").take(4);
    let after = &tokens[count.end..next.map_or(tokens.len(), |it| it.start)];
    let mut verbs = before.chain(after).filter(is_fate).map(|it| it.class);
    verbs.clone().find(|it| *it != Class::Give).or(verbs.next())
}

/// Whether some counts that stand together add up to this one, and whether it is one of such.
fn sums(count: &Count, counts: &[Count]) -> (bool, bool) {
    let (mut is_sum, mut is_part) = (false, false);
    for parts in (2..=4).flat_map(|length| counts.windows(length)) {
        let sum = parts.iter().map(|it| it.value).sum::<u64>();
        is_sum |= sum == count.value;
        is_part |= parts.iter().any(|it| it.value == count.value)
            && counts.iter().any(|it| it.value == sum);
    }
    (is_sum, is_part)
}

pub fn choices(sentences: &[Sentence], counts: &[Count]) -> Vec<Choice> {
    let sizes = sizes(sentences, counts);
    let most = sizes.iter().map(|it| it.value).max().unwrap_or(1);
    let choice = |(rank, count): (usize, &Count)| {
        let sentence = &sentences[count.sentence];
        let tokens = sentence.tokens();
        let tag =
            |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("none".into(), Token::tag);
        let after = count.noun.map_or(count.end, |it| count.end.max(it + 1));
        let near = || tokens[after..].iter().take(6);
        let mut choice = Choice::new(count.value.to_string(), count.sentence);
        choice.tag("counts", &format!("{:?}", count.counted));
        choice.tag("fate", &format!("{:?}", fate(tokens, count, counts)));
        choice.tag("before", &tag(count.start.checked_sub(1)));
        choice.tag("before2", &tag(count.start.checked_sub(2)));
        choice.tag("after", &tag(Some(after)));
        choice.tag("after2", &tag(Some(after + 1)));
        let (is_sum, is_part) = sums(count, counts);
        let has_twin = counts.iter().any(|it| {
            let is_other = it.sentence == count.sentence && it.start != count.start;
            is_other && it.value.abs_diff(count.value) * 5 < count.value
        });
        choice.add("sum", is_sum);
        choice.add("part", is_part);
        choice.add("twin", has_twin && !is_sum);
        choice.add("first", rank == 0);
        choice.add("only", sizes.len() == 1);
        choice.add("largest", count.value == most);
        choice.add("share_of_largest", count.value as f64 / most as f64);
        choice.add("repeated", counts.iter().filter(|it| it.value == count.value).count() > 1);
        choice.add("few", count.value < 10);
        choice.add("aside", tokens[count.start].is_aside);
        choice.add("modified", after > count.end + 1);
        choice.add("percent", near().take(4).any(|it| it.lower == "%"));
        choice.add("in_arm", near().any(|it| matches!(it.class, Class::Arm | Class::Control)));
        choice.add("each", near().any(|it| it.is(&["each", "per"])));
        choice.add("assigns", sentence.has(Class::Assign));
        choice.add("result", sentence.is_result());
        choice.add("elsewhere", !sentence.is_own);
        choice.add("late", count.sentence as f64 / sentences.len() as f64);
        choice
    };
    sizes.iter().enumerate().map(choice).collect()
}
