//! Registrations of trials. They are stored as sources, but never read, merged or quoted.

use super::{Search, State};
use crate::record::*;
use crate::workflow::Workflow;
use inquest_document::trial::is_registry_page;

impl State {
    /// Whether a source only says what a trial meant to test. A registry's page that came from
    /// elsewhere may still answer a question that is not about an effect.
    pub fn is_registration(&self, subquestion: SubId, source: &SourceId) -> bool {
        let asks_effect = || {
            self.workflow() == Workflow::Search
                && self.graph.get(subquestion).is_some_and(|it| it.topic.pico().is_some())
        };
        let source = self.sources.get(source);
        source.is_some_and(|it| {
            it.meta.trial.is_some() || is_registry_page(&it.meta) && asks_effect()
        })
    }

    /// The searches that a registry answered, for subquestions that no one has dropped.
    pub fn registry_searches(&self) -> impl Iterator<Item = &Search> {
        let searches = self.searched().flat_map(|(_, branch)| self.searches_of(branch));
        searches.filter(|it| it.query.proposal.kind == Kind::Registry && it.succeeded())
    }
}
