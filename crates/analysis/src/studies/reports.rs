//! Whether two papers report one study.

use super::record::Profile;

use inquest_core::record::{Design, Document};
use inquest_document::authors::Name;
use inquest_document::{paper, words};
use std::collections::BTreeSet;

/// Unrelated studies often have a sample of the same size, if it is smaller than this or round.
const TELLING_SIZE: u64 = 500;

/// What the reports of one study have in common.
pub struct StudyIdentity {
    registration: Option<String>,
    authors: BTreeSet<String>,
    participants: Option<u64>,
}

impl StudyIdentity {
    pub fn new(document: &Document, profile: &Profile) -> Self {
        // A synthesis names the registrations of its trials.
        let is_synthesis = profile.design.as_ref().is_some_and(|it| Design::is_synthesis(it.value));
        let text = &document.text;
        let starts = text.match_indices('\n').map(|it| it.0 + 1);
        let own = [0].into_iter().chain(starts).zip(text.split('\n'));
        let own = own.filter(|it| !is_synthesis && document.is_evidence(it.0));
        let families = document.meta.authors.iter().map(|it| words::fold(Name::parse(it).family()));
        Self {
            registration: own.flat_map(|it| paper::registrations(it.1)).next(),
            authors: families.collect(),
            participants: profile.participants.as_ref().map(|it| it.value),
        }
    }

    /// A registration number decides. Without two, the sample must be the same, and either be
    /// of a telling size or have an author in common.
    pub fn is_same_study(&self, other: &Self) -> bool {
        if let Some((own, other)) = self.registration.as_ref().zip(other.registration.as_ref()) {
            return own == other;
        }
        self.participants.filter(|_| self.participants == other.participants).is_some_and(|size| {
            size >= TELLING_SIZE && size % 50 != 0 || !self.authors.is_disjoint(&other.authors)
        })
    }
}
