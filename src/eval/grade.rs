//! Grades a run's answer, and sets confidences beside how often they were right.

use super::expected::Expected;
use inquest_core::record::{Answer, Signals, SubId};
use inquest_core::state::State;
use serde::Serialize;

/// The lower ends of the calibration table's rows.
const BANDS: [f64; 6] = [0.0, 0.25, 0.5, 0.65, Answer::SURE, 0.9];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// Also no answer, where the corpus has none.
    Right,
    Wrong,
    Declined,
}

#[derive(Serialize)]
pub struct Graded {
    pub grade: Grade,
    pub wanted: Vec<String>,
    /// The best answer found, given or not.
    pub guess: Option<Guess>,
}

#[derive(Serialize)]
pub struct Guess {
    pub text: String,
    pub value: Option<f64>,
    pub confidence: f64,
    pub model: String,
    pub signals: Signals,
    pub right: bool,
    pub given: bool,
}

/// The guesses with a confidence from `from` up to `to`.
#[derive(Serialize)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub guesses: usize,
    /// Their mean confidence, and the share of them that is right.
    pub confidence: f64,
    pub right: f64,
}

pub fn grade(expected: &Expected, question: &str, state: &State) -> Graded {
    let guess = state.best_guess(SubId::ROOT).map(|it| Guess {
        text: it.text.clone(),
        value: it.value,
        confidence: it.confidence,
        model: it.model.clone(),
        signals: it.signals.clone(),
        right: expected.accepts(it, question),
        given: state.answer(SubId::ROOT).is_some(),
    });
    let grade = match guess.as_ref().filter(|it| it.given) {
        Some(answer) if answer.right => Grade::Right,
        Some(_) => Grade::Wrong,
        None if expected.answers.is_empty() => Grade::Right,
        None => Grade::Declined,
    };
    Graded { grade, wanted: expected.answers.clone(), guess }
}

impl Graded {
    /// Each is 1 or 0, so that its mean is a share. `None` where it does not apply.
    pub fn measures(&self) -> [(&'static str, Option<f64>); 6] {
        let answer = self.guess.as_ref().filter(|it| it.given);
        let sure = answer.filter(|it| it.confidence >= Answer::SURE);
        [
            ("right", Some(self.grade == Grade::Right)),
            ("wrong", Some(self.grade == Grade::Wrong)),
            ("declined", Some(self.grade == Grade::Declined)),
            ("right_when_answered", answer.map(|it| it.right)),
            ("sure", Some(sure.is_some())),
            ("right_when_sure", sure.map(|it| it.right)),
        ]
        .map(|(name, holds)| (name, holds.map(f64::from)))
    }
}

/// The bands that hold a guess.
pub fn calibration(guesses: &[&Guess]) -> Vec<Band> {
    let band = |(at, &from): (usize, &f64)| {
        let to = BANDS.get(at + 1).copied();
        let is_inside =
            |it: &&&Guess| it.confidence >= from && to.is_none_or(|to| it.confidence < to);
        let inside = Vec::from_iter(guesses.iter().filter(is_inside));
        let mean = |of: fn(&Guess) -> f64| {
            inside.iter().map(|it| of(it)).sum::<f64>() / inside.len() as f64
        };
        (!inside.is_empty()).then(|| Band {
            from,
            to: to.unwrap_or(1.0),
            guesses: inside.len(),
            confidence: mean(|it| it.confidence),
            right: mean(|it| f64::from(it.right)),
        })
    };
    BANDS.iter().enumerate().filter_map(band).collect()
}
