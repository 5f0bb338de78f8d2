//! The interface of a judge, which decides whether passages are relevant and quotes them.

use inquest_common::regex;
use inquest_core::policy::Policy;
use inquest_core::record::{Document, Failure, Lead, Purpose, Reading, Topic, Verdict};
use std::sync::Arc;

pub trait Judge: Send + Sync {
    fn name(&self) -> String;
    /// How many passages it takes at once. Each batch is recorded as one.
    fn batch_size(&self) -> usize;
    /// How many batches it can judge in parallel.
    fn at_once(&self) -> usize {
        8
    }
    /// One verdict for each passage, in order. May block.
    fn judge(&self, batch: &Batch) -> Result<Judged, Failure>;
    /// Adds quotes to verdicts that someone else gave: a person, labels or a program. May block.
    fn add_quotes(&self, batch: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure>;
}

/// A judge's whole input, so that its verdicts do not depend on batches that run in parallel.
pub struct Batch {
    pub topic: Topic,
    pub passages: Vec<Passage>,
    /// The best passages of earlier rounds, to compare with.
    pub earlier: Vec<Passage>,
    pub policy: Policy,
}

#[derive(Clone)]
pub struct Passage {
    pub reading: Reading,
    pub document: Arc<Document>,
    pub purpose: Purpose,
    /// The lead that it was sought for.
    pub lead: Option<Lead>,
}

impl Passage {
    pub fn text(&self) -> &str {
        self.reading.passage.of(&self.document.text)
    }

    /// A sentence that opens with a pronoun, with the document's title in its place.
    pub(crate) fn with_subject(&self, sentence: &str) -> Option<String> {
        let title = Some(&self.document.meta.title).filter(|it| (1..=120).contains(&it.len()))?;
        let pronoun = regex!(r"^(?:(He|She|It|They)|His|Her|Its|Their)\b").captures(sentence)?;
        let owns = if pronoun.get(1).is_some() { "" } else { "'s" };
        Some(format!("{title}{owns}{}", &sentence[pronoun[0].len()..]))
    }
}

pub struct Judged {
    pub verdicts: Vec<Verdict>,
    /// What the report should say about how they were reached.
    pub notices: Vec<String>,
}
