//! Finds searches that would only repeat an earlier one.

use crate::context::cache::QueryTerms;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use inquest_search::{Terms, pages};
use std::collections::BTreeSet;

/// The earlier search of this subquestion that a query is too close to, if any. Another
/// subquestion may ask the same, since its delegate reads the results for its own ends.
pub fn repeated(state: &State, known: &mut QueryTerms, query: &Query) -> Option<QueryId> {
    let proposal = &query.proposal;
    if proposal.purpose.screens() {
        return None;
    }
    let terms = |proposal: &Proposal| {
        // A service is sent only the concepts, so two wordings may come to one search.
        let text = match proposal.kind {
            Kind::Own => proposal.text.clone(),
            _ => Terms::new(proposal, usize::MAX).boolean(" ", "").replace(" OR ", " "),
        };
        Vec::from_iter(words::content_terms(&text).into_iter().collect::<BTreeSet<_>>())
    };
    let own = terms(proposal);
    let is_close = |earlier: &&Query| {
        let other = known.entry(earlier.id).or_insert_with(|| terms(&earlier.proposal));
        let distance = strsim::generic_levenshtein(&own, &*other) as f64
            / own.len().max(other.len()).max(1) as f64;
        // A long question's opposing search differs little from it, and must still be made.
        let is_comparable =
            proposal.purpose != Purpose::Opposing || earlier.proposal.purpose == Purpose::Opposing;
        match query.provider.as_str() {
            pages::NAMED => earlier.proposal.text == proposal.text,
            _ => is_comparable && 1.0 - distance >= state.policy.search.repeat_similarity,
        }
    };
    let is_same_scope = |it: &Query| {
        (&it.provider, it.proposal.kind, it.proposal.page, &it.proposal.follow)
            == (&query.provider, proposal.kind, proposal.page, &proposal.follow)
            && it.proposal.relaxed == proposal.relaxed
            // A long question's search for trials differs little from it.
            && proposal.publication_type.is_none_or(|own| it.proposal.publication_type == Some(own))
    };
    let earlier =
        state.searches_of(state.branches.get(&query.subquestion)?).map(|search| &search.query);
    earlier
        .filter(|it| it.repeats.is_none() && it.held == query.held && is_same_scope(it))
        .find(is_close)
        .map(|it| it.id)
}
