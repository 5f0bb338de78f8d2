//! A record as it is put before a person, and what they can say of it.

use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Eligibility {
    Include,
    Maybe,
    Exclude,
}

impl Eligibility {
    pub fn of(is_relevant: bool) -> Self {
        if is_relevant { Self::Include } else { Self::Exclude }
    }

    /// Whether the record goes on to have its full text read.
    pub fn passes(self) -> bool {
        self != Self::Exclude
    }
}

/// What a person needs to judge one record. It holds nothing of another screener's answers.
#[derive(Clone, Default)]
pub struct Card {
    /// The id of its source.
    pub record: String,
    pub question: String,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// The reasons that can be picked for an exclusion.
    pub reasons: Vec<String>,
    pub key: String,
    pub title: String,
    pub authors: Vec<String>,
    pub journal: Option<String>,
    pub doi: Option<String>,
    pub published: Option<String>,
    /// Such as `randomised trial`, and `120 women`.
    pub design: Option<String>,
    pub size: Option<String>,
    pub text: String,
    /// The criteria's words in `title` and in `text`, in order.
    pub title_highlights: Vec<Highlight>,
    pub highlights: Vec<Highlight>,
    /// At the full-text stage, one for each criterion.
    pub criterion_passages: Vec<CriterionPassage>,
    /// This person's answers at this stage, and those of them that are no exclusion.
    pub judged: usize,
    pub included: usize,
    /// In a review: the records of this stage, and the lower bound of recall with its target.
    pub pool: Option<usize>,
    pub recall: Option<(f64, f64)>,
    /// This person's answer and its reason, when they have gone back to a record.
    pub earlier: Option<Eligibility>,
    pub reason: String,
    /// The id of the record that they answered before this one.
    pub previous: Option<String>,
}

#[derive(Clone)]
pub struct Highlight {
    /// In bytes.
    pub range: Range<usize>,
    /// Whether the word is only in a criterion that rules records out.
    pub excludes: bool,
}

/// What a full text says on a criterion.
#[derive(Clone)]
pub struct CriterionPassage {
    pub criterion: String,
    pub passage: Option<String>,
    pub page: Option<u32>,
}

pub enum Answer {
    Verdict { verdict: Eligibility, reason: Option<String> },
    Undo,
    Leave,
}
