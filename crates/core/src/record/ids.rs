//! Ids come from sequence or content, never from the order in which tasks finished.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident, $letter:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(into = "String", try_from = "String")]
        pub struct $name(pub usize);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&format!("{}{}", $letter, self.0))
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(id: &str) -> Result<Self, String> {
                let number = id.strip_prefix($letter).and_then(|digits| digits.parse().ok());
                number.map(Self).ok_or_else(|| format!("`{id}` is not an id like {}1", $letter))
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;
            fn try_from(id: String) -> Result<Self, String> {
                id.parse()
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> String {
                id.to_string()
            }
        }
    };
}

numbered!(/** A subquestion; `q1` is the question itself. */ SubId, 'q');
numbered!(/** A search. */ QueryId, 's');
numbered!(/** A batch of reading. */ WorkId, 'w');
numbered!(/** A claim. */ ClaimId, 'c');
numbered!(/** A call to a language model. */ CallId, 'm');
numbered!(/** A turn of an interview. */ NoteId, 'n');
numbered!(/** An event, by its place in the run. */ EventId, 'e');

impl SubId {
    pub const ROOT: Self = Self(1);
}

/// A source, named by its content so that parallel searches agree on it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SourceId(pub String);

impl fmt::Display for SourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
