//! Has the generator score the options of a question about named things.

use super::passages;
use crate::answer::excerpt::Excerpt;
use crate::answer::{Candidate, Evidence, Judged, Outcome};
use crate::question::ParsedQuestion;
use crate::read::weights::signals;
use inquest_core::record::*;
use inquest_inference::{Models, Prompt};

/// Which of the sides the question is true of.
pub fn choose(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let sides = evidence.parts.iter().filter(|it| it.topic.role == Role::Side);
    let sides = Vec::from_iter(sides.filter_map(|side| {
        let name = side.topic.question.as_ref()?.subjects.first()?;
        Some((name.clone(), best_for(&side.passages, name)))
    }));
    let options = Vec::from_iter(sides.iter().map(|it| it.0.clone()));
    let found = sides.into_iter().map(|it| it.1).collect::<Option<Vec<_>>>();
    pick(models, evidence, &found.unwrap_or_default(), options, AnswerKind::Span)
}

/// Whether a question is true of one side.
pub fn is_true(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let found = evidence.question.subjects.first().and_then(|it| best_for(&evidence.passages, it));
    let options = vec!["yes".into(), "no".into()];
    pick(models, evidence, &Vec::from_iter(found), options, AnswerKind::Verdict)
}

fn best_for<'a>(all: &'a [Judged], name: &str) -> Option<(&'a Judged, f64)> {
    passages::about(all, name)
        .or(all.iter().find(|it| passages::has_name(it, name)).map(|it| (it, 0.0)))
}

fn pick(
    models: Option<&Models>,
    evidence: &Evidence,
    found: &[(&Judged, f64)],
    options: Vec<String>,
    kind: AnswerKind,
) -> Result<Outcome, Failure> {
    let (missing, closest) = (Some(passages::missing(evidence)), passages::closest(evidence));
    let outcome = Outcome { missing, closest, ..Outcome::default() };
    let Some(models) = models.filter(|_| !found.is_empty()) else { return Ok(outcome) };
    let question = &evidence.topic.ask;
    let own = Vec::from_iter(found.iter().map(|it| &it.0.passage));
    let excerpt = Excerpt::new(models, question, &own)?.text;
    let text = match kind {
        AnswerKind::Verdict => format!("{excerpt}\n\n{question}\n\nOPTIONS:\n- no\n- yes"),
        _ => format!("question: {question} context: {excerpt}"),
    };
    let prompt = Prompt { text, options: options.clone(), max_tokens: 0 };
    let scores = models.text_to_text().map_err(Clone::clone)?.reply(&[prompt])?.pop();
    let mut ranked = Vec::from_iter(scores.unwrap_or_default().options.into_iter().zip(options));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(best, text), (next, _), ..] = &ranked[..] else { return Ok(outcome) };
    let ask = ParsedQuestion::with_form(question, Form::Fact);
    let cite = |(judged, _): &(&Judged, f64)| {
        let stance = if text == "no" { Stance::Contradiction } else { Stance::Support };
        Some(passages::cite(judged, passages::best_sentence(judged, &ask)?, stance))
    };
    let signals = signals([
        ("lead", ((best - next) / 4.0).min(1.0)),
        ("about", found.iter().map(|it| it.1).fold(1.0, f64::min)),
    ]);
    let best = Candidate::new(kind, text, "choice", signals).citing(found.iter().filter_map(cite));
    Ok(Outcome { best: Some(best), ..outcome })
}
