//! Combines statements by the linear models of `models/effects/weights.toml`.
//!
//! Each statement gives a chance to "higher", "lower" and "no difference". These are averaged,
//! weighted by the softmax of how likely each is to be the result that was asked for.

use super::statement::Statement;
use crate::read::weights::{probability, rounded};
use inquest_core::record::{Direction, Signals};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const DIRECTIONS: [Direction; 3] = [Direction::Higher, Direction::Lower, Direction::NoDifference];
/// With none of these signals, a statement gives only bare figures.
const STATED: [&str; 4] = ["tested", "worded", "null", "significant"];
/// No fit on a few hundred questions can promise more.
const MOST: f64 = 0.97;

/// Each weight is given as its prior and its fitted value.
type Weights = BTreeMap<String, BTreeMap<String, [f64; 2]>>;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../models/effects/weights.toml"))
        .expect("the built-in weights are valid")
});

fn odds(model: &str, signals: &Signals) -> f64 {
    let weight = |name: &str| WEIGHTS[model].get(name).map_or(0.0, |it| it[1]);
    weight("bias") + signals.iter().map(|(name, value)| weight(name) * value).sum::<f64>()
}

pub fn score(statement: &Statement) -> f64 {
    odds("choice", &statement.choice)
}

fn chances(statement: &Statement) -> [f64; 3] {
    let differs = probability(odds("difference", &statement.difference));
    let higher = probability(odds("direction", &statement.direction));
    [differs * higher, differs * (1.0 - higher), 1.0 - differs]
}

pub struct Decision<'a> {
    /// Of the deciding statement's own outcome.
    pub direction: Direction,
    /// Those that agree, the deciding one first.
    pub statements: Vec<&'a Statement>,
    pub signals: Signals,
    pub confidence: f64,
}

/// If the statements are of several outcomes, they vote `by_benefit` and not by direction.
pub fn decide(statements: &[Statement], by_benefit: bool) -> Option<Decision<'_>> {
    let best = statements.iter().map(score).reduce(f64::max)?;
    let total: f64 = statements.iter().map(|it| (score(it) - best).exp()).sum();
    let is_turned = |it: &Statement| by_benefit && it.details.valence < 0.0;
    let votes = |it: &Statement| {
        let ([higher, lower, same], share) = (chances(it), (score(it) - best).exp() / total);
        (if is_turned(it) { [lower, higher, same] } else { [higher, lower, same] })
            .map(|it| it * share)
    };
    let votes = Vec::from_iter(statements.iter().map(|it| (it, votes(it))));
    let sums = [0, 1, 2].map(|at| votes.iter().map(|it| it.1[at]).sum::<f64>());
    let winner = (0..3).max_by(|&a, &b| sums[a].total_cmp(&sums[b]))?;
    let mut agreeing = votes;
    agreeing.retain(|(_, own)| own.iter().all(|it| *it <= own[winner]));
    agreeing.sort_by(|a, b| b.1[winner].total_cmp(&a.1[winner]));
    let first = agreeing.first()?.0;
    let chance = sums[winner].clamp(0.01, 0.99);
    let signals = crate::read::weights::signals([
        ("agreement", (chance / (1.0 - chance)).ln()),
        ("fit", first.fit),
        ("best_choice", best / 10.0),
        ("opposed", if winner < 2 { sums[1 - winner] / sums[winner] } else { 0.0 }),
        ("unstated", f64::from(!STATED.iter().any(|it| first.choice.contains_key(*it)))),
    ]);
    Some(Decision {
        direction: if is_turned(first) { DIRECTIONS[winner].flipped() } else { DIRECTIONS[winner] },
        statements: agreeing.into_iter().map(|it| it.0).collect(),
        confidence: rounded(probability(odds("confidence", &signals)).min(MOST)),
        signals,
    })
}
