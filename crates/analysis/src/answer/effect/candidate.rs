//! Makes a tally into an answer, with its signals and its table.

use super::population::Population;
use super::reading::{Counted, source};
use super::tally::Tally;
use super::wording;
use crate::answer::{Candidate, Evidence};
use crate::question::pico::asks_to_pool;
use crate::read::weights::{rounded, signals};
use crate::studies::pool::pool;
use crate::studies::weigh::{self, Entry};
use inquest_core::record::*;

/// Signals are scaled to about 1.
const LOG_ODDS: f64 = 3.0;

/// An answer from this few papers, read with no figures, is too often wrong to be sure of.
const FEW: usize = 2;
const SHORT_OF_SURE: f64 = Answer::SURE - 0.05;

/// For an answer that was read from the words of `papers` papers, and from no figures.
pub fn cap_confidence(answer: &mut Answer, papers: usize) {
    if papers <= FEW {
        answer.confidence = answer.confidence.min(rounded(SHORT_OF_SURE));
    }
}

/// A review whose result could not be weighed is still quoted, if it concludes against the answer.
pub fn with_dissent(mut weighed: Candidate, reviews: &[Candidate]) -> Candidate {
    for review in reviews.iter().filter(|it| it.answer.text != weighed.answer.text) {
        weighed.cites.extend(review.cites.first().cloned());
        weighed.answer.confidence = weighed.answer.confidence.min(rounded(SHORT_OF_SURE));
    }
    weighed
}

pub fn is_of_note(evidence: &Evidence, left_out: &LeftOut) -> bool {
    let mut own =
        evidence.passages.iter().filter(|it| it.passage.reading.source == left_out.source);
    left_out.reason != Exclusion::OtherIntervention || own.any(|it| it.verdict.relevant)
}

/// `second` is what the authors' conclusions were read to say.
pub fn candidate(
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
        (
            "agreement",
            if tally.is_mixed { 0.0 } else { others.iter().map(|it| it.fit()).sum::<f64>().tanh() },
        ),
        ("dissent", if tally.is_mixed { 0.0 } else { 2.0 * (1.0 - tally.sides[0].1) }),
        ("mixed", f64::from(tally.is_mixed)),
        ("unsaid", f64::from(lead.population == Population::Unsaid)),
        ("bare", f64::from(side.iter().all(|it| weigh::is_imprecise(&it.found.effect)))),
        ("leaning", tally.leaning()),
        ("concluded", agrees),
    ]);
    let (kind, model) = match asked.hypothesis {
        Some(_) if second.is_some() => (AnswerKind::Verdict, "concluded_verdict"),
        Some(_) if evidence.works == Some(1) => (AnswerKind::Verdict, "paper_effect"),
        Some(_) => (AnswerKind::Verdict, "weighed_verdict"),
        None if evidence.works == Some(1) => (AnswerKind::Direction, "paper_effect"),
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
    if !side.iter().any(|it| weigh::has_figures(&it.found.effect)) {
        cap_confidence(&mut candidate.answer, side.len());
    }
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
