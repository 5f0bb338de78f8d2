//! Checks a statement of a company's figure by asking for that figure, as a question would.

use super::terms;
use super::vocabulary::{WORDS, without};
use crate::answer::{self, Candidate, Cite, Evidence};
use crate::read::polarity::denies;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_document::amounts::Amount;
use inquest_document::periods;
use inquest_inference::Models;

/// How far "about" reaches.
const ABOUT: f64 = 0.03;

pub struct FigureCheck {
    pub agrees: bool,
    /// False if the statement goes on after its figure, as in ", driven by".
    pub is_whole: bool,
    /// What the filing gives, as a sentence.
    pub given: String,
    pub cites: Vec<Cite>,
}

/// `None` unless the look-up settles the figure.
pub fn look_up(
    models: Option<&Models>,
    evidence: &Evidence,
    statement: &str,
) -> Result<Option<FigureCheck>, Failure> {
    let whole = statement.trim_end_matches('.');
    let last = terms::figures(whole).first().map_or(whole.len(), |it| it.span.end);
    let text = &whole[..whole[last..].find(", ").map_or(whole.len(), |at| last + at)];
    let (figures, rose, fell) =
        (terms::figures(text), WORDS.rose.find(text), WORDS.fell.find(text));
    let is_after =
        |it: &Amount, word: &str| bare(&text[..it.span.start]).trim_end().ends_with(word);
    let (change, level) = match (rose.or(fell), &figures[..]) {
        _ if denies(text) || rose.is_some() && fell.is_some() => return Ok(None),
        (None, [level]) => (None, Some(level)),
        (Some(_), []) => (None, None),
        (Some(_), [level]) if is_after(level, " to") => (None, Some(level)),
        (Some(_), [change]) if change.unit == Some("%") && !is_after(change, " from") => {
            (Some(change), None)
        }
        (Some(_), [change, level]) if change.unit == Some("%") && is_after(level, " to") => {
            (Some(change), Some(level))
        }
        _ => return Ok(None),
    };
    let (name, is_dated) = name(evidence, text, &figures);
    let mut asked = Vec::from_iter(level.map(|_| (format!("What was {name}?"), level, None)));
    if rose.or(fell).is_some() {
        asked.push((
            format!("What was the percentage change in {name}?"),
            change,
            Some(fell.is_some()),
        ));
    }
    let mut checked = FigureCheck {
        agrees: true,
        is_whole: text == whole,
        given: String::new(),
        cites: Vec::new(),
    };
    for (question, stated, is_fall) in asked {
        let Some(Candidate { answer, cites, items, .. }) = ask(models, evidence, &question)? else {
            return Ok(None);
        };
        let Some(value) = answer.value else { return Ok(None) };
        let unit = stated.and_then(|it| it.currency.or(it.unit));
        let is_counted = answer
            .unit
            .as_deref()
            .is_none_or(|it| !it.contains(|c: char| c.is_uppercase() || c == '%'));
        let is_loss = regex!(r"(?i)\b(loss|negative|deficit)\b").is_match(text);
        if stated.is_some() && unit != answer.unit.as_deref() && !(unit.is_none() && is_counted) {
            return Ok(None);
        }
        let is_negative = is_fall.unwrap_or(is_loss || stated.is_some_and(|it| it.is_negative));
        let agrees =
            is_negative == (value < 0.0) && stated.is_none_or(|it| fits(text, it, value.abs()));
        let given = format!("{}.", answer.statement.unwrap_or(answer.text).trim_end_matches('.'));
        let cites = cites.into_iter().chain(items.into_iter().flat_map(|it| it.cites));
        if !agrees {
            // With no period, it may be right of another year.
            return Ok(is_dated.then(|| FigureCheck {
                agrees,
                given,
                cites: cites.collect(),
                ..checked
            }));
        }
        checked.given = given;
        for cite in cites {
            if !checked.cites.iter().any(|known| is_same(&cite, known)) {
                checked.cites.push(cite);
            }
        }
    }
    Ok(Some(checked))
}

fn is_same(one: &Cite, other: &Cite) -> bool {
    let (Cite::Finding(one), Cite::Finding(other)) = (one, other) else { return false };
    (&one.reading.source, one.quote.span) == (&other.reading.source, other.quote.span)
}

fn bare(text: &str) -> String {
    [&WORDS.about, &WORDS.above, &WORDS.below]
        .iter()
        .fold(text.into(), |text, it| without(it, &text))
}

/// Whose figure it is, which, and for when; and whether the draft gives the period.
fn name(evidence: &Evidence, text: &str, figures: &[Amount]) -> (String, bool) {
    let (mut name, mut end) = (String::new(), 0);
    for figure in figures {
        let before = bare(&text[end..figure.span.start]);
        name += &regex!(r"(?:\b(?:of|by|to|at)|:)? *-?$").replace(&before, " ");
        end = figure.span.end;
    }
    name += &text[end..];
    let name =
        [&WORDS.rose, &WORDS.fell, &WORDS.states].iter().fold(name, |name, it| without(it, &name));
    let Question { subjects, period, .. } = &evidence.question;
    let is_dated = !periods::find(text).is_empty();
    let period = period.as_ref().filter(|_| !is_dated).map(|it| format!("in {it}"));
    let name = format!(
        "{} {} {}",
        subjects.join(" "),
        name.replace(',', " "),
        period.as_deref().unwrap_or_default()
    );
    (one_line(&name), is_dated || period.is_some())
}

/// The answer, if it is a sure amount.
fn ask(
    models: Option<&Models>,
    evidence: &Evidence,
    question: &str,
) -> Result<Option<Candidate>, Failure> {
    let filings =
        evidence.passages.iter().filter_map(|it| it.passage.document.meta.filing.as_ref());
    let planned = crate::plan_figure(question, &Vec::from_iter(filings), false, &evidence.policy);
    let Some((question, topic)) =
        planned.and_then(|it| Some((it.topic.question.clone()?, it.topic)))
    else {
        return Ok(None);
    };
    let asked = Evidence {
        topic,
        question,
        policy: evidence.policy.clone(),
        passages: evidence.passages.clone(),
        claims: Vec::new(),
        parts: Vec::new(),
        raised_in: None,
        works: evidence.works,
    };
    let best = answer::answer(models, &asked)?.best;
    Ok(best.filter(|it| it.answer.kind == AnswerKind::Amount && it.answer.is_sure()))
}

/// Whether a value rounds to what is stated, or lies within the bound that stands before that.
fn fits(text: &str, stated: &Amount, value: f64) -> bool {
    let before = text[..stated.span.start].trim_end();
    let follows = |phrases: &crate::question::Phrases| {
        phrases.find_all(before).any(|it| it.end() == before.len())
    };
    let size = stated.value().abs();
    let step = 10f64.powi(-stated.decimals) * stated.scale.unwrap_or(1.0);
    // A percentage that was worked out has been rounded to one decimal already.
    let step = if stated.unit == Some("%") { step.max(0.1) } else { step };
    let off = (value - size).abs();
    match () {
        () if follows(&WORDS.above) => value >= size,
        () if follows(&WORDS.below) => value <= size,
        () => off <= step * 0.500_001 || follows(&WORDS.about) && off <= size * ABOUT,
    }
}
