//! Compares the sides' answers in code.

use crate::answer::{Candidate, CandidateItem, Cite, Evidence, Outcome, Part, amount};
use crate::read::weights::{probability, rounded, signals};
use inquest_core::record::*;
use inquest_document::{dates, words};
use inquest_inference::{Models, Prompt};

const DAYS_IN_YEAR: f64 = 365.25;
/// Nothing is compared with a side that is less sure than this.
const LEAST_SIDE: f64 = 0.3;

/// A side's name, with the answer to each of its questions.
struct Side<'a> {
    name: &'a str,
    answers: Vec<&'a Answer>,
}

/// A date in years, or an amount, and how far off it may be for being rounded.
struct Measured {
    value: f64,
    slack: f64,
    unit: Option<String>,
}

/// The side with the least or greatest date or amount.
pub fn order(evidence: &Evidence) -> Outcome {
    with_sides(evidence, |sides| {
        let measured = sides.iter().map(|side| Some((measure(side)?, side)));
        let mut ranked = measured.collect::<Option<Vec<_>>>()?;
        ranked.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
        let is_most = evidence.question.operation == Operation::Most;
        if is_most {
            ranked.reverse();
        }
        let [(first, winner), (second, next), ..] = &ranked[..] else { return None };
        let is_apart = (first.value - second.value).abs() > first.slack.max(second.slack);
        if !is_apart || ranked.iter().any(|it| it.0.unit != first.unit) {
            return None;
        }
        let working = match (&winner.answers[..], first.unit.as_deref(), is_most) {
            ([_, _], ..) => {
                format!("That is {:.1} years against {:.1}.", first.value, second.value)
            }
            (_, Some("date"), true) => format!("{} is after {}.", text(winner), text(next)),
            (_, Some("date"), false) => format!("{} is before {}.", text(winner), text(next)),
            (_, _, true) => format!("{} is more than {}.", text(winner), text(next)),
            (_, _, false) => format!("{} is less than {}.", text(winner), text(next)),
        };
        Some(candidate(AnswerKind::Span, winner.name, sides, Signals::new(), working))
    })
}

/// Whether the sides have the same answer. A model says whether two wordings mean the same.
pub fn same(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let texts = sides(evidence).map(|it| Vec::from_iter(it.iter().map(text))).unwrap_or_default();
    let mut chance: f64 = 1.0;
    for pair in texts.windows(2) {
        let (a, b) = (words::term_set(&pair[0]), words::term_set(&pair[1]));
        chance = chance.min(match models {
            _ if a.is_subset(&b) || b.is_subset(&a) => 1.0,
            Some(models) => {
                let what = &evidence.question.measure;
                let text = format!(
                    "One source says \"{}\" and another says \"{}\". Do they mean the same {}? Answer yes or no.",
                    pair[0], pair[1], what.rsplit(' ').next().unwrap_or_default()
                );
                let prompt = Prompt { text, options: vec!["yes".into(), "no".into()], max_tokens: 0 };
                let replies = models.text_to_text().map_err(Clone::clone)?.reply(&[prompt])?;
                replies.first().map_or(0.5, |it| probability(it.options[0] - it.options[1]))
            }
            None => 0.35,
        });
    }
    Ok(with_sides(evidence, |sides| {
        let (verdict, word) =
            if chance >= 0.5 { ("yes", "are the same") } else { ("no", "differ") };
        let own = signals([("wording_doubt", 2.0 * chance.min(1.0 - chance))]);
        let working = format!("“{}” {word}.", texts.join("” and “"));
        Some(candidate(AnswerKind::Verdict, verdict, sides, own, working))
    }))
}

/// Yes if it is true of every side. One side of which it is false settles it.
pub fn all(evidence: &Evidence) -> Outcome {
    with_sides(evidence, |sides| {
        let (no, yes): (Vec<_>, Vec<_>) = sides.iter().partition(|side| text(side) == "no");
        let confidences =
            |sides: &[&Side]| Vec::from_iter(sides.iter().map(|it| it.answers[0].confidence));
        let (verdict, working, confidence) = match no.first() {
            Some(side) => {
                let surest = confidences(&no).into_iter().fold(0.0, f64::max);
                ("no", format!("It is not so of {}.", side.name), surest)
            }
            None => ("yes", "It is so of each.".into(), confidences(&yes).into_iter().product()),
        };
        let mut best = candidate(AnswerKind::Verdict, verdict, sides, Signals::new(), working);
        // It follows from the sides' own confidences, so no model of its own is fitted.
        (best.answer.confidence, best.answer.model) = (rounded(confidence), String::new());
        Some(best)
    })
}

