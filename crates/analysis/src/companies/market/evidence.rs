//! The claims and firms that a brief's tables are filled from.

use super::firms::{is_of_market, rivals};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::firms::same_firm;
use std::cmp::Reverse;
use std::collections::HashSet;

const MAX_FIRMS: usize = 10;

pub struct Evidence<'a> {
    pub state: &'a State,
    pub scope: &'a MarketScope,
    /// Each quote once: originals before copies, and the newest first.
    pub claims: Vec<&'a Claim>,
    /// The competitors, and last the request's company.
    pub firms: Vec<String>,
}

impl<'a> Evidence<'a> {
    pub fn new(state: &'a State, scope: &'a MarketScope) -> Self {
        let mut claims = state.standing_claims();
        let mut seen = HashSet::new();
        claims.retain(|it| is_of_market(state, it, scope) && seen.insert((&it.source, it.span)));
        claims.sort_by_key(|it| {
            let dated = state.sources.get(&it.source).and_then(|it| it.meta.published.as_ref());
            (state.stale.contains_key(&it.source), Reverse(dated), it.span)
        });
        let names = rivals(state, scope).into_iter().map(|it| it.0);
        let others =
            names.filter(|name| !scope.company.as_ref().is_some_and(|it| same_firm(it, name)));
        let firms = others.take(MAX_FIRMS).chain(scope.company.clone()).collect();
        Self { state, scope, claims, firms }
    }
}

/// The first `most` distinct quotes, as the items of a cell.
pub fn quoted<'a>(claims: impl Iterator<Item = &'a Claim>, most: usize) -> Vec<CellItem> {
    let mut said = HashSet::new();
    let new = claims.filter(|claim| said.insert(&claim.quote));
    new.take(most).map(|claim| CellItem::new(claim.id, None)).collect()
}
