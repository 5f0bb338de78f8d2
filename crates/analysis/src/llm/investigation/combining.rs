//! Weighs a model's answer against that of code and the local readers.

use crate::answer::{Candidate, CandidateItem, Cite, Evidence, Finding, Judged, Outcome};
use crate::read::weights::{rounded, signals};
use inquest_core::record::*;
use inquest_document::words;

/// The checks show that an answer stands in its quotes, and not that it is the one asked for.
/// So alone it is only "probably". This figure is set, not fitted.
const ALONE: f64 = 0.7;
/// The share of the other answer's confidence by which a disagreement lowers the one given.
const DOUBT: f64 = 0.4;
const MOST: f64 = 0.99;
/// Amounts this close are one, rounded differently.
const ROUNDING: f64 = 0.005;
/// The signal of an amount that the model picked from sources that disagree.
pub(super) const DISPUTED: &str = "sources_differ";

pub(super) fn is_same_amount(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING * a.abs().max(b.abs())
}

/// Takes out the claims that only the model's answer made. Word rules would read them back in the
/// next round, as a second opinion: an input of its formula as a rival, or its figure as agreement.
pub fn withhold(evidence: &mut Evidence, proposed: &ProposedAnswer) {
    // A verdict is counted from the sides of all the quotes, whoever found them.
    if proposed.answer.kind == AnswerKind::Verdict {
        return;
    }
    let Evidence { claims, passages, .. } = evidence;
    claims.retain(|(claim, _)| {
        let is_claim = |reading: &Reading, quote: &Quote| {
            reading.source == claim.source && quote.span == claim.span && quote.stance.is_direct()
        };
        let is_judged = |it: &Judged| {
            it.verdict.quotes.iter().any(|quote| is_claim(&it.passage.reading, quote))
        };
        !claim.stance.is_direct()
            || !proposed.cites.iter().any(|it| is_claim(&it.reading, &it.quote))
            || passages.iter().any(is_judged)
    });
}

/// `least` is the confidence from which an answer is given.
pub fn combine(
    mut outcome: Outcome,
    proposed: &ProposedAnswer,
    question: &Question,
    least: f64,
) -> Outcome {
    let own = candidate(proposed);
    outcome.best = Some(match outcome.best.take() {
        Some(local) => choose(local, own, question, least),
        None => own,
    });
    outcome
}

fn choose(local: Candidate, own: Candidate, question: &Question, least: f64) -> Candidate {
    let theirs = &local.answer;
    let (confidence, is_given) = (theirs.confidence, theirs.confidence >= least);
    if theirs.model == "figure" && theirs.is_sure()
        || local.synthesis.is_some()
        || local.survey.is_some()
    {
        return local;
    }
    if theirs.kind == AnswerKind::Summary {
        // Sentences on the subject neither agree nor disagree with a figure or a name.
        let is_wanted = question.kind == AnswerKind::Summary && own.answer.working.is_none();
        return if is_wanted && is_given { local } else { own };
    }
    // Code's verdict counts the sides of all the quotes, of which the model may name only some.
    let is_counted = theirs.kind == AnswerKind::Verdict && is_given;
    let agrees = agree(theirs, &own.answer);
    // Two readers that pick the same source do not settle what the sources dispute.
    let most = if own.answer.signals.contains_key(DISPUTED) { ALONE } else { MOST };
    let (mut best, confidence) = match agrees {
        // Those sides are the model's own, so it is no second reader.
        true if is_counted && theirs.model == "judged_verdict" => return local,
        true => {
            let is_fuller = own.answer.working.is_some() || own.answer.kind == AnswerKind::List;
            let best = if is_given && !is_fuller { local } else { own };
            (best, (1.0 - (1.0 - confidence) * (1.0 - ALONE)).min(most))
        }
        false if theirs.is_sure() || is_counted => (local, confidence * (1.0 - DOUBT * ALONE)),
        false => (own, ALONE * (1.0 - DOUBT * confidence)),
    };
    best.answer.confidence = rounded(confidence);
    best.answer.signals.extend(signals([("readers_agree", f64::from(agrees))]));
    best
}

fn agree(a: &Answer, b: &Answer) -> bool {
    if let Some((x, y)) = a.value.zip(b.value) {
        let is_alike = a.unit == b.unit || a.unit.is_none() || b.unit.is_none();
        return is_alike && is_same_amount(x, y);
    }
    let (x, y) = (words::term_set(&a.text), words::term_set(&b.text));
    let shared = x.intersection(&y).count();
    match b.kind {
        AnswerKind::List => 2 * shared > y.len(),
        _ => shared > 0 && shared == x.len().min(y.len()),
    }
}

fn candidate(proposed: &ProposedAnswer) -> Candidate {
    let cite = |CitedQuote { reading, quote }: &CitedQuote| {
        Cite::Finding(Finding { reading: reading.clone(), quote: quote.clone() })
    };
    let item = |it: &CitedItem| CandidateItem {
        label: it.label.clone(),
        text: it.text.clone(),
        cites: it.cites.iter().map(cite).collect(),
    };
    Candidate {
        answer: Answer {
            confidence: ALONE,
            model: "investigated".into(),
            ..proposed.answer.clone()
        },
        cites: proposed.cites.iter().map(cite).collect(),
        items: proposed.items.iter().map(item).collect(),
        ..Candidate::default()
    }
}
