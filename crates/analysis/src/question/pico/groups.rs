//! Ages and sexes, which tell populations apart.

use super::cut;
use super::vocabulary::WORDS;

/// For each way of parting people, which of its two sides a text names.
pub struct Groups(Vec<[bool; 2]>);

impl Groups {
    pub fn of(text: &str) -> Self {
        Self(WORDS.groups.iter().map(|pair| [0, 1].map(|at| cut::has(text, &pair[at]))).collect())
    }

    /// Whether both name some same side.
    pub fn shares(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a[0] && b[0] || a[1] && b[1])
    }

    /// Whether the other names one side only of some parting, and this keeps to each such side.
    pub fn is_within(&self, other: &Self) -> bool {
        let mut named = self.0.iter().zip(&other.0).filter(|it| it.1[0] != it.1[1]).peekable();
        named.peek().is_some() && named.all(|(a, b)| a == b)
    }

    /// Whether each names one side only, and not the same one.
    pub fn excludes(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a[0] != a[1] && *b == [a[1], a[0]])
    }
}
