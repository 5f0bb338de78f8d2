//! Keeps an absence of evidence from being given as "no".

use super::reading::Counted;
use super::tally::{self, Tally};
use crate::studies::weigh::{self, Entry};
use inquest_core::record::{Design, Direction, Hypothesis, Pico, Span};

/// Studies with this many participants in all could hardly have missed an effect.
const LARGE: u64 = 1000;
/// With less of the weight, the studies that found the effect may be chance or misreading.
const OF_NOTE: f64 = 0.1;
/// A result that fits the question less well than this may be of another outcome.
const LEAST_FIT: f64 = 0.55;

/// Whether finding no difference would answer "no".
fn seeks_an_effect(asked: &Pico) -> bool {
    !matches!(asked.hypothesis, None | Some(Hypothesis::Equals | Hypothesis::NoWorse))
}

/// Whether a result says nothing either way: it has only a part of the outcome, or it is a "no"
/// that compares nothing. Most papers report no effect on something.
pub fn is_uninformative(study: &Counted, asked: &Pico) -> bool {
    let found = &study.found;
    let is_no = tally::says(&found.effect, asked.hypothesis) == Some("no");
    seeks_an_effect(asked) && (found.fit < LEAST_FIT || is_no && !found.is_compared)
}

/// Why the studies do not settle it, if those that outweigh an effect could have missed it.
pub fn unsettled(tally: &Tally, asked: &Pico) -> Option<String> {
    let [("no", _), ("yes", for_it)] = tally.sides[..] else { return None };
    let is_firm = |it: &&Entry<Span>| {
        let effect = &it.study.effect;
        let has_interval = effect.estimate.as_ref().is_some_and(|it| it.interval.is_some());
        effect.direction != Some(Direction::NoDifference)
            || it.design().is_some_and(Design::is_synthesis)
            || has_interval && !weigh::is_wide(effect)
    };
    let firm: f64 = tally.side(0).filter(is_firm).map(|it| it.study.weight).sum();
    let participants: u64 = tally.side(0).filter_map(Entry::participants).sum();
    let is_open = for_it >= OF_NOTE && firm < for_it && participants < LARGE;
    (seeks_an_effect(asked) && !tally.is_mixed && is_open).then(|| {
        "Some studies found the effect. Those that found no difference are small or imprecise, \
         and may have missed it."
            .into()
    })
}
