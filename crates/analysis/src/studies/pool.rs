//! A random-effects mean of like effects, by the method of DerSimonian and Laird (1986).

use inquest_core::record::*;

/// Pools the largest group of primary studies that share an outcome, a measure and a kind of
/// design. `studies` holds one report of each study, heaviest first.
pub fn pool<C>(studies: &[Study<C>]) -> Pooling {
    let refused = |reason: &str| Pooling::Refused(reason.into());
    let primary = Vec::from_iter(studies.iter().filter(|it| is_primary(it)));
    if primary.len() < 2 {
        return refused(match primary.len() == studies.len() {
            true => "Pooling needs at least two studies.",
            false => {
                "Fewer than two are primary studies, and a review is never pooled with the studies that it may hold."
            }
        });
    }
    let usable = Vec::from_iter(primary.into_iter().filter(|it| point(it).is_some()));
    if usable.len() < 2 {
        return refused("Fewer than two primary studies give an estimate with its interval.");
    }
    let group = |is_like: &dyn Fn(&Study<C>, &Study<C>) -> bool| largest_group(&usable, is_like);
    let has_scale = |a: &Study<C>, b: &Study<C>| a.effect.has_scale_of(&b.effect);
    let has_outcome =
        |a: &Study<C>, b: &Study<C>| has_scale(a, b) && a.effect.has_outcome_of(&b.effect);
    let alike = group(&|a, b| has_outcome(a, b) && is_experiment(a) == is_experiment(b));
    match mean(&alike) {
        Some(pooled) => Pooling::Pooled(pooled),
        None if group(&has_scale).len() < 2 => {
            refused("No two studies give their effect in the same measure.")
        }
        None if group(&has_outcome).len() < 2 => {
            refused("No two studies with the same measure name the same outcome.")
        }
        None => refused("A trial is not pooled with an observational study."),
    }
}

fn is_primary<C>(study: &Study<C>) -> bool {
    study.studies.is_none() && study.design.as_ref().is_none_or(|it| !it.value.is_synthesis())
}

fn is_experiment<C>(study: &Study<C>) -> bool {
    let design = study.design.as_ref().map(|it| it.value);
    matches!(design, Some(Design::RandomisedTrial | Design::Experiment))
}

/// Each of a group is like all the others. Of groups of one size, the heaviest study's is taken.
fn largest_group<'a, C>(
    studies: &[&'a Study<C>],
    is_like: &dyn Fn(&Study<C>, &Study<C>) -> bool,
) -> Vec<&'a Study<C>> {
    let mut groups: Vec<Vec<&Study<C>>> = Vec::new();
    for &study in studies {
        match groups.iter_mut().find(|group| group.iter().all(|it| is_like(it, study))) {
            Some(group) => group.push(study),
            None => groups.push(vec![study]),
        }
    }
    groups.into_iter().rev().max_by_key(Vec::len).unwrap_or_default()
}

/// The estimate on its measure's own scale, and its variance.
fn point<C>(study: &Study<C>) -> Option<(f64, f64)> {
    let size = study.effect.oriented()?;
    Some((size.measure.scaled(size.value), size.standard_error()?.powi(2)))
}

