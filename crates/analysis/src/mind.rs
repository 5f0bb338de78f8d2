//! What `--mind` chooses: a planner, a judge and the local models.

use crate::plan::{Planner, RulePlanner};
use crate::read::{Judge, Reader};
use crate::{llm, screening};
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_inference::Models;
use std::sync::Arc;

#[derive(Clone)]
pub struct Mind {
    pub name: String,
    pub planner: Arc<dyn Planner>,
    pub judge: Arc<dyn Judge>,
    pub llm_reading: llm::reading::Strategy,
    pub models: Option<Arc<Models>>,
    pub notices: Vec<String>,
}

pub const NAMES: [&str; 3] = ["local", "lexical", "llm"];

impl Mind {
    /// Blocks while models download. Without them, the `local` mind becomes `lexical` and says so.
    pub fn open(name: &str, policy: &Policy, progress: Arc<dyn Progress>) -> Self {
        let mut notices = Vec::new();
        let models = (name != "lexical")
            .then(|| Models::open(&policy.net, policy.judge.cache_scores, progress).map(Arc::new));
        let models = models.transpose().unwrap_or_else(|failure| {
            notices.push(format!("No model could be loaded ({failure}), so the lexical mind judged by word rules alone."));
            None
        });
        let judge = Arc::new(Reader::new(models.clone()));
        let (planner, llm_reading) = (Arc::new(RulePlanner), llm::reading::FOR_EVIDENCE);
        Self { name: judge.name(), planner, judge, llm_reading, models, notices }
    }

    /// The same models, with a review's planner and judge.
    pub fn for_screening(self) -> Self {
        Self {
            planner: Arc::new(screening::ScreeningPlanner),
            judge: Arc::new(screening::Screener(self.judge)),
            llm_reading: screening::LLM_READING,
            ..self
        }
    }
}
