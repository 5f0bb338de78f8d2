//! Settings as plain data. `policies/default.toml` explains each key, and a service's file its own.

mod layers;
mod prompts;
mod ranges;

pub use inquest_common::settings::{Llm, Net, Price};
pub use layers::{BUILT_IN, DEFAULT};
pub use prompts::{PROMPTS, built_in_layer};

use crate::record::Kind;
use crate::workflow::Workflow;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! settings {
    ($($name:ident { $($field:ident: $kind:ty,)* })*) => {$(
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(pub $field: $kind,)*
        }
    )*};
}

settings! {
    Policy {
        name: String,
        plan: Plan,
        search: Search,
        judge: Judge,
        answer: Answering,
        studies: Studies,
        review: Review,
        stop: Stop,
        budget: Budget,
        route: Route,
        read: Read,
        web: Web,
        sources: BTreeMap<String, serde_json::Value>,
        net: Net,
        report: Report,
        llm: Llm,
        team: Team,
        figures: Figures,
        fresh: Fresh,
        companies: Companies,
    }
    Companies {
        known: Vec<Company>,
    }
    Figures {
        check: bool,
        origins: usize,
        follow_ups: usize,
        measures: String,
        measures_text: String,
    }
    Fresh {
        stale_months: u32,
        prefer_months: u32,
        foundational: Vec<String>,
    }
    Plan {
        as_statement: bool,
        max_subquestions: usize,
        perspectives: Vec<Perspective>,
    }
    Perspective {
        ask: String,
        cues: Vec<String>,
    }
    Search {
        results: usize,
        lead_results: usize,
        per_round: usize,
        repeat_similarity: f64,
        opposing: bool,
        leads: usize,
        hops: u32,
        expansion: bool,
        deeper: bool,
        citations: usize,
        check_retractions: bool,
        share_private: bool,
        public_sources: Vec<String>,
    }
    Judge {
        threshold: f64,
        checks: bool,
        stance_sources: usize,
        support: f64,
        contradiction: f64,
        cache_scores: bool,
    }
    Review {
        screen: bool,
        include: Vec<String>,
        exclude: Vec<String>,
        known: Vec<String>,
        reasons: Vec<String>,
        screeners: Vec<String>,
        batch: usize,
    }
    Answering {
        confidence: f64,
    }
    Studies {
        papers: usize,
        size_power: f64,
        imprecise: f64,
        indirect: f64,
        held: f64,
        majority: f64,
        pool: bool,
        design: Designs,
    }
    Designs {
        meta_analysis: f64,
        systematic_review: f64,
        randomised_trial: f64,
        experiment: f64,
        cohort: f64,
        case_control: f64,
        cross_sectional: f64,
        case_report: f64,
        unknown: f64,
    }
    Stop {
        answered: Answered,
        coverage: Coverage,
        duplicates: Duplicates,
        blocked: Blocked,
        recall: Recall,
    }
    Answered {
        confidence: f64,
    }
    Coverage {
        origins: usize,
        fact_origins: usize,
        min_searches: usize,
        specialist_searches: usize,
    }
    Duplicates {
        share: f64,
        rounds: usize,
    }
    Blocked {
        failures: usize,
    }
    Recall {
        target: f64,
        confidence: f64,
        odds: f64,
        min_relevant: usize,
    }
    Budget {
        rounds: u32,
        queries: usize,
        sources: usize,
        seconds: f64,
        tokens: usize,
        usd: f64,
    }
    Route {
        sources: Vec<String>,
        statement: Vec<Kind>,
        fact: Vec<Kind>,
        trend: Vec<Kind>,
        open: Vec<Kind>,
        recent: Vec<Kind>,
    }
    Read {
        full_text: bool,
        pages: usize,
    }
    Web {
        days: u32,
        news_days: u32,
        deep: bool,
        include_domains: Vec<String>,
        exclude_domains: Vec<String>,
    }
    Report {
        quotes: usize,
        nearby: usize,
        brief: bool,
        survey: bool,
    }
    Team {
        prompts: String,
        frameworks: Vec<String>,
        perspectives: usize,
        turns: usize,
        words: usize,
        specialists: Vec<Specialist>,
    }
}

/// The names that one company goes by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub tickers: Vec<String>,
}

/// A member of the team, who gets at least one subquestion.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Specialist {
    pub name: String,
    pub brief: String,
    /// The providers or kinds of search that it keeps to; empty is all.
    #[serde(default)]
    pub sources: Vec<String>,
    /// Empty is the delegates' model.
    #[serde(default)]
    pub model: String,
}

impl Specialist {
    /// Reads `NAME: BRIEF`.
    pub fn parse(text: &str) -> inquest_common::error::Result<Self> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.split_once(':').map(|(name, brief)| (name.trim(), brief.trim())) {
            Some((name, brief)) if !name.is_empty() && !brief.is_empty() => {
                Ok(Self { name: name.into(), brief: brief.into(), ..Self::default() })
            }
            _ => Err(inquest_common::error::Error::new(
                format!("the delegate `{line}` needs a name and a brief"),
                "Write it like --delegate \"Risk analyst: What could go wrong?\"",
            )),
        }
    }
}

impl Budget {
    /// As `policies/default.toml` has it.
    const DEFAULT_USD: f64 = 5.0;

    pub fn has_default_dollars(&self) -> bool {
        self.usd == Self::DEFAULT_USD
    }

    /// The dollar limit, in a form that can be compared.
    pub fn dollar_ceiling(&self) -> f64 {
        self.dollars().unwrap_or(f64::INFINITY)
    }

    pub fn dollars(&self) -> Option<f64> {
        (self.usd >= 0.0).then_some(self.usd)
    }
}

impl Policy {
    /// The workflow that the policy asks for. A narrow question makes a brief a search, so ask
    /// `State::workflow` once the run is planned.
    pub fn workflow(&self) -> Workflow {
        match (self.review.screen, self.report.brief) {
            (true, _) => Workflow::Review,
            (false, true) => Workflow::Brief,
            (false, false) => Workflow::Search,
        }
    }

    /// The same, unless the inputs ask for a grid or give a draft.
    pub fn workflow_for(&self, inputs: &crate::record::Inputs) -> Workflow {
        match (&inputs.draft, &inputs.grid) {
            (Some(_), _) => Workflow::Draft,
            (None, Some(_)) => Workflow::Grid,
            (None, None) => self.workflow(),
        }
    }

    /// The ledger that the source `ledger` searches, if it is not the run's own.
    pub fn other_ledger(&self) -> Option<&str> {
        self.sources.get("ledger")?["path"].as_str().filter(|path| !path.is_empty())
    }

    pub fn has_model(&self) -> bool {
        !self.llm.model.is_empty()
    }
}
