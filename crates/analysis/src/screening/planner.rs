//! The plan of a review: one subquestion, and one batch of records a round.

use crate::{Draft, Planner, Reflection};
use inquest_common::text::one_line;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};

/// A batch grows to this fraction of the records read: one more judgment then teaches little.
const GROWTH: usize = 30;

pub struct ScreeningPlanner;

fn batch(topic: &Topic, policy: &Policy, read: usize) -> Proposal {
    let why = "the unread records that the judgments so far make likeliest";
    Proposal::new(Purpose::Screening, &topic.ask, why, policy.review.batch.max(read / GROWTH))
}

impl Planner for ScreeningPlanner {
    fn plan(&self, question: &str, _: &Policy) -> Vec<Draft> {
        vec![Draft::new(Topic::new(&one_line(question), Role::Question, Form::Open), None)]
    }

    fn opening(&self, topic: &Topic, policy: &Policy) -> Vec<Proposal> {
        vec![match policy.review.known.as_slice() {
            [] => batch(topic, policy, 0),
            known => Proposal::new(
                Purpose::Known,
                known.join("; "),
                "named as already known to belong",
                known.len(),
            ),
        }]
    }

    fn reflect(&self, state: &State, sub: &Subquestion, branch: &Branch) -> Reflection {
        let batches = state.searches_of(branch).filter(|it| it.query.proposal.purpose.screens());
        // One that failed has no hits either: the coordinator queues it again.
        let last = batches.last().and_then(|search| search.outcome.as_ref());
        let goes_on = last.is_some_and(|it| !it.hits.is_empty()) && state.unscreened() > 0;
        let next = goes_on.then(|| batch(&sub.topic, &state.policy, state.read.len()));
        Reflection { searches: Vec::from_iter(next), ..Reflection::default() }
    }
}
