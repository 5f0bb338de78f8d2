//! Why a sentence fails, in words that a model or a person can act on.

#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub reason: String,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    Unstated,
    /// It seems to leave out a quote's "not", whose reach is only guessed.
    DroppedDenial,
    /// A rule finds that the quotes say otherwise.
    Reversed,
    /// The entailment model does, and cannot say where.
    Disputed,
    /// It would hold with the quoted figure in the place of its own.
    OtherFigure {
        said: String,
        quoted: String,
    },
}

impl Refusal {
    /// Whether the quotes say otherwise, which is more than not saying it.
    pub fn is_contradiction(&self) -> bool {
        !matches!(self.cause, Cause::Unstated | Cause::DroppedDenial)
    }
}

pub type Checked<T = ()> = Result<T, Refusal>;

pub fn refused<T>(cause: Cause, reason: impl Into<String>) -> Checked<T> {
    Err(Refusal { reason: reason.into(), cause })
}

pub fn unsupported<T>(reason: impl Into<String>) -> Checked<T> {
    refused(Cause::Unstated, reason)
}

pub fn contradicted<T>(reason: impl Into<String>) -> Checked<T> {
    refused(Cause::Reversed, reason)
}
