//! An answer before its findings have become claims.

use super::confidence;
use inquest_core::record::*;

/// A sentence or row that was read, and what it means for the question.
#[derive(Debug, Clone)]
pub struct Finding {
    pub reading: Reading,
    pub quote: Quote,
}

#[derive(Debug, Clone)]
pub enum Cite {
    Claim(ClaimId),
    Finding(Finding),
}

#[derive(Debug, Clone, Default)]
pub struct Candidate {
    /// Without its claims, items and studies, which the engine fills in from the fields below.
    pub answer: Answer,
    pub cites: Vec<Cite>,
    pub items: Vec<CandidateItem>,
    pub synthesis: Option<Synthesis<Cite>>,
    pub survey: Option<Survey<Cite>>,
}

#[derive(Debug, Clone)]
pub struct CandidateItem {
    pub label: Option<String>,
    pub text: String,
    pub cites: Vec<Cite>,
}

#[derive(Default)]
pub struct Outcome {
    pub best: Option<Candidate>,
    /// What the sources lack, as a sentence.
    pub missing: Option<String>,
    /// What to show if there is no answer, best first.
    pub closest: Vec<Cite>,
    /// The papers on an effect that were not counted.
    pub left_out: Vec<LeftOut>,
    pub hops: Vec<Lead>,
    /// What could not be done, such as loading a model.
    pub notices: Vec<String>,
}

impl Candidate {
    /// `model` names the fitted weights that turn the signals into a confidence.
    pub fn new(kind: AnswerKind, text: &str, model: &str, signals: Signals) -> Self {
        let answer = Answer {
            kind,
            text: text.into(),
            confidence: confidence::of(model, &signals),
            model: model.into(),
            signals,
            ..Answer::default()
        };
        Self { answer, ..Self::default() }
    }

    pub fn citing(self, cites: impl IntoIterator<Item = Cite>) -> Self {
        Self { cites: cites.into_iter().collect(), ..self }
    }
}

impl From<Option<Candidate>> for Outcome {
    fn from(best: Option<Candidate>) -> Self {
        Self { best, ..Self::default() }
    }
}
