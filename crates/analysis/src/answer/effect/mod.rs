//! Answers a question about an effect: reads what each study found, and weighs the studies.

mod absence;
mod candidate;
pub mod claim;
mod conclusion;
pub(super) mod papers;
mod population;
mod reading;
mod tally;
mod wording;

use super::{Candidate, Cite, Evidence, Outcome, open, verdict};
use crate::studies::weigh::{self, Entry};
use candidate::{candidate, cap_confidence, is_of_note, with_dissent};
use inquest_core::record::*;
use inquest_inference::Models;
use reading::{Counted, Readings, source};
use tally::Tally;

const CLOSEST: usize = 3;
/// The fewest studies that make a literature.
const MANY: usize = 4;
/// A study that has this share of the weight decides alone.
const DECIDES: f64 = 0.9;
/// With this share of the weight on one side, no second reading would change the answer.
const CLEAR: f64 = 0.8;

pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let Some(asked) = &evidence.question.pico else { return verdict::answer(models, evidence) };
    let papers = papers::choose(evidence);
    let is_open = evidence.topic.form == Form::Open;
    let studies = || papers.iter().filter(|it| it.is_study());
    // An essay may match the question's words better than any of the trials that answer it.
    let has_studies = studies().any(|it| it.is_close())
        || asked.hypothesis.is_some() && studies().count() >= MANY.max(papers.len() / 2);
    match asked.hypothesis {
        Some(_) if !has_studies => {
            let read = verdict::answer(models, evidence)?;
            return Ok(conclusion::of_the_outcome(read, evidence, asked, &papers));
        }
        None if !has_studies && is_open => {
            return Ok(open::answer(models, evidence)?.unwrap_or_default());
        }
        _ => {}
    }
    let Readings { mut counted, mut left_out } = reading::read(models, evidence, asked, &papers)?;
    let is_alone = papers::is_alone(&papers);
    let is_untold = |it: &mut Counted| {
        tally::says(&it.found.effect, asked.hypothesis).is_none()
            || !is_alone && absence::is_uninformative(it, asked)
    };
    let untold = counted.extract_if(.., is_untold).map(|it| source(it.paper));
    left_out.extend(untold.map(|source| LeftOut { source, reason: Exclusion::NoResult }));
    let mut reviews = Vec::new();
    if let Some(models) = models.filter(|_| asked.hypothesis.is_some()) {
        for (own, concluded) in disputed(models, evidence, asked, &counted)? {
            let dropped = counted.extract_if(.., |it| source(it.paper) == own).next();
            if dropped.and_then(|it| it.paper.design()).is_some_and(Design::is_synthesis) {
                reviews.push(concluded);
            }
            left_out.push(LeftOut { source: own, reason: Exclusion::NoResult });
        }
    }
    let entries = weighed(&counted, evidence);
    let tally = Tally::new(&entries, asked.hypothesis, &evidence.policy.studies);

    let least = evidence.policy.answer.confidence;
    let is_given = |it: &Candidate| it.answer.confidence >= least;
    let answered = |second: Option<&Answer>| {
        let weighed = candidate(evidence, asked, tally.as_ref()?, &counted, &left_out, second);
        Some(with_dissent(weighed, &reviews))
    };
    let mut best = answered(None);
    if let Some(why) = tally.as_ref().and_then(|it| absence::unsettled(it, asked)) {
        let closest = closest(best.as_ref(), evidence);
        left_out.retain(|it| is_of_note(evidence, it));
        return Ok(Outcome { missing: Some(why), closest, left_out, ..Outcome::default() });
    }
    let is_one = entries.first().is_none_or(|it| {
        it.study.weight >= DECIDES && !it.design().is_some_and(Design::is_synthesis)
    });
    // The conclusion of a whole paper may be of any of its outcomes.
    let is_appraised = counted.iter().any(|it| it.paper.judged.result().is_some());
    let is_read =
        (evidence.works == Some(1) || is_appraised) && best.as_ref().is_some_and(is_given);
    if asked.hypothesis.is_some() && is_one && !is_read {
        let outweighed = Vec::from_iter(entries.iter().skip(1).map(|it| it.study.source.clone()));
        let mut second =
            conclusion::read(models, evidence, asked, &papers, &left_out, &outweighed)?;
        best = answered(second.best.as_ref().map(|it| &it.answer));
        if !best.as_ref().is_some_and(is_given)
            && second
                .best
                .as_ref()
                .is_some_and(|it| is_given(it) && !is_overruled(&counted, it, asked))
        {
            if let Some(it) = &mut second.best {
                cap_confidence(&mut it.answer, it.cites.len());
            }
            return Ok(second);
        }
    }
    // A broad question can still be told what the sources say.
    if is_open && !best.as_ref().is_some_and(is_given) {
        let summary = open::answer(models, evidence)?;
        if let Some(summary) = summary.filter(|it| it.best.as_ref().is_some_and(is_given)) {
            return Ok(summary);
        }
    }
    let closest = closest(best.as_ref(), evidence);
    let missing = match &tally {
        Some(tally) if tally.sides.len() > 1 => Some("The closest studies point both ways.".into()),
        Some(_) => Some("The closest studies' results could not be read surely enough.".into()),
        None => wording::missing(asked, &left_out),
    };
    // What was left out is told of papers on the subject, not of whatever a search returned.
    left_out.retain(|it| is_of_note(evidence, it));
    Ok(Outcome { best, missing, closest, left_out, ..Outcome::default() })
}

