//! Which cited records of the user's files are to be looked up for retractions, and what came of it.

use super::State;
use crate::record::*;
use inquest_document::identifiers;
use std::collections::BTreeSet;

const CORPUS: &str = "corpus";

impl State {
    /// The services that may be sent DOIs: only those that the user named.
    pub fn retraction_services(&self) -> impl Iterator<Item = &ProviderInfo> {
        let Inputs { corpus, sources, .. } = &self.start.inputs;
        let is_wanted = self.policy.search.check_retractions && !corpus.is_empty();
        let providers = self.setup.providers.iter();
        providers.filter(move |it| is_wanted && it.checks_retractions && sources.contains(&it.name))
    }

    /// The user's own records behind the standing claims, apart from retracted ones, each with
    /// its DOI.
    pub fn cited_own_records(&self) -> Vec<(&SourceId, Option<String>)> {
        let claims = self.claims.iter().filter(|it| self.stands(it));
        let works = BTreeSet::from_iter(claims.map(|it| self.canonical(&it.source)));
        let own = works.into_iter().filter(|it| !self.is_retracted(it)).filter_map(|work| {
            let own = self.records(work).filter(|it| it.provider == CORPUS);
            let with_doi =
                own.map(|it| (&it.id, it.meta.doi.as_deref().and_then(identifiers::doi)));
            with_doi.min_by_key(|it| it.1.is_none())
        });
        own.collect()
    }

    /// Each look-up of a record, oldest first.
    pub fn retraction_checks_of<'a>(
        &'a self,
        source: &'a SourceId,
    ) -> impl Iterator<Item = (&'a RetractionCheck, &'a CheckedWork)> {
        let checks = self.retraction_checks.iter();
        checks.filter_map(move |it| Some((it, it.works.iter().find(|it| it.source == *source)?)))
    }

    /// A service's failed look-ups since the run last started or resumed.
    pub fn failed_retraction_checks(&self, provider: &str) -> Vec<&RetractionCheck> {
        let recent = self.retraction_checks.iter().skip(self.checks_before_resume);
        recent.filter(|it| it.provider == provider && it.failure.is_some()).collect()
    }

    pub(super) fn take_retraction_check(&mut self, check: &RetractionCheck) {
        for CheckedWork { source, .. } in check.works.iter().filter(|it| it.retracted == Some(true))
        {
            let Some(record) = self.sources.get_mut(source) else { continue };
            record.meta.retracted = true;
            // Its claims were made in good faith, so an answer may rest on any of them.
            let work = self.canonical(source);
            let claims = self.claims.iter().filter(|it| self.canonical(&it.source) == work);
            for (id, claim) in Vec::from_iter(claims.map(|it| (it.subquestion, it.id))) {
                self.branches.entry(id).or_default().superseded.insert(claim);
            }
            self.rerank_claims();
        }
        self.retraction_checks.push(check.clone());
    }
}
