//! The linear models of `models/weights.toml`.

use inquest_core::record::Signals;
use std::collections::BTreeMap;
use std::sync::LazyLock;

static WEIGHTS: LazyLock<BTreeMap<String, BTreeMap<String, Signals>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../models/weights.toml"))
        .expect("the built-in weights are valid")
});

/// The log-odds that one mind's model gives these signals.
pub fn odds(mind: &str, model: &str, signals: &Signals) -> f64 {
    WEIGHTS.get(mind).and_then(|models| models.get(model)).map_or(0.0, |it| linear(it, signals))
}

pub fn linear(weights: &Signals, signals: &Signals) -> f64 {
    let value = |name| if name == "bias" { 1.0 } else { signals.get(name).copied().unwrap_or(0.0) };
    weights.iter().map(|(name, weight)| weight * value(name.as_str())).sum()
}

pub fn probability(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

/// Short enough to read in the ledger.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// A signal that is zero is left out.
pub fn signals<const N: usize>(pairs: [(&str, f64); N]) -> Signals {
    pairs
        .into_iter()
        .filter(|it| it.1 != 0.0)
        .map(|(name, value)| (name.into(), rounded(value)))
        .collect()
}
