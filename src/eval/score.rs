//! Scores runs against their labels.

use super::grade::{Graded, grade};
use super::set::Item;
use inquest_core::record::{Decision, SourceId, Stance};
use inquest_core::state::State;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const TOP: usize = 5;
/// The recall at which work saved over sampling is measured.
const WSS_RECALL: f64 = 0.95;

/// One run's measures, by name. A measure that does not apply is left out.
#[derive(Serialize)]
pub struct Score {
    pub id: String,
    pub question: String,
    pub run: String,
    #[serde(flatten)]
    pub measures: BTreeMap<&'static str, f64>,
    /// Set if the question has `answers`.
    #[serde(skip)]
    pub graded: Option<Graded>,
    /// Counts, which are summed over runs before they are divided.
    #[serde(skip)]
    counts: BTreeMap<&'static str, usize>,
}

/// The share of wanted records among the first five. Each result may have several keys.
pub fn recall_at_top(item: &Item, ranked: &[Vec<&str>]) -> Option<f64> {
    recall(item, &ranked[..ranked.len().min(TOP)])
}

fn recall(item: &Item, results: &[Vec<&str>]) -> Option<f64> {
    let found: BTreeSet<_> =
        results.iter().flatten().filter(|key| item.wanted.contains(**key)).collect();
    (!item.wanted.is_empty()).then(|| found.len() as f64 / item.wanted.len() as f64)
}

pub fn score(item: &Item, state: &State, seconds: f64) -> Score {
    let keys = |sources: Vec<&SourceId>| {
        sources.into_iter().map(|source| state.keys(source)).collect::<Vec<_>>()
    };
    let is_wanted =
        |source: &SourceId| state.keys(source).iter().any(|key| item.wanted.contains(*key));
    let in_order = keys(state.read.iter().collect());
    let pool = state.setup.works();
    let share = |read: usize| pool.map(|pool| read as f64 / pool.max(1) as f64);
    let claims = state.standing_claims();
    let first_support = claims.iter().find(|claim| claim.stance == Stance::Support);
    let is_right = |answer: &String| {
        first_support.is_some_and(|claim| claim.quote.contains(answer) && is_wanted(&claim.source))
    };
    let mut measures = vec![
        ("recall_at_5", recall_at_top(item, &keys(state.ranked_sources()))),
        ("recall_read", recall(item, &in_order)),
        ("answered_right", item.answer.as_ref().map(|answer| f64::from(is_right(answer)))),
        ("no_direct_evidence", Some(f64::from(!state.has_direct_evidence()))),
        (
            "support_from_wanted",
            first_support
                .filter(|_| !item.wanted.is_empty())
                .map(|claim| f64::from(is_wanted(&claim.source))),
        ),
        ("sources_read", Some(state.read.len() as f64)),
        ("searches", Some(state.usage.queries as f64)),
        ("seconds", Some(seconds)),
    ];
    let expected = item.expected.as_ref().filter(|_| state.seeks_answers());
    let graded = expected.map(|it| grade(it, &item.question, state));
    measures.extend(graded.iter().flat_map(Graded::measures));
    let mut counts = BTreeMap::new();
    if state.workflow() == inquest_core::Workflow::Review {
        let reaches = |&read: &usize| {
            recall(item, &in_order[..read]).is_some_and(|recall| recall >= WSS_RECALL)
        };
        let needed = Vec::from_iter(0..=in_order.len()).partition_point(|read| !reaches(read));
        let saved =
            share(needed).filter(|_| needed <= in_order.len()).map(|share| WSS_RECALL - share);
        // A program's first look has no target.
        let target_met = recall(item, &in_order)
            .filter(|_| !state.is_first_look())
            .map(|recall| f64::from(recall >= state.policy.stop.recall.target));
        measures.retain(|(name, _)| ["recall_read", "sources_read", "seconds"].contains(name));
        measures.extend([
            ("wss_at_95", saved),
            ("share_read", share(in_order.len())),
            ("target_met", target_met),
        ]);
        if state.is_first_look() {
            let picked = keys(state.read.iter().filter(|it| state.is_relevant(it)).collect());
            let own =
                [("recall_picked", recall(item, &picked)), ("share_picked", share(picked.len()))];
            measures.extend(own);
        }
        let judged = state.read.iter().map(|source| (state.is_relevant(source), is_wanted(source)));
        counts.extend(confusion(["judge_both", "judge_said", "judge_true"], judged));
    }
    // Only when the labels judge is it known how much this judge would have accepted in all.
    if state.setup.judge == "labels" && !item.wanted.is_empty() {
        let places = Vec::from_iter((0..state.read.len()).filter(|&at| is_wanted(&state.read[at])));
        let held = |decision: &Decision| {
            let found = places.partition_point(|&at| at < decision.read);
            let truth = found as f64 / item.wanted.len() as f64;
            Some(inquest_core::stop::recall(state, decision)?.low <= truth + 1e-9)
        };
        let all = Vec::from_iter(state.decisions.iter().filter_map(held));
        measures.extend([
            ("limit_held_at_stop", state.decisions.last().and_then(held).map(f64::from)),
            ("limit_held_throughout", (!all.is_empty()).then(|| f64::from(!all.contains(&false)))),
        ]);
        let held = all.iter().filter(|it| **it).count();
        // The upper limit is always 1, so both limits hold whenever the lower does.
        counts.extend([
            ("estimates", all.len()),
            ("estimate_low_held", held),
            ("estimate_held", held),
        ]);
    }
    if let Some(labels) = &item.stances {
        // Each source's best direct claim gives its stance.
        let mut said = BTreeMap::new();
        for claim in claims.iter().filter(|claim| claim.stance.is_direct()) {
            said.entry(&claim.source).or_insert(claim.stance);
        }
        let is_right =
            |source, stance| state.keys(source).iter().any(|key| labels.get(*key) == Some(&stance));
        let marked: Vec<_> =
            said.into_iter().map(|(source, stance)| (stance, is_right(source, stance))).collect();
        let against: Vec<_> = marked.iter().filter(|it| it.0 == Stance::Contradiction).collect();
        counts.extend([
            ("stance_both", marked.iter().filter(|it| it.1).count()),
            ("stance_said", marked.len()),
            ("stance_true", labels.len()),
            ("contradiction_both", against.iter().filter(|it| it.1).count()),
            ("contradiction_said", against.len()),
            (
                "contradiction_true",
                labels.values().filter(|&&it| it == Stance::Contradiction).count(),
            ),
        ]);
    }
    let measures = measures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    Score {
        id: item.id.clone(),
        question: item.question.clone(),
        run: state.run.clone(),
        measures,
        graded,
        counts,
    }
}

