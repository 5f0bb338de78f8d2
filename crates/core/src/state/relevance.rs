//! Which sources count as relevant. The fold keeps this up to date as it goes, so that a
//! decision late in a long run costs no more than an early one.

use super::{Branch, State};
use crate::record::*;
use std::collections::HashMap;

impl State {
    /// Whether a source counts as relevant to a branch, with people's corrections.
    pub fn accepts(&self, branch: &Branch, source: &SourceId) -> bool {
        branch.accepted.contains(source)
    }

    pub fn is_relevant(&self, source: &SourceId) -> bool {
        self.branches.values().any(|branch| !branch.dropped && self.accepts(branch, source))
    }

    /// The places, in the order of reading, of the sources that count as found.
    pub fn discoveries(&self) -> &[usize] {
        &self.discoveries
    }

    /// A branch's relevant sources with their best judgments, best first.
    pub fn accepted(&self, branch: &Branch) -> Vec<&Judgment> {
        branch.ranked_judgments.iter().map(|&at| &self.judgments[at]).collect()
    }

    /// Every judged source, most useful first.
    pub fn ranked_sources(&self) -> Vec<&SourceId> {
        let mut scores: HashMap<&SourceId, f64> = HashMap::new();
        for (_, branch) in self.subquestions() {
            for (source, &at) in &branch.best {
                let is_accepted = self.accepts(branch, source);
                let is_cited = is_accepted && branch.cited.contains(source);
                let worth =
                    self.judgments[at].verdict.score + f64::from(is_accepted) + f64::from(is_cited);
                scores.entry(source).and_modify(|best| *best = best.max(worth)).or_insert(worth);
            }
        }
        let score = |source: &SourceId| scores.get(source).copied().unwrap_or(-1.0);
        let mut ranked: Vec<_> = self.read.iter().collect();
        ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
        ranked
    }

    /// Called after whatever may change a source's relevance to a subquestion.
    pub(super) fn reconsider(&mut self, subquestion: SubId, source: &SourceId) {
        let Some(branch) = self.branches.get_mut(&subquestion) else { return };
        let judged = branch.best.get(source).is_some_and(|&at| self.judgments[at].verdict.relevant);
        let judged = judged || branch.cited.contains(source);
        let is_accepted = branch.overruled.get(source).map_or(judged, |it| it.relevant);
        let is_accepted = is_accepted
            && !self.excluded.contains_key(source)
            && !self.duplicates.is_joined(source);
        let has_changed = match is_accepted {
            true => branch.accepted.insert(source.clone()),
            false => branch.accepted.remove(source),
        };
        if has_changed && let Some(&best) = branch.best.get(source) {
            let (ranked, score) =
                (&mut branch.ranked_judgments, self.judgments[best].verdict.score);
            let place = ranked.binary_search_by(|&at| {
                let Judgment { verdict, reading, .. } = &self.judgments[at];
                score.total_cmp(&verdict.score).then_with(|| reading.source.cmp(source))
            });
            match place {
                Err(at) if is_accepted => ranked.insert(at, best),
                Ok(at) if !is_accepted => _ = ranked.remove(at),
                _ => {}
            }
        }
        let Some(&place) = self.places.get(source) else { return };
        match (self.discoveries.binary_search(&place), self.counts_as_found(source)) {
            (Err(at), true) => self.discoveries.insert(at, place),
            (Ok(at), false) => _ = self.discoveries.remove(at),
            _ => {}
        }
    }
}
