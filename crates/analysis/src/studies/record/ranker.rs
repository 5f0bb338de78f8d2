//! The linear models of `models/records`, each of which picks one of some choices, or none.

use crate::read::weights::{probability, rounded};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// Two choices whose words have this F1 are one answer.
const ALIKE: f64 = 0.5;
/// No fit on a few hundred papers can promise more.
const MOST: f64 = 0.98;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Choice {
    pub text: String,
    pub features: Vec<(String, f64)>,
    /// The index of the sentence that it stands in.
    #[serde(skip)]
    pub sentence: usize,
}

#[derive(Deserialize)]
struct Model {
    /// These two turn the log-odds of a choice's share into those of its being right.
    bias: f64,
    slope: f64,
    weights: HashMap<String, f64>,
}

static MODELS: LazyLock<BTreeMap<String, Model>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../models/records/weights.toml"))
        .expect("the built-in weights are valid")
});

impl Choice {
    pub fn new(text: String, sentence: usize) -> Self {
        Self { text, sentence, features: vec![("bias".into(), 1.0)] }
    }

    pub fn add(&mut self, name: &str, value: impl Into<f64>) {
        let value = value.into();
        if value != 0.0 {
            self.features.push((name.into(), value));
        }
    }

    pub fn tag(&mut self, name: &str, value: &str) {
        self.features.push((format!("{name}={value}"), 1.0));
    }
}

/// The best choice, and the chance that it is right. Choosing none has a score of zero.
pub fn best(model: &str, choices: &[Choice]) -> Option<(usize, f64)> {
    let model = MODELS.get(model)?;
    let term = |(name, value): &(String, f64)| model.weights.get(name).map_or(0.0, |it| it * value);
    let odds =
        Vec::from_iter(choices.iter().map(|it| it.features.iter().map(term).sum::<f64>().exp()));
    let total = 1.0 + odds.iter().sum::<f64>();
    let mut likely = Vec::from_iter((0..choices.len()).filter(|&at| odds[at] > total / 1000.0));
    likely.sort_by(|&a, &b| odds[b].total_cmp(&odds[a]));
    let words = Vec::from_iter(likely.iter().map(|&at| words(&choices[at].text)));
    let support = |own: &BTreeSet<String>, worth: fn(f64) -> f64| {
        let each = words.iter().zip(&likely).map(|(other, &at)| odds[at] * worth(f1(own, other)));
        each.sum::<f64>() / total
    };
    // The one that has most in common with the other likely ones.
    let agreed =
        words.iter().zip(&likely).take(10).map(|(own, &at)| (support(own, |it| it), own, at));
    let (_, own, at) = agreed.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let share = support(own, |it| f64::from(it >= ALIKE)).clamp(0.001, 0.999);
    let chance = probability(model.bias + model.slope * (share / (1.0 - share)).ln());
    Some((at, rounded(chance.min(MOST))))
}

fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(str::to_lowercase).collect()
}

fn f1(a: &BTreeSet<String>, b: &BTreeSet<String>) -> f64 {
    2.0 * a.intersection(b).count() as f64 / (a.len() + b.len()).max(1) as f64
}
