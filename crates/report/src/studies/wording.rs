//! Fixed wording about studies, which the report and `why` share.

use crate::phrases::percent;
use inquest_common::text::{count, grouped, one_line};
use inquest_core::record::*;
use inquest_core::state::State;

/// Such as `vitamin A · against placebo · outcome: infections · in children`.
pub fn pico(pico: &Pico) -> String {
    let parts = [
        ("", &pico.intervention),
        ("against ", &pico.comparator),
        ("outcome: ", &pico.outcome),
        ("population: ", &pico.population),
        ("time: ", &pico.time),
    ];
    let given = parts.iter().filter(|it| !it.1.is_empty());
    Vec::from_iter(given.map(|(label, text)| format!("{label}{text}"))).join(" · ")
}

/// Such as `meta-analysis, 14 studies`. Empty if it is not known.
pub fn design(design: Option<&Cited<Design>>, studies: Option<&Cited<u64>>) -> String {
    let held = studies.map(|it| self::studies(it.value as usize));
    Vec::from_iter(design.map(|it| it.value.name().to_string()).into_iter().chain(held)).join(", ")
}

/// `None` if only the arms could be read.
pub fn result(effect: &Effect) -> Option<&'static str> {
    (effect.direction.is_some() || effect.is_benefit.is_some()).then(|| effect.result())
}

pub fn studies(number: usize) -> String {
    format!("{} {}", grouped(number), if number == 1 { "study" } else { "studies" })
}

pub fn share(weight: f64) -> String {
    if weight < 0.005 { "under 1%".into() } else { percent(weight) }
}

/// Such as `2 papers on another outcome`.
pub fn excluded(reason: &Exclusion, number: usize) -> String {
    let (noun, why) = match reason {
        Exclusion::OtherIntervention => ("paper", " on another intervention"),
        Exclusion::OtherComparator => ("paper", " with another comparator"),
        Exclusion::OtherOutcome => ("paper", " with no result for this outcome"),
        Exclusion::OtherPopulation => ("paper", " on another population"),
        Exclusion::Laboratory => ("paper", " on animals or cells"),
        Exclusion::NoResult => ("paper", " in which no result was found"),
        Exclusion::SecondReportOf(_) => ("second report", ""),
        Exclusion::Retracted => ("retracted paper", ""),
    };
    format!("{}{why}", count(number, noun))
}

pub fn doubt(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::FewStudies => "there are few studies",
        Doubt::Inconsistent => "the results are inconsistent",
        Doubt::Imprecise => "the estimates are imprecise",
        Doubt::Indirect => "the evidence is indirect",
    }
}

pub fn pooled(pooled: &Pooled) -> String {
    format!(
        "{} from {}, by random effects; I² {:.0}%",
        pooled.estimate,
        studies(pooled.weights.len()),
        pooled.i_squared
    )
}

/// For `why`: a labelled line for each study that was weighed or left out, and for the doubts.
pub fn weighing(state: &State, synthesis: &Synthesis) -> Vec<(String, String)> {
    let title =
        |id: &SourceId| state.sources.get(id).map_or(id.to_string(), |it| it.label().into());
    let name = |id: &SourceId| {
        let study = synthesis.studies.iter().find(|it| it.source == *id);
        study.map_or_else(|| title(id), |it| it.name.clone())
    };
    let weighed = synthesis.studies.iter().map(|it| {
        let facts = [
            Some(it.name.clone()),
            Some(design(it.design.as_ref(), it.studies.as_ref())).filter(|it| !it.is_empty()),
            it.participants.as_ref().map(|it| count(it.value as usize, "participant")),
            Some(it.effect.to_string()),
            it.within.as_ref().map(|id| format!("taken to be in {}", name(id))),
            it.claims.first().map(ToString::to_string),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
        (format!("weight {}", share(it.weight)), facts)
    });
    let left_out = synthesis.left_out.iter().map(|it| {
        let reason = match &it.reason {
            Exclusion::SecondReportOf(first) => format!("second report of {}", name(first)),
            reason => name_of(reason).replace('_', " "),
        };
        ("not counted".into(), format!("{reason}: {}", title(&it.source)))
    });
    let doubts = synthesis.doubts.iter().map(|&it| ("doubt".into(), doubt(it).into()));
    let pooling = synthesis.pooling.iter().map(|it| match it {
        Pooling::Pooled(it) => ("pooled".into(), pooled(it)),
        Pooling::Refused(reason) => ("not pooled".into(), reason.clone()),
    });
    let lines = weighed.chain(left_out).chain(doubts).chain(pooling);
    lines.map(|(label, text): (String, String)| (label, one_line(&text))).collect()
}
