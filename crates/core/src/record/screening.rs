//! What the people of a systematic review decide.

use super::{SourceId, is_default};
pub use inquest_common::card::Eligibility;
use serde::{Deserialize, Serialize};

/// The reason of a person's judgment or overruling, if they gave none.
pub const NO_REASON: &str = "no reason given";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Titles and abstracts.
    #[default]
    Abstract,
    FullText,
}

impl Stage {
    /// What two answers must share to agree. A maybe on an abstract goes on, as an include does.
    pub fn class(self, verdict: Eligibility) -> Eligibility {
        if self == Self::Abstract { Eligibility::of(verdict.passes()) } else { verdict }
    }
}

/// One person's answer for one record. It replaces their earlier one at that stage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub source: SourceId,
    pub stage: Stage,
    /// Empty if the review names no screeners.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screener: String,
    /// Unset to take the earlier answer back.
    pub verdict: Option<Eligibility>,
    /// One of `review.reasons`, or what was typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// What was typed beside a listed reason.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Whether it settles the record, whatever the screeners said.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudicates: bool,
    /// When it was given, which orders the votes of merged ledgers.
    pub at: String,
}

impl Vote {
    /// The reason with its note, as a person would type them.
    pub fn explanation(&self) -> String {
        match self.note.as_str() {
            "" => self.reason.clone(),
            note => format!("{}: {note}", self.reason),
        }
    }
}

/// A file that is the full text of a record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub record: SourceId,
    /// Unset to take a wrong match back.
    pub full_text: Option<SourceId>,
    /// How it was matched, such as `doi` or `title`.
    pub matched_by: String,
    /// Set if no full text can be had, with the reason if one was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_retrieved: Option<String>,
}

/// The provider of the sources that are full texts.
pub const FULL_TEXT: &str = "attached";

/// A file that was given as a full text. It replaces an earlier one of that name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FullTextFile {
    pub name: String,
    /// Unset if it could not be read.
    pub source: Option<SourceId>,
    /// Where one that could not be read lies, so that it is listed only while it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: String,
    /// Why it is no record's, for as long as it is not.
    pub problem: String,
    /// What was not read of it, if a part was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaps: String,
    /// The records that it may belong to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub candidates: Vec<SourceId>,
}

impl FullTextFile {
    /// What went wrong in the latest fetch of a record's open copy. It is no file of the user's.
    pub fn failed_fetch(record: &SourceId, problem: String) -> Self {
        Self { name: format!("{OPEN_COPY}{record}"), problem, ..Self::default() }
    }

    pub fn is_failed_fetch(&self) -> bool {
        self.source.is_none() && self.name.starts_with(OPEN_COPY)
    }
}

const OPEN_COPY: &str = "the open copy of record ";

/// How many records one export gave, duplicates included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub file: String,
    /// Such as `PubMed`. Empty if it cannot be told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub database: String,
    pub records: usize,
}

/// The ledger's own copy of the records that people screen, so that the review needs no file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PoolCopy {
    /// SHA-256 over the records' ids.
    pub digest: String,
    /// The hashes of stored texts, each a JSON list of sources with their texts.
    pub parts: Vec<String>,
}
