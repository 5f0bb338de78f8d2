//! Whether two papers report one study.

use super::record::Profile;
use inquest_common::regex;
use inquest_core::record::{Design, Document, Span};
use inquest_document::authors::Name;
use inquest_document::words;
use std::collections::BTreeSet;

/// Unrelated studies often have a sample of the same size, if it is smaller than this or round.
const TELLING_SIZE: u64 = 500;

/// What the reports of one study have in common.
pub struct Marks {
    registration: Option<String>,
    authors: BTreeSet<String>,
    participants: Option<u64>,
}

impl Marks {
    pub fn new(document: &Document, profile: &Profile) -> Self {
        // A synthesis names the registrations of its trials.
        let is_synthesis = profile.design.as_ref().is_some_and(|it| Design::is_synthesis(it.value));
        let number = regex!(
            r"\b(?:NCT ?[0-9]{8}|ISRCTN ?[0-9]{8}|ACTRN ?[0-9]{14}|ChiCTR[-A-Z]*[0-9]{8,10}|UMIN[0-9]{9}|DRKS[0-9]{8}|NTR[0-9]{3,4}|IRCT[0-9]{8,}N[0-9]+|CTRI/[0-9/]{10,}|PACTR[0-9]{15})"
        );
        let own = number.find_iter(&document.text).find(|it| document.is_evidence(it.start()));
        let own = own.filter(|_| !is_synthesis).map(|it| Span::new(it.start(), it.end()));
        let families = document.meta.authors.iter().map(|it| words::fold(Name::parse(it).family()));
        Self {
            registration: own.map(|it| it.of(&document.text).replace(' ', "")),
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
