//! Which providers and sources are public, and which searches were held back.

use super::State;
use crate::record::*;

impl State {
    /// Whether a provider is a service that others run. Its text is public; all other is private.
    pub fn is_outside(&self, provider: &str) -> bool {
        let is_service = |it: &ProviderInfo| it.kinds.iter().any(|kind| *kind != Kind::Own);
        self.policy.search.public_sources.iter().any(|name| name == provider)
            || self.setup.providers.iter().any(|it| it.name == provider && is_service(it))
    }

    pub fn is_public(&self, source: &SourceId) -> bool {
        self.sources.get(source).is_some_and(|it| self.is_outside(&it.provider))
    }

    /// The searches that were held back, and have not been allowed since.
    pub fn held_back(&self) -> impl Iterator<Item = &Query> {
        let all = || self.searches.values().map(|search| &search.query);
        all().filter(move |held| {
            let is_release = |it: &Query| {
                !it.held
                    && it.id > held.id
                    && (it.subquestion, &it.provider) == (held.subquestion, &held.provider)
                    && (&it.proposal.text, &it.proposal.follow)
                        == (&held.proposal.text, &held.proposal.follow)
            };
            held.held && held.repeats.is_none() && !all().any(is_release)
        })
    }
}
