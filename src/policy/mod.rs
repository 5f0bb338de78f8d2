//! Settings as plain data. `policies/default.toml` explains each key.

mod layers;
mod prompts;

#[cfg(test)]
pub use layers::load;
pub use layers::{BUILT_IN, DEFAULT};
pub use prompts::PROMPTS;

use crate::record::Kind;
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
    }
    Figures {
        check: bool,
        origins: usize,
        follow_ups: usize,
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
        batch: usize,
    }
    Stop {
        coverage: Coverage,
        duplicates: Duplicates,
        blocked: Blocked,
        recall: Recall,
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
    Net {
        retry_seconds: Vec<f64>,
        timeout_seconds: f64,
        patience_seconds: f64,
        max_megabytes: usize,
        contact: String,
        allow_private: bool,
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
    }
    Llm {
        model: String,
        delegate_model: String,
        base_url: String,
        context_tokens: usize,
        reply_tokens: usize,
        effort: String,
        timeout_seconds: f64,
        parallel: usize,
        passages: usize,
        report_share: f64,
        prices: Vec<Price>,
        servers: BTreeMap<String, String>,
    }
    Price {
        model: String,
        input: f64,
        output: f64,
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
    pub fn parse(text: &str) -> crate::error::Result<Self> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.split_once(':').map(|(name, brief)| (name.trim(), brief.trim())) {
            Some((name, brief)) if !name.is_empty() && !brief.is_empty() => {
                Ok(Self { name: name.into(), brief: brief.into(), ..Self::default() })
            }
            _ => Err(crate::error::Error::new(
                format!("the delegate `{line}` needs a name and a brief"),
                "Write it like --delegate \"Risk analyst: What could go wrong?\"",
            )),
        }
    }
}

/// Longer than anyone waits, and short enough to add to a clock.
const MAX_SECONDS: f64 = 1e9;

impl Budget {
    pub fn dollars(&self) -> Option<f64> {
        (self.usd >= 0.0).then_some(self.usd)
    }
}

impl Policy {
    pub fn has_model(&self) -> bool {
        !self.llm.model.is_empty()
    }

    /// Each bounded setting, with its value and its least and greatest.
    fn ranges(&self) -> Vec<(&'static str, f64, f64, f64)> {
        let Self { plan, search, judge, review, stop, budget, net, report, .. } = self;
        let count = |key, value: usize| (key, value as f64, 1.0, f64::INFINITY);
        let share = |key, value| (key, value, 0.0, 1.0);
        let mut ranges = vec![
            count("plan.max_subquestions", plan.max_subquestions),
            ("search.results", search.results as f64, 1.0, 1000.0),
            ("search.lead_results", search.lead_results as f64, 1.0, 1000.0),
            count("search.per_round", search.per_round),
            share("search.repeat_similarity", search.repeat_similarity),
            share("judge.threshold", judge.threshold),
            share("judge.support", judge.support),
            share("judge.contradiction", judge.contradiction),
            count("review.batch", review.batch),
            count("stop.coverage.origins", stop.coverage.origins),
            count("stop.coverage.fact_origins", stop.coverage.fact_origins),
            share("stop.duplicates.share", stop.duplicates.share),
            count("stop.duplicates.rounds", stop.duplicates.rounds),
            count("stop.blocked.failures", stop.blocked.failures),
            ("stop.recall.target", stop.recall.target, 0.01, 1.0),
            ("stop.recall.confidence", stop.recall.confidence, 0.5, 0.9999),
            ("stop.recall.odds", stop.recall.odds, 1.0, 100.0),
            count("stop.recall.min_relevant", stop.recall.min_relevant),
            count("budget.rounds", budget.rounds as usize),
            count("budget.queries", budget.queries),
            count("budget.sources", budget.sources),
            ("budget.seconds", budget.seconds, 0.0, MAX_SECONDS),
            ("net.timeout_seconds", net.timeout_seconds, 0.001, MAX_SECONDS),
            ("llm.timeout_seconds", self.llm.timeout_seconds, 0.001, MAX_SECONDS),
            ("llm.reply_tokens", self.llm.reply_tokens as f64, 100.0, 1e6),
            ("llm.parallel", self.llm.parallel as f64, 1.0, 64.0),
            count("llm.passages", self.llm.passages),
            ("llm.report_share", self.llm.report_share, 0.0, 0.9),
            ("team.words", self.team.words as f64, 50.0, 20_000.0),
            ("budget.usd", budget.usd, -1.0, 1e9),
            count("figures.origins", self.figures.origins),
            ("fresh.stale_months", self.fresh.stale_months.into(), 0.0, 1200.0),
            ("fresh.prefer_months", self.fresh.prefer_months.into(), 0.0, 1200.0),
            count("report.quotes", report.quotes),
            count("net.max_megabytes", net.max_megabytes),
            ("net.patience_seconds", net.patience_seconds, 0.0, MAX_SECONDS),
            ("web.days", self.web.days.into(), 0.0, 36_500.0),
            ("web.news_days", self.web.news_days.into(), 0.0, 36_500.0),
        ];
        if self.llm.context_tokens > 0 {
            ranges.push(("llm.context_tokens", self.llm.context_tokens as f64, 2048.0, 1e8));
        }
        let prices = self.llm.prices.iter().flat_map(|price| [price.input, price.output]);
        ranges.extend(prices.map(|price| ("llm.prices", price, 0.0, 1e6)));
        let waits = net.retry_seconds.iter();
        ranges.extend(waits.map(|&wait| ("net.retry_seconds", wait, 0.0, MAX_SECONDS)));
        ranges
    }
}
