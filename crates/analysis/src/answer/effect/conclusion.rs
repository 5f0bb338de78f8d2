//! A second reading of a yes-or-no question, from what the papers' authors conclude.

use super::papers::Paper;
use super::reading::{Counted, source};
use super::tally;
use crate::answer::{Candidate, Cite, Evidence, Outcome, verdict};
use crate::question::{ParsedQuestion, TextTerms};
use crate::read::{polarity, roles};
use crate::studies::effects::{self, Synonyms};
use inquest_core::record::{
    Answer, Direction, Document, Exclusion, Failure, Form, Hypothesis, LeftOut, Pico, SourceId,
};
use inquest_document::words;
use inquest_inference::Models;

/// A paper's findings must have this share of the outcome's words. The one paper that matches
/// the question needs fewer.
const OF_OUTCOME: f64 = 0.5;
const OF_OUTCOME_ALONE: f64 = 0.2;
/// Among several papers, the leading quote must have this much of it.
const IN_A_YES: f64 = 0.2;
const IN_A_NO: f64 = 0.6;
/// A conclusion that is read this surely casts doubt on a result.
const FIRM: f64 = 0.65;
/// A shorter word ends others by chance.
const HEAD_BYTES: usize = 5;

/// What `verdict` makes of the sources, without the studies that cannot answer or were outweighed.
pub fn read(
    models: Option<&Models>,
    evidence: &Evidence,
    asked: &Pico,
    papers: &[Paper],
    left_out: &[LeftOut],
    outweighed: &[SourceId],
) -> Result<Outcome, Failure> {
    let outcome = ParsedQuestion::with_form(&asked.outcome, Form::Statement);
    let synonyms = Synonyms::of(&asked.outcome);
    let has_outcome = |text: &str, least: f64| {
        outcome.needs.is_empty()
            || outcome.coverage(&TextTerms::new(&synonyms.gloss(text))) >= least
    };
    let has_one_close = papers.iter().filter(|it| it.is_close()).count() == 1;
    let may_answer = |paper: &&Paper| {
        let is_alone = has_one_close && paper.is_close();
        let reason = left_out.iter().find(|it| it.source == source(paper)).map(|it| &it.reason);
        let least = if is_alone { OF_OUTCOME_ALONE } else { OF_OUTCOME };
        match reason {
            _ if paper.judged.left_out().is_some() => false,
            Some(_) if effects::is_trial_of_another(asked, paper.document()) => false,
            None => !outweighed.contains(&source(paper)),
            Some(Exclusion::OtherPopulation | Exclusion::SecondReportOf(_)) => false,
            Some(Exclusion::Laboratory) => {
                is_alone && !crate::question::pico::names_people(&evidence.topic.ask)
            }
            _ if !paper.is_study() => true,
            Some(Exclusion::OtherIntervention | Exclusion::OtherComparator) if !is_alone => false,
            _ => {
                let findings = findings(paper);
                has_outcome(&findings, least) || is_alone && has_head_of(&asked.outcome, &findings)
            }
        }
    };
    let kept = Vec::from_iter(papers.iter().filter(may_answer).map(source));
    let read = verdict::answer(models, &narrowed(evidence, &kept))?;
    Ok(of_the_outcome(read, evidence, asked, papers))
}

