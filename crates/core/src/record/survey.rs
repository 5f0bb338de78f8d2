//! A survey of the papers on a topic.

use super::{Cited, ClaimId, Design, Effect, LeftOut, SourceId};
use serde::{Deserialize, Serialize};

/// `C` is how it cites: by claim, once it is recorded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "C: Deserialize<'de>"))]
pub struct Survey<C = ClaimId> {
    /// The strongest design first. Empty if the answer's synthesis has the studies.
    pub papers: Vec<Surveyed<C>>,
    /// The papers on the topic for which there was no room.
    pub others: Vec<SourceId>,
    pub harms: Vec<C>,
    /// Pairs of `papers` with different results for one comparison and outcome.
    pub disagreements: Vec<[SourceId; 2]>,
    /// What the records lack, as sentences.
    pub lacks: Vec<String>,
    /// Where authors say what is unknown, or call for more work.
    pub calls: Vec<C>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "C: Deserialize<'de>"))]
pub struct Surveyed<C = ClaimId> {
    pub source: SourceId,
    pub name: String,
    pub design: Option<Cited<Design, C>>,
    pub participants: Option<Cited<u64, C>>,
    /// How many studies a synthesis holds.
    pub studies: Option<Cited<u64, C>>,
    /// Its main result, if that is a comparison.
    pub effect: Option<Cited<Effect, C>>,
    /// What it concludes on the topic.
    pub finding: C,
}

impl<C> Survey<C> {
    /// The same, citing in another way. What cannot be cited is dropped.
    pub fn citing<D>(self, mut cite: impl FnMut(C) -> Option<D>) -> Survey<D> {
        let Self { papers, others, harms, mut disagreements, lacks, calls, left_out } = self;
        let papers = Vec::from_iter(papers.into_iter().filter_map(|it| it.citing(&mut cite)));
        let has_effect = |id| papers.iter().any(|it| it.source == id && it.effect.is_some());
        disagreements.retain(|pair| pair.clone().into_iter().all(has_effect));
        let [harms, calls] =
            [harms, calls].map(|quotes| quotes.into_iter().filter_map(&mut cite).collect());
        Survey { papers, others, harms, disagreements, lacks, calls, left_out }
    }
}

impl<C> Surveyed<C> {
    fn citing<D>(self, cite: &mut impl FnMut(C) -> Option<D>) -> Option<Surveyed<D>> {
        Some(Surveyed {
            source: self.source,
            name: self.name,
            finding: cite(self.finding)?,
            effect: self.effect.and_then(|it| it.citing(cite)),
            design: self.design.and_then(|it| it.citing(cite)),
            participants: self.participants.and_then(|it| it.citing(cite)),
            studies: self.studies.and_then(|it| it.citing(cite)),
        })
    }
}
