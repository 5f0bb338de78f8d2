//! The parts that think: planners decide what to ask, and judges what a passage is worth.

pub mod citation_check;
pub mod companies;
mod labelled;
mod labels;
pub mod llm;
pub mod plan;
pub mod question;
pub mod read;
pub mod screening;

pub use inquest_inference::downloads;
pub use inquest_inference::model_folders;
pub use labelled::Labelled;
pub use labels::read_qrels;
pub use plan::assign_specialists;
pub use read::amounts::FOR_FIGURE;
pub use read::best_passage::{best_passage, is_promising};

use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};
use std::sync::Arc;

/// From this cue on, a sentence plainly ties a name to what the question asks.
const PLAIN_CUE: f64 = 0.6;

pub trait Planner: Send + Sync {
    /// Splits a question. The first draft is the question itself.
    fn plan(&self, question: &str, policy: &Policy) -> Vec<Draft>;
    /// The first searches for a subquestion.
    fn opening(&self, topic: &Topic, policy: &Policy) -> Vec<Proposal>;
    /// What to try next, in view of a round's reading.
    fn reflect(&self, state: &State, sub: &Subquestion, branch: &Branch) -> Reflection;
}

/// A planned subquestion. It names others by their place among the drafts.
#[derive(Clone)]
pub struct Draft {
    pub topic: Topic,
    pub part_of: Option<usize>,
    pub depends_on: Vec<usize>,
    /// To be made beside the planner's own opening.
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

pub trait Judge: Send + Sync {
    fn name(&self) -> String;
    /// How many passages it takes at once. Each batch is recorded as one.
    fn batch_size(&self) -> usize;
    /// How many batches it can work on side by side.
    fn at_once(&self) -> usize {
        8
    }
    /// One verdict for each passage, in order. May block.
    fn judge(&self, batch: &Batch) -> Result<Judged, Failure>;
    /// Adds quotes to verdicts that someone else gave: a person, labels or a program. May block.
    fn add_quotes(&self, batch: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure>;
}

/// All that a judge may know: it sees nothing of work that runs beside it.
pub struct Batch {
    pub topic: Topic,
    pub passages: Vec<Passage>,
    /// The best passages of earlier rounds, to compare with.
    pub earlier: Vec<Passage>,
    pub policy: Policy,
}

#[derive(Clone)]
pub struct Passage {
    pub reading: Reading,
    pub document: Arc<Document>,
    pub purpose: Purpose,
    /// The lead that it was sought for.
    pub lead: Option<Lead>,
}

impl Passage {
    pub fn text(&self) -> &str {
        self.reading.passage.of(&self.document.text)
    }
}

pub struct Judged {
    pub verdicts: Vec<Verdict>,
    /// What the report should say about how they were reached.
    pub notices: Vec<String>,
}

#[derive(Clone)]
pub struct Mind {
    pub name: String,
    pub planner: Arc<dyn Planner>,
    pub judge: Arc<dyn Judge>,
    pub llm_reading: llm::reading::Strategy,
    pub models: Option<Arc<inquest_inference::Models>>,
    pub notices: Vec<String>,
}

pub const NAMES: [&str; 3] = ["local", "lexical", "llm"];

impl Mind {
    /// Blocks while models download. Without them, the `local` mind becomes `lexical` and says so.
    pub fn open(name: &str, policy: &Policy, progress: Arc<dyn Progress>) -> Self {
        let mut notices = Vec::new();
        let models = (name != "lexical").then(|| {
            inquest_inference::Models::open(&policy.net, policy.judge.cache_scores, progress)
                .map(Arc::new)
        });
        let models = models.transpose().unwrap_or_else(|failure| {
            notices.push(format!("No model could be loaded ({failure}), so the lexical mind judged by word rules alone."));
            None
        });
        let judge = Arc::new(read::Reader::new(models.clone()));
        let (planner, llm_reading) = (Arc::new(plan::Rules), llm::reading::FOR_EVIDENCE);
        Self { name: judge.name(), planner, judge, llm_reading, models, notices }
    }

    /// The same models, with a review's planner and judge.
    pub fn for_screening(self) -> Self {
        Self {
            planner: Arc::new(screening::Rounds),
            judge: Arc::new(screening::Screener(self.judge)),
            llm_reading: screening::LLM_READING,
            ..self
        }
    }
}
