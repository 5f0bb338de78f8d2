//! Answers a question about an effect: reads what each study found, and weighs the studies.

mod conclusion;
mod papers;
mod population;
mod reading;
mod tally;
mod wording;

use super::{Candidate, Cite, Evidence, Outcome, open, verdict};
use crate::question::pico::asks_to_pool;
use crate::read::weights::{rounded, signals};
use crate::studies::pool::pool;
use crate::studies::weigh::{self, Entry};
use inquest_core::record::*;
use inquest_inference::Models;
use population::Population;
use reading::{Counted, Readings, source};
use tally::Tally;

const CLOSEST: usize = 3;
/// Signals are scaled to about 1.
const LOG_ODDS: f64 = 3.0;
/// A study that has this share of the weight decides alone.
const DECIDES: f64 = 0.9;

pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let Some(asked) = &evidence.question.pico else { return verdict::answer(models, evidence) };
    let papers = papers::choose(evidence);
    let is_open = evidence.topic.form == Form::Open;
    let has_studies = papers.iter().any(|it| it.behind < 1.0 && it.is_study());
    match asked.hypothesis {
        Some(_) if !has_studies => return verdict::answer(models, evidence),
        None if !has_studies && is_open => {
            return Ok(open::answer(models, evidence)?.unwrap_or_default());
        }
        _ => {}
    }
    let Readings { mut counted, mut left_out } = reading::read(models, evidence, asked, &papers)?;
    let is_untold = |it: &mut Counted| tally::says(&it.found.effect, asked.hypothesis).is_none();
    let untold = counted.extract_if(.., is_untold).map(|it| source(it.paper));
    left_out.extend(untold.map(|source| LeftOut { source, reason: Exclusion::NoResult }));
    let mut entries = Vec::from_iter(counted.iter().map(Counted::entry));
    weigh::weigh(&mut entries, &evidence.policy.studies);
    let tally = Tally::new(&entries, asked.hypothesis, &evidence.policy.studies);

    let least = evidence.policy.answer.confidence;
    let is_given = |it: &Candidate| it.answer.confidence >= least;
    let weighed = |second: Option<&Answer>| {
        Some(candidate(evidence, asked, tally.as_ref()?, &counted, &left_out, second))
    };
    let mut best = weighed(None);
    let is_one = entries.first().is_none_or(|it| {
        it.study.weight >= DECIDES && !it.design().is_some_and(Design::is_synthesis)
    });
    if asked.hypothesis.is_some() && is_one {
        let second = conclusion::read(models, evidence, asked, &papers, &left_out)?;
        best = weighed(second.best.as_ref().map(|it| &it.answer));
        if !best.as_ref().is_some_and(is_given)
            && second
                .best
                .as_ref()
                .is_some_and(|it| is_given(it) && !is_overruled(&counted, it, asked))
        {
            return Ok(second);
        }
    }
    let cited = best.iter().flat_map(|it| &it.synthesis).flat_map(|it| &it.studies);
    let mut closest = Vec::from_iter(cited.map(|it| it.claims[0].clone()).take(CLOSEST));
    if closest.is_empty() {
        closest.extend(evidence.claims.iter().take(CLOSEST).map(|it| Cite::Claim(it.0.id)));
    }
    let missing = match &tally {
        Some(tally) if tally.sides.len() > 1 => Some("The closest studies point both ways.".into()),
        Some(_) => Some("The closest studies' results could not be read surely enough.".into()),
        None => wording::missing(asked, &left_out),
    };
    // What was left out is told of papers on the subject, not of whatever a search returned.
    left_out.retain(|it| is_of_note(evidence, it));
    Ok(Outcome { best, missing, closest, left_out, ..Outcome::default() })
}

/// A result that was read surely is not set aside for its authors' gloss.
fn is_overruled(counted: &[Counted], second: &Candidate, asked: &Pico) -> bool {
    counted.first().is_some_and(|it| {
        it.found.confidence * it.found.fit >= Answer::SURE
            && tally::says(&it.found.effect, asked.hypothesis) != Some(second.answer.text.as_str())
    })
}

fn is_of_note(evidence: &Evidence, left_out: &LeftOut) -> bool {
    let mut own =
        evidence.passages.iter().filter(|it| it.passage.reading.source == left_out.source);
    left_out.reason != Exclusion::OtherIntervention || own.any(|it| it.verdict.relevant)
}

/// `second` is what the authors' conclusions were read to say.
fn candidate(
    evidence: &Evidence,
    asked: &Pico,
    tally: &Tally,
    counted: &[Counted],
    left_out: &[LeftOut],
    second: Option<&Answer>,
) -> Candidate {
    let own =
        |entry: &Entry<Span>| counted.iter().find(|it| source(it.paper) == entry.study.source);
    // That studies conflict is only as sure as the lighter side's reading.
    let side = Vec::from_iter(tally.side(usize::from(tally.is_mixed)).filter_map(own));
    let (lead, others) = (side[0], &side[1..]);
    let sure = lead.found.confidence.clamp(0.01, 0.99);
    let agrees = second
        .map_or(0.0, |it| if it.text == tally.text() { it.confidence } else { -it.confidence });
    let all = signals([
        ("read", (sure / (1.0 - sure)).ln() / LOG_ODDS),
        ("misfit", 1.0 - lead.found.fit),
        ("behind", (lead.paper.behind / 2.0).min(1.0)),
        ("agreement", others.iter().map(|it| it.fit()).sum::<f64>().tanh()),
        ("dissent", if tally.is_mixed { 0.0 } else { 2.0 * (1.0 - tally.sides[0].1) }),
        ("mixed", f64::from(tally.is_mixed)),
        ("unsaid", f64::from(lead.population == Population::Unsaid)),
        ("concluded", agrees),
    ]);
    let (kind, model) = match asked.hypothesis {
        Some(_) => (AnswerKind::Verdict, "weighed_verdict"),
        None if evidence.works == Some(1) => (AnswerKind::Direction, "paper_direction"),
        None => (AnswerKind::Direction, "weighed_direction"),
    };
    let studies = Vec::from_iter(tally.entries.iter().filter_map(|entry| {
        let (counted, stance) = (own(entry)?, tally.stance(&entry.study.effect));
        let study = Study { weight: rounded(entry.study.weight), ..entry.study.clone() };
        let score = rounded(f64::midpoint(1.0, study.weight));
        study.citing(&mut |span| Some(counted.cite(span, stance, score)))
    }));
    let is_pooled = evidence.policy.studies.pool || asks_to_pool(&evidence.topic.ask);
    let first =
        studies.iter().find(|it| it.source == source(lead.paper)).map(|it| it.claims[0].clone());
    let mut candidate = Candidate::new(kind, tally.text(), model, all).citing(first);
    candidate.answer.statement = Some(wording::statement(tally, asked));
    candidate.answer.working = Some(wording::working(tally));
    candidate.synthesis = Some(Synthesis {
        pooling: is_pooled.then(|| pool(&studies)),
        studies,
        left_out: left_out.iter().filter(|it| is_of_note(evidence, it)).cloned().collect(),
        doubts: tally.doubts(),
    });
    candidate
}