/// The sides, or the first part that has no answer.
fn sides(evidence: &Evidence) -> Result<Vec<Side<'_>>, &Part> {
    let mut sides: Vec<Side> = Vec::new();
    for part in evidence.parts.iter().filter(|it| it.topic.role == Role::Side) {
        let name = part.topic.question.as_ref().and_then(|it| it.subjects.first()).ok_or(part)?;
        let answer = part.best.as_ref().filter(|it| it.kind != AnswerKind::Summary);
        let answer = answer.filter(|it| it.confidence >= LEAST_SIDE).ok_or(part)?;
        match sides.last_mut().filter(|side| side.name == name) {
            Some(side) => side.answers.push(answer),
            None => sides.push(Side { name, answers: vec![answer] }),
        }
    }
    Ok(sides)
}

fn with_sides(evidence: &Evidence, combine: impl Fn(&[Side]) -> Option<Candidate>) -> Outcome {
    let known = evidence.parts.iter().filter_map(|part| part.best.as_ref());
    let known = known.filter(|it| it.confidence >= evidence.policy.answer.confidence);
    let closest = known.flat_map(|it| &it.claims).copied().map(Cite::Claim).collect();
    let is_unsure = |part: &&Part| {
        part.best.as_ref().is_none_or(|it| it.confidence < evidence.policy.answer.confidence)
    };
    let missing = match evidence.parts.iter().find(is_unsure) {
        Some(part) => Some(format!("It needs an answer to “{}”", part.topic.text)),
        None => Some("The sides' answers do not settle it: they are too close, or unlike.".into()),
    };
    let best = sides(evidence).ok().filter(|it| it.len() > 1).and_then(|sides| combine(&sides));
    Outcome { best, missing, closest, ..Outcome::default() }
}

fn text(side: &Side) -> String {
    Vec::from_iter(side.answers.iter().map(|it| &*it.text)).join(" to ")
}

fn measure(side: &Side) -> Option<Measured> {
    let one = |answer: &Answer| match answer.value {
        Some(value) => Some(Measured { value, slack: 0.0, unit: answer.unit.clone() }),
        None => match dates::historical(&answer.text) {
            Some((year, month, day)) => {
                let months = month.map_or(6.0, |it| f64::from(it) - 1.0) / 12.0;
                let days = day.map_or(0.0, f64::from) / DAYS_IN_YEAR;
                let slack = if month.is_none() { 0.5 } else { f64::from(day.is_none()) / 13.0 };
                Some(Measured {
                    value: f64::from(year) + months + days,
                    slack,
                    unit: Some("date".into()),
                })
            }
            None => {
                amount::of(&answer.text).map(|(value, unit)| Measured { value, slack: 0.0, unit })
            }
        },
    };
    match side.answers[..] {
        [only] => one(only),
        [start, end] => {
            let (start, end) = (one(start)?, one(end)?);
            let (value, slack) = (end.value - start.value, start.slack + end.slack);
            (value > 0.0).then_some(Measured { value, slack, unit: start.unit })
        }
        _ => None,
    }
}

fn candidate(
    kind: AnswerKind,
    answer: &str,
    sides: &[Side],
    mut own: Signals,
    working: String,
) -> Candidate {
    let confidences = sides.iter().flat_map(|side| &side.answers).map(|it| it.confidence);
    let weakest = confidences.fold(1.0, f64::min).clamp(0.01, 0.99);
    own.extend(signals([("weakest_side", (weakest / (1.0 - weakest)).ln() / 3.0)]));
    let item = |side: &Side| CandidateItem {
        label: Some(side.name.into()),
        text: text(side),
        cites: side.answers.iter().flat_map(|it| &it.claims).copied().map(Cite::Claim).collect(),
    };
    let mut best = Candidate::new(kind, answer, "comparison", own);
    // With a side wrong, the result is a toss of a coin.
    best.answer.confidence = best.answer.confidence.min(rounded((1.0 + weakest) / 2.0));
    (best.items, best.answer.working) = (sides.iter().map(item).collect(), Some(working));
    best
}
