//! The planner of the `lexical` and `local` minds: rules and term statistics.

use super::{Draft, Planner, Reflection, brief, effect, queries, reflect, searches, split};
use inquest_core::policy::Policy;
use inquest_core::record::{Proposal, Question, Subquestion, Topic};
use inquest_core::state::{Branch, State};

pub struct RulePlanner;

impl Planner for RulePlanner {
    fn plan(&self, question: &str, policy: &Policy) -> Vec<Draft> {
        let drafts = split::plan(question, &policy.plan);
        let brief = policy.report.brief.then(|| brief::plan(question, &drafts, policy));
        brief.flatten().unwrap_or(drafts)
    }

    fn understand(&self, topic: &Topic) -> Option<Question> {
        Some(crate::question::understand(topic))
    }

    fn opening(&self, topic: &Topic, policy: &Policy) -> Vec<Proposal> {
        let first = vec![queries::opening(topic, &policy.search)];
        [first, searches::opening(topic, policy), effect::by_type(topic, &policy.search)].concat()
    }

    fn reflect(&self, state: &State, sub: &Subquestion, branch: &Branch) -> Reflection {
        let mut next = match &sub.topic.market {
            Some(scope) => searches::reflect(state, scope, branch),
            None => reflect::reflect(state, sub, branch),
        };
        next.searches.extend(searches::to_reach_minimum(state, sub, branch, &next.searches));
        next
    }
}
