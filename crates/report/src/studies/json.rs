//! Studies in the JSON that `docs/scripting.md` documents. What is not known is null.

use super::wording::result;
use inquest_core::record::*;
use serde_json::{Value, json};

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|it| !it.is_empty())
}

pub fn pico_json(pico: &Pico) -> Value {
    json!({
        "population": given(&pico.population),
        "intervention": given(&pico.intervention),
        "comparator": given(&pico.comparator),
        "outcome": given(&pico.outcome),
        "time": given(&pico.time),
    })
}

pub fn synthesis_json(synthesis: &Synthesis) -> Value {
    let study = |it: &Study| {
        json!({
            "source": it.source,
            "name": it.name,
            "design": it.design.as_ref().map(|it| it.value),
            "participants": it.participants.as_ref().map(|it| it.value),
            "studies": it.studies.as_ref().map(|it| it.value),
            "effect": effect(&it.effect),
            "claims": it.claims,
            "weight": it.weight,
            "within": it.within,
        })
    };
    let (pooled, not_pooled) = match &synthesis.pooling {
        Some(Pooling::Pooled(it)) => (Some(pooled(it)), None),
        Some(Pooling::Refused(reason)) => (None, Some(reason)),
        None => (None, None),
    };
    json!({
        "studies": synthesis.studies.iter().map(study).collect::<Value>(),
        "left_out": synthesis.left_out.iter().map(left_out).collect::<Value>(),
        "doubts": synthesis.doubts,
        "pooled": pooled,
        "not_pooled": not_pooled,
    })
}

pub fn survey_json(survey: &Survey) -> Value {
    let paper = |it: &Surveyed| {
        let result = it.effect.as_ref().and_then(|it| it.claim).filter(|&id| id != it.finding);
        json!({
            "source": it.source,
            "name": it.name,
            "design": it.design.as_ref().map(|it| it.value),
            "participants": it.participants.as_ref().map(|it| it.value),
            "studies": it.studies.as_ref().map(|it| it.value),
            "effect": it.effect.as_ref().map(|it| effect(&it.value)),
            "claims": Vec::from_iter([it.finding].into_iter().chain(result)),
        })
    };
    json!({
        "papers": survey.papers.iter().map(paper).collect::<Value>(),
        "others": survey.others,
        "harms": survey.harms,
        "disagreements": survey.disagreements,
        "lacks": survey.lacks,
        "calls": survey.calls,
        "left_out": survey.left_out.iter().map(left_out).collect::<Value>(),
    })
}

fn effect(effect: &Effect) -> Value {
    json!({
        "intervention": given(&effect.intervention),
        "comparator": given(&effect.comparator),
        "outcome": given(&effect.outcome),
        "time": given(&effect.time),
        "result": result(effect),
        "estimate": effect.oriented().as_ref().map(estimate),
        "inverted": effect.is_reversed && effect.estimate.is_some(),
        "by_arm": effect.by_arm,
        "p": effect.p,
    })
}

fn estimate(size: &EffectSize) -> Value {
    json!({
        "measure": size.measure,
        "value": size.value,
        "low": size.interval.map(|it| it.low),
        "high": size.interval.map(|it| it.high),
        "level": size.interval.map(|it| it.level),
        "unit": size.unit,
    })
}

fn pooled(pooled: &Pooled) -> Value {
    let weight = |(source, weight): &(SourceId, f64)| json!({ "source": source, "weight": weight });
    json!({
        "estimate": estimate(&pooled.estimate),
        "i_squared": pooled.i_squared,
        "tau_squared": pooled.tau_squared,
        "weights": pooled.weights.iter().map(weight).collect::<Value>(),
    })
}

fn left_out(it: &LeftOut) -> Value {
    match &it.reason {
        Exclusion::SecondReportOf(first) => {
            json!({ "source": it.source, "reason": "second_report", "of": first })
        }
        reason => json!({ "source": it.source, "reason": reason, "of": null }),
    }
}
