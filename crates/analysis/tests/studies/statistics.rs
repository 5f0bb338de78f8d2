//! The notations of estimates and tests.

use inquest_analysis::studies::statistics::{Estimate, read};
use inquest_core::record::EffectMeasure::*;

#[test]
fn estimates_are_read_in_the_common_notations() {
    for (text, measure, value, interval) in [
        ("(RR 1.03, 95% CI 0.95 to 1.10)", RiskRatio, 1.03, Some((0.95, 1.1))),
        ("hazard ratio [HR] 0·72 [95% CI 0·55–0·94]", HazardRatio, 0.72, Some((0.55, 0.94))),
        ("(aOR = 2.1; 95% confidence interval [CI], 1.2-3.5)", OddsRatio, 2.1, Some((1.2, 3.5))),
        ("incidence rate ratio (RR) 0.69; 95 % CI 0.50, 0.93", RateRatio, 0.69, Some((0.5, 0.93))),
        ("OR (95% CI) 0.63 (0.37-1.05)", OddsRatio, 0.63, Some((0.37, 1.05))),
        ("RR 0,55 (95% CI 0,31-0,98)", RiskRatio, 0.55, Some((0.31, 0.98))),
        ("mean difference −70 ml, 95% CI: −115–−26", MeanDifference, -70.0, Some((-115.0, -26.0))),
        ("SMD -0.30 (-0.52 to -0.08)", StandardisedMeanDifference, -0.3, Some((-0.52, -0.08))),
        ("risk difference 4% (95% CI -1% to 9%)", RiskDifference, 4.0, Some((-1.0, 9.0))),
        (
            "The odds ratio for death at 12 months was 0.8 (0.6 to 1.1).",
            OddsRatio,
            0.8,
            Some((0.6, 1.1)),
        ),
        ("a relative risk of 0.4", RiskRatio, 0.4, None),
    ] {
        let size = read(text).estimates.iter().find_map(Estimate::size).expect(text);
        assert_eq!((size.measure, size.value), (measure, value), "{text}");
        assert_eq!(size.interval.map(|it| (it.low, it.high)), interval, "{text}");
    }
}

#[test]
fn a_heart_rate_and_the_rate_of_one_arm_are_no_effect_sizes() {
    for text in ["HR was 72.5 ± 8.1", "Cure was 97.8% (95% CI 87.8–99.8%)", "2 OR 3 doses"] {
        assert_eq!(read(text).estimates.iter().find_map(Estimate::size), None, "{text}");
    }
}

#[test]
fn p_values_say_whether_a_result_is_significant() {
    for (text, shown, is_significant) in [
        ("(P=.01)", "p = 0.01", Some(true)),
        ("p<0·0001", "p < 0.0001", Some(true)),
        ("P value = 0. 30", "p = 0.30", Some(false)),
        ("P less than 0.05", "p < 0.05", Some(true)),
        ("p > 0.05", "p > 0.05", Some(false)),
        ("p < 0.1", "p < 0.1", None),
        ("p = 2 × 10-5", "p = 2e-5", Some(true)),
        ("(12% vs 13%, NS)", "not significant", Some(false)),
    ] {
        let found = &read(text).p_values[0];
        assert_eq!((&*found.text, found.is_significant), (shown, is_significant), "{text}");
    }
    assert!(read("p for interaction = 0.01, in group P = 12").p_values.is_empty());
}
