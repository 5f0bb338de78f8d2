//! The least and the greatest value of each setting that has them.

use super::Policy;
use inquest_common::error::{Error, Result};

/// Longer than anyone waits, and short enough to add to a clock.
const MAX_SECONDS: f64 = 1e9;

impl Policy {
    pub(super) fn check_ranges(&self) -> Result<()> {
        for (key, value, least, most) in self.ranges() {
            if !(least..=most).contains(&value) {
                let next = match most.is_finite() {
                    true => format!("Give a number from {least} to {most}."),
                    false => format!("Give a number of at least {least}."),
                };
                return Err(Error::new(format!("the setting `{key}` cannot be {value}"), next));
            }
        }
        let mut names = std::collections::HashSet::new();
        let is_unusable = |it: &&String| {
            it.is_empty()
                || **it != inquest_common::text::one_line(it)
                || !names.insert(it.to_lowercase())
        };
        self.review.screeners.iter().find(is_unusable).map_or(Ok(()), |name| {
            let cause = format!("the setting `review.screeners` cannot hold {name:?}");
            Err(Error::new(cause, "Give each screener one name of their own, on one line."))
        })
    }

    /// A setting's least and greatest value, if it has them.
    pub fn range(&self, key: &str) -> Option<(f64, f64)> {
        self.ranges().into_iter().find(|it| it.0 == key).map(|(_, _, least, most)| (least, most))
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
            share("answer.confidence", self.answer.confidence),
            share("stop.answered.confidence", stop.answered.confidence),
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
        let (studies, design) = (&self.studies, &self.studies.design);
        ranges.extend([
            count("studies.papers", studies.papers),
            share("studies.size_power", studies.size_power),
            ("studies.imprecise", studies.imprecise, 0.001, 1.0),
            ("studies.indirect", studies.indirect, 0.001, 1.0),
            share("studies.held", studies.held),
            ("studies.majority", studies.majority, 0.5, 1.0),
        ]);
        let designs = [
            ("studies.design.meta_analysis", design.meta_analysis),
            ("studies.design.systematic_review", design.systematic_review),
            ("studies.design.randomised_trial", design.randomised_trial),
            ("studies.design.experiment", design.experiment),
            ("studies.design.cohort", design.cohort),
            ("studies.design.case_control", design.case_control),
            ("studies.design.cross_sectional", design.cross_sectional),
            ("studies.design.case_report", design.case_report),
            ("studies.design.unknown", design.unknown),
        ];
        ranges.extend(designs.map(|(key, weight)| (key, weight, 0.001, 1000.0)));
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
