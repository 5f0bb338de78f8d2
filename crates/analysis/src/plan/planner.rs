//! The interface of a planner.

use inquest_core::policy::Policy;
use inquest_core::record::{Proposal, Question, Subquestion, Topic};
use inquest_core::state::{Branch, State};

pub trait Planner: Send + Sync {
    /// Splits a question. The first draft is the question itself.
    fn plan(&self, question: &str, policy: &Policy) -> Vec<Draft>;
    /// What a subquestion asks for. `None` if this planner's runs only gather quotes.
    fn understand(&self, _topic: &Topic) -> Option<Question> {
        None
    }
    /// The first searches for a subquestion.
    fn opening(&self, topic: &Topic, policy: &Policy) -> Vec<Proposal>;
    /// What to try next, in view of a round's reading.
    fn reflect(&self, state: &State, sub: &Subquestion, branch: &Branch) -> Reflection;
}

/// A planned subquestion. It names others by their index among the drafts.
#[derive(Clone)]
pub struct Draft {
    pub topic: Topic,
    pub part_of: Option<usize>,
    pub depends_on: Vec<usize>,
    /// Searches to run besides the planner's opening ones.
    pub searches: Vec<Proposal>,
}

impl Draft {
    pub fn new(topic: Topic, part_of: Option<usize>) -> Self {
        Self { topic, part_of, depends_on: Vec::new(), searches: Vec::new() }
    }
}

#[derive(Default)]
pub struct Reflection {
    pub searches: Vec<Proposal>,
    pub subquestions: Vec<Topic>,
}
