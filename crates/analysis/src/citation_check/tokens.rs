//! A word or an amount of a sentence, with what the rules need to know of it.

use super::amounts::Amount;
use super::vocabulary::{Class, listed};

#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    pub lower: String,
    pub term: String,
    pub class: Class,
    pub amount: Option<Amount>,
    /// The punctuation before it.
    pub gap: String,
    pub is_name: bool,
    pub clause: usize,
    /// How many brackets it stands in.
    pub depth: usize,
    /// Whether a denial before it in its clause covers it.
    pub denied: bool,
    pub hedged: bool,
}

impl Token {
    /// Whether it says what a clause is about.
    pub fn is_topic(&self) -> bool {
        matches!(self.class, Class::Content | Class::Strong)
    }

    pub fn is_word(&self) -> bool {
        self.is_topic() && self.amount.is_none()
    }

    pub fn has_capital(&self) -> bool {
        self.text != self.lower
    }

    pub fn is_filler(&self) -> bool {
        matches!(self.class, Class::Small | Class::Frame)
    }

    pub fn is(&self, list: &str) -> bool {
        listed(list, &self.lower)
    }
}

pub fn has(tokens: &[Token], term: &str) -> bool {
    tokens.iter().any(|it| it.term == term)
}