/// Among many papers some sentence will seem to answer, so the leading one must have the outcome.
pub fn of_the_outcome(
    mut read: Outcome,
    evidence: &Evidence,
    asked: &Pico,
    papers: &[Paper],
) -> Outcome {
    let Some(best) = read.best.as_ref().filter(|_| papers.iter().any(Paper::is_study)) else {
        return read;
    };
    let is_alone = best.cites.len() == 1 && papers.iter().filter(|it| it.is_close()).count() == 1;
    // Where many studies gave no result, one remark makes a "no" only if it denies outright.
    let has_many = papers.iter().filter(|it| it.is_study()).count() >= super::MANY;
    // A denial of something else is the easiest sentence to find, so it needs more.
    let is_astray = |(quote, document): (&str, &Document)| {
        let cover = effects::outcome_cover(&asked.outcome, quote, document);
        match &best.answer.text[..] {
            "yes" => cover < IN_A_YES,
            _ if super::papers::is_alone(papers) => cover < IN_A_YES,
            "no" if has_many && !polarity::denies(quote) => true,
            _ => cover < IN_A_NO || effects::names_a_rival(asked, quote, document),
        }
    };
    // Any of a conflict's quotes may be all that one side has.
    let deciding = if best.answer.text == "mixed" { best.cites.len() } else { 1 };
    let mut quotes = best.cites.iter().take(deciding).filter_map(|it| quoted(it, evidence));
    if !is_alone && quotes.any(is_astray) {
        read.best = None;
        read.missing = Some(format!("The closest sources give no result for “{}”.", asked.outcome));
    }
    read
}

fn quoted<'a>(cite: &Cite, evidence: &'a Evidence) -> Option<(&'a str, &'a Document)> {
    let (source, span) = match cite {
        Cite::Finding(it) => (&it.reading.source, it.quote.span),
        Cite::Claim(id) => {
            evidence.claims.iter().find(|it| it.0.id == *id).map(|it| (&it.0.source, it.0.span))?
        }
    };
    let judged = evidence.passages.iter().find(|it| it.passage.reading.source == *source)?;
    Some((span.of(&judged.passage.document.text), &judged.passage.document))
}

fn spelled(text: &str, document: &str) -> String {
    let long_forms = Vec::from_iter(crate::read::glossary::of(text, document).into_values());
    format!("{text} {}", long_forms.join(" "))
}

/// "Motor" is the head of "psychomotor".
fn has_head_of(outcome: &str, text: &str) -> bool {
    let (asked, said) = (words::term_set(outcome), words::term_set(text));
    said.iter().any(|head| {
        head.len() >= HEAD_BYTES && asked.iter().any(|it| it != head && it.ends_with(head))
    })
}

/// What a paper's authors surely conclude, if its result was read otherwise and that
/// reading is frail. Their gloss never sets aside a controlled result that has its figures.
pub fn contrary_conclusion(
    models: &Models,
    evidence: &Evidence,
    asked: &Pico,
    study: &Counted,
) -> Result<Option<Candidate>, Failure> {
    let effect = &study.found.effect;
    let is_judged = matches!(asked.hypothesis, Some(Hypothesis::Benefits | Hypothesis::Harms))
        && effect.direction != Some(Direction::NoDifference);
    let has_figures = effect.estimate.is_some() || effect.p.is_some() && study.is_controlled();
    if has_figures && !is_judged && study.found.confidence >= Answer::SURE {
        return Ok(None);
    }
    let own = verdict::answer(Some(models), &narrowed(evidence, &[source(study.paper)]))?;
    Ok(own.best.filter(|it| {
        it.answer.confidence >= FIRM
            && tally::says(effect, asked.hypothesis) != Some(it.answer.text.as_str())
    }))
}

pub fn narrowed(evidence: &Evidence, kept: &[SourceId]) -> Evidence {
    let passages = evidence.passages.iter().filter(|it| kept.contains(&it.passage.reading.source));
    Evidence {
        topic: evidence.topic.clone(),
        question: evidence.question.clone(),
        policy: evidence.policy.clone(),
        passages: passages.cloned().collect(),
        claims: evidence.claims.iter().filter(|it| kept.contains(&it.0.source)).cloned().collect(),
        parts: Vec::new(),
        raised_in: None,
        works: evidence.works,
    }
}

/// What a paper asserts, without its aims and background.
fn findings(paper: &Paper) -> String {
    let document = paper.document();
    let spans = [paper.opening(), paper.judged.passage.reading.passage];
    let sentences = spans.into_iter().flat_map(|span| roles::sentences(document, span));
    let asserted = sentences.filter(|it| it.role.asserts()).map(|it| it.span.of(&document.text));
    spelled(&Vec::from_iter(asserted).join(" "), &document.text)
}
