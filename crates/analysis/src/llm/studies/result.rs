//! Makes a model's account of a result into an `Effect`. Its names must be the paper's, and its
//! figures are read from the quote by code: the model only points at them.

use super::direction;
use super::paper::{self, Refusal};
use crate::llm::exhibits::sanitized;
use crate::read::glossary;
use crate::studies::statistics;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;
use schemars::JsonSchema;
use serde::Deserialize;

const MAX_QUOTES: usize = 3;
const NAME_BYTES: usize = 120;

#[derive(Deserialize, JsonSchema)]
pub struct Offered {
    quotes: Vec<String>,
    intervention: String,
    comparator: String,
    outcome: String,
    time: String,
    estimate: String,
    estimate_is_of_comparator: bool,
    p: String,
    by_arm: Vec<String>,
    direction: Said,
    favours: Favours,
    outcome_is_opposite: bool,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Said {
    Higher,
    Lower,
    NoDifference,
    Unsaid,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Favours {
    Intervention,
    Comparator,
    Neither,
}

/// `asked` is unset where the paper's main result is wanted. Blocks.
pub fn check(
    models: Option<&Models>,
    document: &Document,
    asked: Option<&Pico>,
    said: &Offered,
) -> Result<StudyResult, Refusal> {
    let located = said.quotes.iter().take(MAX_QUOTES).map(|it| paper::find(document, it));
    let mut spans = located.collect::<Result<Vec<_>, _>>()?;
    spans.dedup();
    if let Some(span) = spans.iter().find(|it| !paper::is_finding(document, **it)) {
        return Err(Refusal::new(span.of(&document.text), "is an aim or background, not a result"));
    }
    let first = spans.first().map_or("", |it| it.of(&document.text));
    let refuse = |reason: String| Refusal::new(first, reason);
    if first.is_empty() {
        return Err(refuse("is missing from the model's result".into()));
    }
    let mut effect = said.effect(document, &spans).map_err(refuse)?;
    said.add_figures(first, &mut effect).map_err(refuse)?;
    direction::check(models, document, &effect, &spans).map_err(refuse)?;
    if let Some(asked) = asked {
        if said.outcome_is_opposite {
            effect = opposite(effect, asked).map_err(refuse)?;
        }
        direction::check_against_question(document, asked, &effect, &spans).map_err(refuse)?;
    }
    Ok(StudyResult { effect, spans, is_indirect: false })
}

/// Survival that is higher is mortality that is lower, but its figures are not mortality's.
fn opposite(effect: Effect, asked: &Pico) -> Result<Effect, String> {
    let (own, wanted) = (words::term_set(&effect.outcome), words::term_set(&asked.outcome));
    if own.is_subset(&wanted) || wanted.is_empty() {
        return Err("is not of the opposite of the outcome that was asked about".into());
    }
    Ok(Effect {
        outcome: format!("{} (from {})", asked.outcome, effect.outcome),
        direction: effect.direction.map(Direction::flipped),
        estimate: None,
        is_reversed: false,
        by_arm: None,
        ..effect
    })
}

/// The unsigned numbers of a text, however it prints their decimals.
fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let printed = regex!(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]*[.·][0-9]+|[0-9]+");
    printed
        .find_iter(text)
        .filter_map(|it| it.as_str().replace(',', "").replace('·', ".").parse().ok())
}

impl Offered {
    fn effect(&self, document: &Document, spans: &[Span]) -> Result<Effect, String> {
        let whole = format!("{} {}", document.meta.title, document.text);
        let name = |text: &str| {
            let name = sanitized(text).filter(|it| it.len() <= NAME_BYTES);
            name.filter(|it| paper::has_phrase(&whole, it)).unwrap_or_default()
        };
        let (intervention, comparator) = (name(&self.intervention), name(&self.comparator));
        if intervention.is_empty() || intervention.eq_ignore_ascii_case(&comparator) {
            return Err("is given for an arm that the paper does not name".into());
        }
        let quoted = Vec::from_iter(spans.iter().map(|it| it.of(&document.text))).join(" ");
        let spelled = Vec::from_iter(glossary::of(&quoted, &document.text).into_values());
        let seen = words::term_set(&format!("{quoted} {}", spelled.join(" ")));
        // A name that is put together from the quote's words may drop or move them.
        let outcome =
            sanitized(&self.outcome).filter(|it| it.len() <= NAME_BYTES).unwrap_or_default();
        let terms = words::content_terms(&outcome);
        let met = terms.iter().filter(|it| seen.contains(*it)).count();
        if met == 0 || met < terms.len() && (2 * met < terms.len() || name(&outcome).is_empty()) {
            return Err("does not name the outcome that the model gave for it".into());
        }
        let direction = match self.direction {
            Said::Higher => Some(Direction::Higher),
            Said::Lower => Some(Direction::Lower),
            Said::NoDifference => Some(Direction::NoDifference),
            Said::Unsaid => None,
        };
        let is_benefit = match self.favours {
            _ if direction == Some(Direction::NoDifference) => None,
            Favours::Intervention => Some(true),
            Favours::Comparator => Some(false),
            Favours::Neither => None,
        };
        if direction.is_none() && is_benefit.is_none() {
            return Err("was given no direction".into());
        }
        let time = Some(name(&self.time)).filter(|it| paper::has_phrase(&quoted, it));
        Ok(Effect {
            intervention,
            comparator,
            outcome,
            time: time.unwrap_or_default(),
            direction,
            is_benefit,
            estimate: None,
            is_reversed: false,
            by_arm: None,
            p: None,
        })
    }

    fn add_figures(&self, quote: &str, effect: &mut Effect) -> Result<(), String> {
        let printed = Vec::from_iter(numbers(quote));
        let given = [&self.estimate, &self.p].into_iter().chain(&self.by_arm);
        if let Some(number) = given.flat_map(|it| numbers(it)).find(|it| !printed.contains(it)) {
            return Err(format!("lacks the figure {number}"));
        }
        let found = statistics::read(quote);
        let value = numbers(&self.estimate).next();
        let estimate = found.estimates.iter().find(|it| Some(it.value.abs()) == value);
        effect.estimate = estimate.and_then(|it| it.size());
        effect.is_reversed = effect.estimate.is_some() && self.estimate_is_of_comparator;
        let value = numbers(&self.p).next();
        let p = found.p_values.iter().filter(|it| numbers(&it.text).next() == value);
        // A sentence may have both "p < 0.05" and "p > 0.05".
        let p = p.min_by_key(|it| it.text.contains('>') != self.p.contains('>'));
        effect.p = p.filter(|_| !self.p.trim().is_empty()).map(|it| it.text.clone());
        let is_printed = |it: &String| {
            let is_figure = regex!(r"^[−-]?[0-9.·,/ ]*[0-9] ?%?$").is_match(it);
            is_figure && quote.replace(' ', "").contains(&it.replace(' ', ""))
        };
        effect.by_arm = match &self.by_arm[..] {
            [own, other] if is_printed(own) && is_printed(other) => {
                Some([own.clone(), other.clone()])
            }
            _ => None,
        };
        Ok(())
    }
}
