//! The planner of the `lexical` and `local` minds: rules and term statistics.

mod form;
mod queries;
mod reflect;
mod specialists;
mod split;

pub use form::statement;
pub use specialists::assign_specialists;

use super::{Draft, Planner, Reflection};
use crate::policy::Policy;
use crate::record::{Proposal, Subquestion, Topic};
use crate::state::{Branch, State};

pub struct Rules;

impl Planner for Rules {
    fn plan(&self, question: &str, policy: &Policy) -> Vec<Draft> {
        split::plan(question, &policy.plan)
    }

    fn opening(&self, topic: &Topic, policy: &Policy) -> Vec<Proposal> {
        vec![queries::opening(topic, &policy.search)]
    }

    fn reflect(&self, state: &State, sub: &Subquestion, branch: &Branch) -> Reflection {
        reflect::reflect(state, sub, branch)
    }
}
