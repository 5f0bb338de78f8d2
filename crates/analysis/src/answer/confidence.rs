//! The logistic models in `models/confidence`, which turn an answer's signals into the chance
//! that it is right.

use crate::read::weights::{linear, probability, rounded};
use inquest_core::record::Signals;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const FILES: [&str; 6] = [
    include_str!("../../models/confidence/effect.toml"),
    include_str!("../../models/confidence/fact.toml"),
    include_str!("../../models/confidence/figure.toml"),
    include_str!("../../models/confidence/in_document.toml"),
    include_str!("../../models/confidence/summary.toml"),
    include_str!("../../models/confidence/verdict.toml"),
];
/// No fit on a few hundred questions can promise more.
const MOST: f64 = 0.99;

static MODELS: LazyLock<BTreeMap<String, Signals>> =
    LazyLock::new(|| toml::from_str(&FILES.join("\n")).expect("the built-in weights are valid"));

pub fn of(model: &str, signals: &Signals) -> f64 {
    let weights = MODELS.get(model).expect("each answer names a built-in model");
    rounded(probability(linear(weights, signals)).min(MOST))
}
