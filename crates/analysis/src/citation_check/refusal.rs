//! Why a sentence fails, in words that a model or a person can act on.

#[derive(Debug)]
pub struct Refusal {
    pub reason: String,
    /// The quotes say otherwise, which is more than not saying it.
    pub is_contradiction: bool,
}

pub type Checked<T = ()> = Result<T, Refusal>;

pub fn unsupported<T>(reason: impl Into<String>) -> Checked<T> {
    Err(Refusal { reason: reason.into(), is_contradiction: false })
}

pub fn contradicted<T>(reason: impl Into<String>) -> Checked<T> {
    Err(Refusal { reason: reason.into(), is_contradiction: true })
}