fn closest(best: Option<&Candidate>, evidence: &Evidence) -> Vec<Cite> {
    let cited = best.iter().flat_map(|it| &it.synthesis).flat_map(|it| &it.studies);
    let mut closest = Vec::from_iter(cited.map(|it| it.claims[0].clone()).take(CLOSEST));
    if closest.is_empty() {
        closest.extend(evidence.claims.iter().take(CLOSEST).map(|it| Cite::Claim(it.0.id)));
    }
    closest
}

fn weighed(counted: &[Counted], evidence: &Evidence) -> Vec<Entry<Span>> {
    let mut entries = Vec::from_iter(counted.iter().map(Counted::entry));
    weigh::weigh(&mut entries, &evidence.policy.studies);
    entries
}

/// Studies that seem to disagree have often been misread, so the heaviest are read again. Gives
/// those whose authors conclude otherwise, with the conclusions.
fn disputed(
    models: &Models,
    evidence: &Evidence,
    asked: &Pico,
    counted: &[Counted],
) -> Result<Vec<(SourceId, Candidate)>, Failure> {
    let (mut read, mut disputed) = (Vec::new(), Vec::<(SourceId, Candidate)>::new());
    while read.len() < evidence.policy.judge.stance_sources {
        let kept = counted.iter().filter(|it| disputed.iter().all(|own| own.0 != source(it.paper)));
        let mut entries = Vec::from_iter(kept.map(Counted::entry));
        weigh::weigh(&mut entries, &evidence.policy.studies);
        let tally = Tally::new(&entries, asked.hypothesis, &evidence.policy.studies);
        let is_clear = tally.is_none_or(|it| it.sides[0].1 >= CLEAR);
        let next = entries.iter().map(|it| &it.study.source).find(|it| !read.contains(*it));
        let next = counted.iter().find(|it| Some(&source(it.paper)) == next);
        // The heaviest is always read again, unless it is alone.
        let Some(next) =
            next.filter(|_| counted.len() > 1 && (!is_clear || read.len() == disputed.len()))
        else {
            break;
        };
        read.push(source(next.paper));
        if next.paper.judged.result().is_none()
            && let Some(concluded) = conclusion::contrary_conclusion(models, evidence, asked, next)?
        {
            disputed.push((source(next.paper), concluded));
        }
    }
    Ok(disputed)
}

/// A result that was read surely is not set aside for its authors' gloss.
fn is_overruled(counted: &[Counted], second: &Candidate, asked: &Pico) -> bool {
    counted.first().is_some_and(|it| {
        it.found.confidence * it.found.fit >= Answer::SURE
            && tally::says(&it.found.effect, asked.hypothesis) != Some(second.answer.text.as_str())
    })
}
