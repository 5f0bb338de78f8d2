//! A survey of a topic's papers, from their study records and main effects.

mod gaps;
mod papers;
mod quotes;
mod result;
mod vocabulary;

use super::open::{Subjects, cite};
use super::{Candidate, CandidateItem, Cite, Evidence, Judged, Outcome};
use crate::read::weights::signals;
use crate::studies::record::{self, Field};
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;
use papers::Paper;
use vocabulary::WORDS;

/// With fewer papers than this, a summary serves better.
const FEWEST: usize = 2;

/// Whether the policy asks for a survey, and this is the question that it would be of.
pub fn is_due(evidence: &Evidence) -> bool {
    let topic = &evidence.topic;
    evidence.policy.report.survey && topic.role == Role::Question && topic.market.is_none()
}

fn is_broad(evidence: &Evidence) -> bool {
    evidence.question.operation == Operation::Summarise && evidence.topic.form == Form::Open
}

fn on_topic(evidence: &Evidence) -> (Vec<Paper<'_>>, f64) {
    let mut wanted = Subjects::of(evidence).wanted;
    let generic = words::term_set(&WORDS.generic);
    wanted.keys.retain(|key| !generic.contains(&words::term(&key.word)));
    papers::on_topic(evidence, &wanted)
}

/// The papers that a survey would show, strongest first. `None` if no survey is wanted.
pub fn shown(evidence: &Evidence) -> Option<Vec<&Judged>> {
    if !is_due(evidence) || !is_broad(evidence) {
        return None;
    }
    let (mut papers, _) = on_topic(evidence);
    papers::sift(&mut papers);
    let (shown, _) = papers::strongest(&papers, evidence.policy.report.quotes);
    Some(shown.into_iter().map(|it| it.judged).collect())
}

/// `None` unless the question is a broad one, and several studies are on its topic.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    if !is_broad(evidence) {
        return Ok(None);
    }
    let (mut papers, lacks) = on_topic(evidence);
    let gaps = gaps::of_protocols(&papers);
    let left_out = papers::sift(&mut papers);
    if papers.len() < FEWEST || papers.iter().all(|it| it.design().is_none()) {
        return Ok(None);
    }
    let (shown, others) = papers::strongest(&papers, evidence.policy.report.quotes);
    let mut surveyed = Vec::new();
    for paper in &shown {
        surveyed.extend(read(models, paper)?);
    }
    let item = |paper: &&Paper| {
        let span = paper.finding?;
        let text = one_line(span.of(&paper.document().text));
        Some(CandidateItem { label: None, text, cites: vec![paper.cite(span)] })
    };
    let items = Vec::from_iter(shown.iter().filter_map(item));
    let Some(first) = items.first() else { return Ok(None) };
    let signals = signals([("lacks", lacks)]);
    let found = Candidate::new(AnswerKind::Summary, &first.text, "quoted_summary", signals);
    let most = evidence.policy.report.quotes;
    let harms = quotes::harms(&papers, most);
    let survey = Survey {
        disagreements: gaps::disagreements(&surveyed),
        papers: surveyed,
        others: others.iter().map(|it| it.source().clone()).collect(),
        lacks: gaps::lacks(&papers, !harms.is_empty()).into_iter().chain(gaps).collect(),
        harms,
        calls: quotes::calls(&papers, most),
        left_out,
    };
    Ok(Some(Some(Candidate { items, survey: Some(survey), ..found }).into()))
}

/// Adds to a weighed verdict what its studies say of harms and of what is unknown.
pub fn extend(evidence: &Evidence, mut outcome: Outcome) -> Outcome {
    let Some(Candidate { synthesis: Some(synthesis), survey, .. }) = &mut outcome.best else {
        return outcome;
    };
    let passage = |study: &Study<Cite>| {
        papers::passages(evidence).find(|it| it.passage.reading.source == study.source)
    };
    let papers = Vec::from_iter(synthesis.studies.iter().filter_map(passage).map(Paper::new));
    let most = evidence.policy.report.quotes;
    *survey = Some(Survey {
        papers: Vec::new(),
        others: Vec::new(),
        harms: quotes::harms(&papers, most),
        disagreements: Vec::new(),
        lacks: Vec::new(),
        calls: quotes::calls(&papers, most),
        left_out: Vec::new(),
    });
    outcome
}

fn read(models: Option<&Models>, paper: &Paper) -> Result<Option<Surveyed<Cite>>, Failure> {
    let Some(finding) = paper.finding else { return Ok(None) };
    let has_result = paper.design() != Some(Design::Opinion);
    let found = match paper.judged.result() {
        Some(it) => Some((it.effect.clone(), it.spans.first().copied())),
        None => has_result.then(|| result::read(models, paper.document())).transpose()?,
    };
    let effect = found.map(|(value, span)| Cited { value, claim: span.map(|it| paper.cite(it)) });
    Ok(Some(Surveyed {
        source: paper.source().clone(),
        name: record::name(paper.document()),
        design: cited(paper, &paper.profile.design),
        participants: cited(paper, &paper.profile.participants),
        studies: cited(paper, &paper.profile.studies),
        effect,
        finding: paper.cite(finding),
    }))
}

/// A sentence of method is no evidence on the topic, so it is cited as nearby work.
fn cited<T: Copy>(paper: &Paper, field: &Option<Field<T>>) -> Option<Cited<T, Cite>> {
    let Field { value, sentence, .. } = field.as_ref()?;
    let mut claim = sentence.map(|span| cite(paper.judged, span, 0.0));
    if let Some(Cite::Finding(finding)) = &mut claim {
        finding.quote.stance = Stance::Nearby;
    }
    Some(Cited { value: *value, claim })
}
