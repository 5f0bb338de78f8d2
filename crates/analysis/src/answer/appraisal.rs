//! Which papers a language model reads as studies, and how its readings enter the weighing.

use super::{Evidence, Judged, effect, survey};
use crate::read::roles;
use crate::studies::effects::FoundEffect;
use inquest_core::record::{Operation, Role, Signals, StudyResult};
use inquest_document::words;
use std::collections::BTreeSet;

/// How surely a result counts as read, once it has passed the checks. Set, and not fitted.
const CONFIDENCE: f64 = 0.9;
/// A search's first results are read even without the question's words: it may be of synonyms.
const TOP_RESULTS: usize = 3;

/// The papers that no model has read for this subquestion yet, best first.
pub fn papers_to_appraise(evidence: &Evidence) -> Vec<&Judged> {
    let is_weighed = evidence.question.operation == Operation::Weigh;
    let chosen = match is_weighed && evidence.topic.role != Role::Heading {
        true => {
            let studies = effect::papers::choose(evidence).into_iter().filter(|it| it.is_study());
            Some(studies.map(|it| it.judged).collect())
        }
        false => survey::shown(evidence),
    };
    let Some(mut papers) = chosen else { return Vec::new() };
    // The local choice goes by the question's words, so the next best papers are read as well.
    let is_first_look = evidence.passages.iter().all(|it| it.appraisal.is_none());
    let mut seen = BTreeSet::from_iter(papers.iter().map(|it| it.passage.reading.source.clone()));
    let room = (evidence.policy.studies.papers * 5 / 4).saturating_sub(papers.len());
    let others = evidence.passages.iter().filter(|it| {
        (it.verdict.relevant || is_first_look && is_near(evidence, it))
            && seen.insert(it.passage.reading.source.clone())
            && is_paper(it)
    });
    papers.extend(others.take(room));
    papers.retain(|it| it.appraisal.is_none());
    papers
}

fn is_paper(judged: &Judged) -> bool {
    judged.passage.document.meta.filing.is_none()
        && (judged.profile().design.is_some() || roles::is_scholarly(judged.passage.text()))
}

/// Whether it led its search, or has most of the words of the intervention or of the outcome.
fn is_near(evidence: &Evidence, Judged { passage, .. }: &Judged) -> bool {
    let seen = words::term_set(&format!("{} {}", passage.document.meta.title, passage.text()));
    let has = |name: &String| {
        let terms = words::content_terms(name);
        2 * terms.iter().filter(|it| seen.contains(*it)).count() > terms.len()
    };
    let mut names = evidence.question.pico.iter().flat_map(|it| [&it.intervention, &it.outcome]);
    passage.reading.rank <= TOP_RESULTS || names.any(has)
}

impl From<&StudyResult> for FoundEffect {
    fn from(StudyResult { effect, spans, .. }: &StudyResult) -> Self {
        let (effect, spans) = (effect.clone(), spans.clone());
        Self {
            is_aside: false,
            is_compared: true,
            effect,
            spans,
            fit: 1.0,
            confidence: CONFIDENCE,
            signals: Signals::new(),
        }
    }
}
