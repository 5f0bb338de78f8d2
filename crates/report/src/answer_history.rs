//! The answer as it stood after each round.

use super::gist::{attempt_after, given, outcome};
use inquest_common::text::count;
use inquest_core::record::{Answer, SubId};
use inquest_core::state::State;

pub struct AnswerHistory<'a> {
    pub(crate) rounds: Vec<Round<'a>>,
    /// The confidence below which no answer is given.
    pub(crate) threshold: f64,
}

pub(crate) struct Round<'a> {
    pub number: u32,
    pub answer: Option<&'a Answer>,
    /// Of the best guess, also when that was too unsure to give.
    pub confidence: Option<f64>,
    pub outcome: String,
    /// Whether the answer is another than after the round before.
    pub is_new: bool,
}

impl<'a> AnswerHistory<'a> {
    /// `None` for a run that has no one answer, such as a review or a grid.
    pub fn of(state: &'a State) -> Option<Self> {
        if !state.seeks_answers() || state.grid().is_some() || state.draft().is_some() {
            return None;
        }
        let mut numbers = Vec::from_iter(state.decisions.iter().map(|it| it.round));
        numbers.dedup();
        let mut rounds: Vec<Round> = Vec::new();
        for number in numbers {
            let attempt = attempt_after(state, SubId::ROOT, number);
            let answer = attempt.and_then(|it| given(state, it));
            let best = attempt.and_then(|it| it.best.as_ref()).filter(|it| state.upholds(it));
            let is_new = match (rounds.last().and_then(|it| it.answer), answer) {
                (Some(before), Some(after)) => !before.agrees_with(after),
                (before, after) => before.is_some() != after.is_some(),
            };
            let (confidence, outcome) = (best.map(|it| it.confidence), outcome(state, attempt));
            rounds.push(Round { number, answer, confidence, outcome, is_new });
        }
        Some(Self { rounds, threshold: state.policy.answer.confidence })
    }

    /// When the answer last changed, as a sentence or two.
    pub fn last_change(&self) -> String {
        let Some(at) = self.rounds.iter().rposition(|it| it.is_new) else {
            return "No round gave an answer that stands.".into();
        };
        let (round, later) = (&self.rounds[at], self.rounds.len() - 1 - at);
        let is_first = self.rounds[..at].iter().all(|it| !it.is_new);
        let what = match round.answer {
            Some(_) if is_first => "The answer was found",
            Some(_) => "The answer last changed",
            None => "The answer was given up",
        };
        let since = match later {
            0 => "No later round has tested that.".into(),
            _ => format!("That held through {} of searching.", count(later, "more round")),
        };
        format!("{what} in round {}. {since}", round.number)
    }

    /// Each stretch of rounds with one outcome, and that outcome.
    pub fn stretches(&self) -> Vec<(String, &str)> {
        let stretches = self.rounds.chunk_by(|a, b| a.outcome == b.outcome).map(|same| {
            let when = match same {
                [first, .., last] => format!("Rounds {} to {}", first.number, last.number),
                _ => format!("Round {}", same[0].number),
            };
            (when, same[0].outcome.as_str())
        });
        stretches.collect()
    }
}
