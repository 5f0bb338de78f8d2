//! What a survey's records lack, and where their results part.

use super::papers::Paper;
use inquest_common::text::count;
use inquest_core::record::*;

/// Trials that are all smaller than this are worth a remark.
const SMALL_TRIAL: u64 = 100;

pub fn lacks(papers: &[Paper], has_harms: bool) -> Vec<String> {
    let has_synthesis = papers.iter().filter_map(Paper::design).any(Design::is_synthesis);
    let trials = papers.iter().filter(|it| it.design() == Some(Design::RandomisedTrial));
    let sizes = Vec::from_iter(trials.map(Paper::size));
    let largest = sizes.iter().copied().collect::<Option<Vec<_>>>().into_iter().flatten().max();
    let lacks = [
        (!has_synthesis).then(|| "No systematic review or meta-analysis was found.".into()),
        (!has_synthesis && sizes.is_empty()).then(|| "No randomised trial was found.".into()),
        largest.filter(|&size| size < SMALL_TRIAL).map(|size| {
            format!("The largest randomised trial that was found has a sample of {size}.")
        }),
        (!sizes.is_empty() && !has_harms)
            .then(|| "No abstract was found to report on harms.".into()),
    ];
    lacks.into_iter().flatten().collect()
}

pub fn of_protocols(papers: &[Paper]) -> Option<String> {
    let number = papers.iter().filter(|it| it.design() == Some(Design::Protocol)).count();
    let verb = if number == 1 {
        "is a protocol or registration"
    } else {
        "are protocols or registrations"
    };
    (number > 0).then(|| format!("{} {verb}, with no results.", count(number, "record")))
}

/// Each paper that differs from a stronger one, with the first such.
pub fn disagreements<C>(papers: &[Surveyed<C>]) -> Vec<[SourceId; 2]> {
    let effects = papers.iter().filter_map(|it| Some((&it.source, &it.effect.as_ref()?.value)));
    let effects = Vec::from_iter(effects);
    let pair = |(at, (source, effect)): (usize, &(&SourceId, &Effect))| {
        let (other, _) = effects[..at].iter().find(|it| disagree(it.1, effect))?;
        Some([(*other).clone(), (*source).clone()])
    };
    effects.iter().enumerate().filter_map(pair).collect()
}

/// Only on one comparison, outcome and time. An interval that holds the other's estimate agrees
/// with it, even if only one of them is significant.
fn disagree(a: &Effect, b: &Effect) -> bool {
    let holds = |a: &Effect, b: &Effect| {
        let sizes = a.oriented().and_then(|it| it.interval).zip(b.oriented());
        a.has_scale_of(b) && sizes.is_some_and(|(own, it)| (own.low..=own.high).contains(&it.value))
    };
    is_same_name(&a.intervention, &b.intervention)
        && is_same_name(&a.comparator, &b.comparator)
        && a.has_outcome_of(b)
        && a.time == b.time
        && a.direction.zip(b.direction).is_some_and(|(a, b)| a != b)
        && !holds(a, b)
        && !holds(b, a)
}
