//! Weighs the sources' votes into one verdict.

use crate::answer::{Candidate, Cite};
use crate::read::weights::signals;
use inquest_core::record::{AnswerKind, Signals, Stance};

/// Sources conflict when the lighter side has this share of the weight.
const SPLIT: f64 = 0.38;
/// That side must also have a vote of this weight: many poor matches do not make a good one.
const WEIGHTY: f64 = 0.4;
/// A lighter vote counts, but is too poor a match or too unsure a reading to quote.
const WORTH_CITING: f64 = 0.15;

/// What one independent source says.
pub struct Vote {
    pub stance: Stance,
    /// From 0 to 1, for a firm reading of the source that matches best.
    pub weight: f64,
    /// The sentence that says it.
    pub cite: Cite,
    /// What the confidence model is given, if this vote leads its side.
    pub signals: Signals,
}

/// The votes of one stance, heaviest first.
struct Side<'a>(Vec<&'a Vote>);

impl Side<'_> {
    fn weight(&self) -> f64 {
        self.0.iter().map(|vote| vote.weight).sum()
    }
}

/// The heavier side, then the lighter.
fn sides(votes: &[Vote]) -> [Side<'_>; 2] {
    let mut sides = [Stance::Support, Stance::Contradiction].map(|stance| {
        let mut own = Vec::from_iter(votes.iter().filter(|vote| vote.stance == stance));
        own.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Side(own)
    });
    sides.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    sides
}

pub fn is_split(votes: &[Vote]) -> bool {
    let [more, less] = sides(votes);
    less.0.first().is_some_and(|vote| vote.weight >= WEIGHTY)
        && less.weight() >= SPLIT * (more.weight() + less.weight())
}

pub fn verdict(model: &str, votes: &[Vote]) -> Option<Candidate> {
    let [more, less] = sides(votes);
    let (first, is_split) = (*more.0.first()?, is_split(votes));
    let (text, signals) = if is_split {
        // That they conflict is only as sure as the lighter side's reading.
        ("mixed", less.0[0].signals.clone())
    } else {
        let mut all = first.signals.clone();
        all.extend(signals([
            ("agreement", (more.weight() - first.weight).tanh()),
            ("dissent", 2.0 * less.weight() / (more.weight() + less.weight()).max(f64::EPSILON)),
        ]));
        (if first.stance == Stance::Support { "yes" } else { "no" }, all)
    };
    let others = more.0[1..].iter().chain(&less.0).copied();
    let cited = [first].into_iter().chain(others.filter(|vote| vote.weight >= WORTH_CITING));
    let candidate = Candidate::new(AnswerKind::Verdict, text, model, signals);
    Some(candidate.citing(cited.map(|vote| vote.cite.clone())))
}