/// From pairs of what was said and what is true: how often both, the first and the second hold.
fn confusion(
    names: [&'static str; 3],
    pairs: impl Iterator<Item = (bool, bool)>,
) -> impl Iterator<Item = (&'static str, usize)> {
    let add = |[both, said, truth]: [usize; 3], (is_said, is_true): (bool, bool)| {
        [
            both + usize::from(is_said && is_true),
            said + usize::from(is_said),
            truth + usize::from(is_true),
        ]
    };
    names.into_iter().zip(pairs.fold([0; 3], add))
}

/// The mean of each measure over the runs that have it, and ratios of the summed counts.
pub fn summarise(scores: &[Score]) -> BTreeMap<String, f64> {
    let mut values: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for (name, value) in scores.iter().flat_map(|score| &score.measures) {
        values.entry(name).or_default().push(*value);
    }
    // A mean over only the reviews that got that far would flatter.
    values.retain(|name, values| *name != "wss_at_95" || values.len() == scores.len());
    let mean = |(name, values): (&str, Vec<f64>)| {
        (name.to_string(), values.iter().sum::<f64>() / values.len() as f64)
    };
    let mut summary: BTreeMap<_, _> = values.into_iter().map(mean).collect();
    let total =
        |name: &str| scores.iter().filter_map(|it| it.counts.get(name)).sum::<usize>() as f64;
    if total("estimates") > 0.0 {
        summary.insert("estimates".into(), total("estimates"));
        summary.extend(
            ["estimate_low_held", "estimate_held"]
                .map(|name| (name.into(), total(name) / total("estimates"))),
        );
    }
    for what in ["stance", "contradiction", "judge"] {
        let [both, said, truth] =
            ["both", "said", "true"].map(|part| total(&format!("{what}_{part}")));
        let ratios = [
            ("precision", both / said),
            ("recall", both / truth),
            ("f1", 2.0 * both / (said + truth)),
        ];
        summary.extend(
            ratios
                .iter()
                .filter(|it| it.1.is_finite())
                .map(|(name, value)| (format!("{what}_{name}"), *value)),
        );
    }
    summary
}
