//! What steps keep between rounds to save work. All of it can be rebuilt from the state.

use inquest_core::record::*;
use inquest_document::copies::Gist;
use inquest_document::origins::ProvenanceIndex;
use inquest_document::periods::Period;
use std::collections::HashMap;

#[derive(Default)]
pub struct RunCache {
    pub keys: Keys,
    pub provenances: Provenances,
    pub claims: ClaimIndex,
    pub query_terms: QueryTerms,
    pub quantities: Quantities,
}

/// The sources that share each key of identity, for the first `count` that were found.
#[derive(Default)]
pub struct Keys {
    pub count: usize,
    pub sources: HashMap<u64, Vec<SourceId>>,
}

/// What a new quote is compared with. Each part catches up with the state when it is used.
#[derive(Default)]
pub struct ClaimIndex {
    /// One for each of the state's claims.
    pub gists: Vec<Gist>,
    pub by_marks: HashMap<(SubId, Vec<String>), Vec<usize>>,
    /// The sources that report on a period, of the first `sources_seen` that were found.
    pub dated: Vec<(SourceId, Period)>,
    pub sources_seen: usize,
}

/// The quoted sources, numbered as in `index`.
#[derive(Default)]
pub struct Provenances {
    pub index: ProvenanceIndex,
    pub sources: Vec<SourceId>,
    pub numbers: HashMap<SourceId, usize>,
    /// How many of the state's judgments have been looked at.
    pub judgments_seen: usize,
}

/// Each claim's quantities, which can be read again from its source.
pub type Quantities = HashMap<ClaimId, Vec<Quantity>>;

/// The sorted terms of each search that has been compared with a later one.
pub type QueryTerms = HashMap<QueryId, Vec<String>>;
