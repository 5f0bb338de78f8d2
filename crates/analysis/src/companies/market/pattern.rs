//! A pattern of the built-in cues. It ignores case, and starts at a word.

use regex::Regex;
use serde::{Deserialize, Deserializer};

pub struct Pattern(Regex);

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // A match may open with a sign or a digit anywhere, but with a letter only at a word.
        let text = String::deserialize(from)?;
        let pattern = format!(r"(?i)(?:(?-u:\b)|(?-u:\b{{start-half}}))(?:{text})");
        Regex::new(&pattern).map(Self).map_err(serde::de::Error::custom)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;
    fn deref(&self) -> &Regex {
        &self.0
    }
}
