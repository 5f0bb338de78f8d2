//! A second reading of a yes-or-no question, from what the papers' authors conclude.

use super::papers::Paper;
use super::reading::source;
use crate::answer::{Evidence, Outcome, verdict};
use crate::question::{ParsedQuestion, TextTerms};
use crate::read::roles;
use inquest_core::record::{Exclusion, Failure, Form, LeftOut, Pico, SourceId};
use inquest_inference::Models;

/// A paper's findings must have this share of the outcome's words. The one paper that matches
/// the question needs fewer.
const OF_OUTCOME: f64 = 0.5;
const OF_OUTCOME_ALONE: f64 = 0.2;

/// What `verdict` makes of the sources, without the studies that cannot answer.
pub fn read(
    models: Option<&Models>,
    evidence: &Evidence,
    asked: &Pico,
    papers: &[Paper],
    left_out: &[LeftOut],
) -> Result<Outcome, Failure> {
    let outcome = ParsedQuestion::with_form(&asked.outcome, Form::Statement);
    let is_alone = papers.len() == 1;
    let may_answer = |paper: &&Paper| {
        let reason = left_out.iter().find(|it| it.source == source(paper)).map(|it| &it.reason);
        let least = if is_alone { OF_OUTCOME_ALONE } else { OF_OUTCOME };
        match reason {
            None => true,
            Some(Exclusion::OtherPopulation | Exclusion::SecondReportOf(_)) => false,
            Some(Exclusion::Laboratory) => {
                is_alone && !crate::question::pico::names_people(&evidence.topic.ask)
            }
            _ if !paper.is_study() => true,
            Some(Exclusion::OtherIntervention | Exclusion::OtherComparator) if !is_alone => false,
            _ => outcome.needs.is_empty() || outcome.coverage(&findings(paper)) >= least,
        }
    };
    let kept = Vec::from_iter(papers.iter().filter(may_answer).map(source));
    let is_kept = |source: &SourceId| kept.contains(source);
    let passages = evidence.passages.iter().filter(|it| is_kept(&it.passage.reading.source));
    let narrowed = Evidence {
        topic: evidence.topic.clone(),
        question: evidence.question.clone(),
        policy: evidence.policy.clone(),
        passages: passages.cloned().collect(),
        claims: evidence.claims.iter().filter(|it| is_kept(&it.0.source)).cloned().collect(),
        parts: Vec::new(),
        raised_in: None,
        works: evidence.works,
    };
    verdict::answer(models, &narrowed)
}

/// The terms of what a paper asserts, without its aims and background.
fn findings(paper: &Paper) -> TextTerms {
    let document = paper.document();
    let spans = [paper.opening(), paper.judged.passage.reading.passage];
    let sentences = spans.into_iter().flat_map(|span| roles::sentences(document, span));
    let asserted = sentences.filter(|it| it.role.asserts()).map(|it| it.span.of(&document.text));
    let asserted = Vec::from_iter(asserted).join(" ");
    let spelled =
        Vec::from_iter(crate::read::glossary::of(&asserted, &document.text).into_values());
    TextTerms::new(&format!("{asserted} {}", spelled.join(" ")))
}
