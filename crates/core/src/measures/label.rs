//! What a table's row may call a measure.

use super::{CUES, Words};

/// A `*` stands for no more words than this.
const MAX_OPEN_WORDS: usize = 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    words: Words,
    /// It has a `*`, which stands for any words that do not narrow it.
    is_open: bool,
}

impl Label {
    pub fn new(text: &str) -> Self {
        Self { words: Words::of(text), is_open: text.contains('*') }
    }

    /// A row may add "total", and a closing "net".
    pub fn fits(&self, row: &Words) -> bool {
        let own = &self.words;
        if own.is_total && !row.is_total || own.is_net && !row.is_net || !row.has(own) {
            return false;
        }
        match row.terms().len() - own.terms().len() {
            0 => true,
            more => {
                self.is_open && more <= MAX_OPEN_WORDS && !row.without(own).has_any(&CUES.narrowing)
            }
        }
    }
}
