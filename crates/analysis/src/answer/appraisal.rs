//! Which papers a language model reads as studies, and how its readings enter the weighing.

use super::{Evidence, Judged, effect, survey};
use crate::read::roles;
use crate::studies::effects::FoundEffect;
use inquest_core::record::{Operation, Role, Signals, StudyResult};
use std::collections::BTreeSet;

/// How surely a result counts as read, once it has passed the checks. Set, and not fitted.
const CONFIDENCE: f64 = 0.9;

/// The papers that no model has read for this subquestion yet, best first.
pub fn papers_to_appraise(evidence: &Evidence) -> Vec<&Judged> {
    let is_weighed = evidence.question.operation == Operation::Weigh;
    let mut papers = match is_weighed && evidence.topic.role != Role::Heading {
        true => of_effect(evidence),
        false => survey::shown(evidence),
    };
    let mut seen = BTreeSet::new();
    papers.retain(|it| it.appraisal.is_none() && seen.insert(&it.passage.reading.source));
    papers
}

/// The local choice goes by the question's words, so the next best papers are read as well.
fn of_effect(evidence: &Evidence) -> Vec<&Judged> {
    let chosen = effect::papers::choose(evidence);
    let mut papers = Vec::from_iter(chosen.iter().filter(|it| it.is_study()).map(|it| it.judged));
    let is_first_look = evidence.passages.iter().all(|it| it.appraisal.is_none());
    let is_paper = |it: &&Judged| {
        it.passage.document.meta.filing.is_none()
            && (it.profile().design.is_some() || roles::is_scholarly(it.passage.text()))
    };
    let mut seen = BTreeSet::from_iter(chosen.iter().map(|it| &it.judged.passage.reading.source));
    let room = (evidence.policy.studies.papers * 3 / 2).saturating_sub(papers.len());
    let others = evidence.passages.iter().filter(|it| is_first_look || it.verdict.relevant);
    let others = others.filter(|it| seen.insert(&it.passage.reading.source));
    papers.extend(others.filter(is_paper).take(room));
    papers
}

impl From<&StudyResult> for FoundEffect {
    fn from(StudyResult { effect, spans, .. }: &StudyResult) -> Self {
        let (effect, spans) = (effect.clone(), spans.clone());
        Self { effect, spans, fit: 1.0, confidence: CONFIDENCE, signals: Signals::new() }
    }
}