fn mean<C>(studies: &[&Study<C>]) -> Option<Pooled> {
    let [first, _, ..] = studies else { return None };
    let EffectSize { measure, unit, .. } = first.effect.estimate.clone()?;
    let points = studies.iter().map(|it| point(it)).collect::<Option<Vec<_>>>()?;
    let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(y, v)| term(y, v)).sum::<f64>();
    let precision = sum(&|_, v| 1.0 / v);
    let fixed = sum(&|y, v| y / v) / precision;
    let q = sum(&|y, v| (y - fixed).powi(2) / v);
    let excess = (q - (points.len() - 1) as f64).max(0.0);
    let tau_squared = excess / (precision - sum(&|_, v| v.powi(-2)) / precision);
    let total = sum(&|_, v| 1.0 / (v + tau_squared));
    let mean = sum(&|y, v| y / (v + tau_squared)) / total;
    let reach = Interval::z(95.0) / total.sqrt();
    let [low, value, high] = [mean - reach, mean, mean + reach].map(|it| measure.unscaled(it));
    let interval = Some(Interval { low, high, level: 95.0 });
    let shares = points.iter().map(|(_, v)| 1.0 / (v + tau_squared) / total);
    (low.is_finite() && high.is_finite()).then(|| Pooled {
        estimate: EffectSize { measure, value, interval, unit },
        weights: studies.iter().map(|it| it.source.clone()).zip(shares).collect(),
        i_squared: if excess > 0.0 { 100.0 * excess / q } else { 0.0 },
        tau_squared,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cases and non-cases of tuberculosis with and without the BCG vaccine, in the 13 trials of
    /// Colditz and others (JAMA, 1994), as `dat.bcg` of Viechtbauer's R package metafor has them.
    const BCG: [[u32; 4]; 13] = [
        [4, 119, 11, 128],
        [6, 300, 29, 274],
        [3, 228, 11, 209],
        [62, 13536, 248, 12619],
        [33, 5036, 47, 5761],
        [180, 1361, 372, 1079],
        [8, 2537, 10, 619],
        [505, 87886, 499, 87892],
        [29, 7470, 45, 7232],
        [17, 1699, 65, 1600],
        [186, 50448, 141, 27197],
        [5, 2493, 3, 2338],
        [27, 16886, 29, 17825],
    ];

    fn trial(counts: &[u32; 4]) -> Study<()> {
        let [a, b, c, d] = counts.map(f64::from);
        let value = a / (a + b) / (c / (c + d));
        let error = (1.0 / a - 1.0 / (a + b) + 1.0 / c - 1.0 / (c + d)).sqrt();
        let [low, high] = [-1.959_964, 1.959_964].map(|z| value * (z * error).exp());
        let study = serde_json::json!({
            "source": format!("{counts:?}"), "name": "", "claims": [], "weight": 0,
            "design": { "value": "randomised_trial" },
            "effect": { "outcome": "tuberculosis", "estimate": {
                "measure": "risk_ratio", "value": value,
                "interval": { "low": low, "high": high, "level": 95 },
            } },
        });
        serde_json::from_value(study).unwrap()
    }

    /// The figures are those of metafor's `rma(method = "DL")`.
    #[test]
    fn the_bcg_trials_pool_as_published_whichever_way_their_arms_are_given() {
        let mut trials = BCG.each_ref().map(trial);
        let effect = &mut trials[3].effect;
        (effect.estimate, effect.is_reversed) = (effect.oriented().unwrap().inverted(), true);
        let Pooling::Pooled(pooled) = pool(&trials) else { panic!("refused") };
        assert!((pooled.estimate.value.ln() + 0.7141).abs() < 5e-5);
        assert!((pooled.estimate.standard_error().unwrap() - 0.1787).abs() < 5e-5);
        assert!((pooled.tau_squared - 0.3088).abs() < 5e-5);
        assert!((pooled.i_squared - 92.12).abs() < 5e-3);
        assert_eq!(pooled.estimate.to_string(), "RR 0.49 (0.34 to 0.70)");
    }

    #[test]
    fn unlike_studies_are_refused_with_the_reason() {
        let refusal = |change: fn(&mut Study<()>)| {
            let mut pair = [trial(&BCG[0]), trial(&BCG[1])];
            change(&mut pair[1]);
            let Pooling::Refused(reason) = pool(&pair) else { panic!("pooled") };
            reason
        };
        let review = refusal(|it| it.design.as_mut().unwrap().value = Design::MetaAnalysis);
        assert!(review.contains("a review is never pooled"));
        let cohort = refusal(|it| it.design.as_mut().unwrap().value = Design::Cohort);
        assert!(cohort.contains("observational"));
        assert!(refusal(|it| it.effect.outcome = "death".into()).contains("same outcome"));
        let odds =
            refusal(|it| it.effect.estimate.as_mut().unwrap().measure = EffectMeasure::OddsRatio);
        assert!(odds.contains("same measure"));
        let bare = refusal(|it| it.effect.estimate.as_mut().unwrap().interval = None);
        assert!(bare.contains("with its interval"));
    }
}
