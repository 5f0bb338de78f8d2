//! The answer to a question.

use inquest_core::record;

/// An answer, made from claims.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// Says how to read `text`.
    pub kind: AnswerKind,
    /// The answer in words.
    pub text: String,
    /// An amount in base units: $2 million is 2000000, and 12.5% is 12.5.
    pub value: Option<f64>,
    /// An amount's unit, such as `USD`.
    pub unit: Option<String>,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f64,
    /// The ids of the [claims](crate::Report::claims) that it rests on. Never empty.
    pub claims: Vec<String>,
    /// The studies that were weighed, heaviest first. Empty unless it is about an effect.
    pub studies: Vec<Study>,
}

/// A row of an evidence table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// Such as `Arden 2021`.
    pub name: String,
    /// Such as `randomised trial`.
    pub design: Option<String>,
    /// How many took part.
    pub participants: Option<u64>,
    /// What it found, such as `lower: RR 0.55 (0.31 to 0.98)`.
    pub effect: String,
    /// Its share of the weight, from 0 to 1.
    pub weight: f64,
    /// The ids of the claims that give the effect, the deciding one first.
    pub claims: Vec<String>,
}

impl Study {
    fn new(study: &record::Study) -> Self {
        Self {
            name: study.name.clone(),
            design: study.design.as_ref().map(|it| it.value.name().into()),
            participants: study.participants.as_ref().map(|it| it.value),
            effect: study.effect.to_string(),
            weight: study.weight,
            claims: study.claims.iter().map(ToString::to_string).collect(),
        }
    }
}

/// The form of an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerKind {
    /// A few words, such as a name or a date.
    Span,
    /// `yes`, `no` or `mixed`.
    Verdict,
    /// Of an outcome under an intervention: `higher`, `lower`, `no difference` or `mixed`.
    Direction,
    /// A quantity.
    Amount,
    /// Several entries.
    List,
    /// Sentences, or the answers to a question's parts.
    Summary,
}

impl Answer {
    pub(super) fn new(answer: &record::Answer) -> Self {
        let amount = Some(answer).filter(|it| it.kind == record::AnswerKind::Amount);
        Self {
            kind: match answer.kind {
                record::AnswerKind::Span => AnswerKind::Span,
                record::AnswerKind::Verdict => AnswerKind::Verdict,
                record::AnswerKind::Direction => AnswerKind::Direction,
                record::AnswerKind::Amount => AnswerKind::Amount,
                record::AnswerKind::List => AnswerKind::List,
                record::AnswerKind::Summary => AnswerKind::Summary,
            },
            text: answer.text.clone(),
            value: amount.and_then(|it| it.value),
            unit: amount.and_then(|it| it.unit.clone()),
            confidence: answer.confidence,
            claims: answer.claims.iter().map(ToString::to_string).collect(),
            studies: answer.synthesis.iter().flat_map(|it| &it.studies).map(Study::new).collect(),
        }
    }

    /// Whether a report states it. Otherwise it says "probably".
    pub fn is_sure(&self) -> bool {
        self.confidence >= record::Answer::SURE
    }
}
