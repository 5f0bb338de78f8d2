//! The parts of a question, and whether the run reached them.

use super::State;
use crate::record::*;

impl State {
    /// The parts that get a verdict of their own on a report's first screen.
    pub fn headline_parts(&self, sub: &Subquestion) -> Vec<&Subquestion> {
        let all = self.subquestions().map(|(part, _)| part);
        let parts = all.filter(|part| part.part_of == Some(sub.id));
        parts.filter(|part| !matches!(part.topic.role, Role::Lead | Role::Perspective)).collect()
    }

    /// The parts that count towards a subquestion's answer.
    pub fn asked_parts(&self, sub: &Subquestion) -> Vec<&Subquestion> {
        let mut parts = self.headline_parts(sub);
        // A question that a person added is no part of the answer to this one.
        parts.retain(|part| part.topic.role != Role::Question || sub.topic.role == Role::Heading);
        parts
    }

    /// Whether no search for it was completed, or none of the results was read.
    pub fn is_unsearched(&self, part: &Subquestion) -> bool {
        let family = self.graph.family(part.id);
        let branches = || family.iter().filter_map(|it| self.branches.get(&it.id));
        let has_search = branches().flat_map(|it| self.searches_of(it)).any(|it| it.succeeded());
        let has_read = branches().any(|branch| !branch.best.is_empty());
        !has_read && (!has_search || branches().any(|branch| !self.unread(branch).is_empty()))
    }
}
