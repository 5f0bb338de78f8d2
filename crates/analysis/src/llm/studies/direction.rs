//! Checks which way a model says that a result went. Nothing may speak firmly against it, and
//! something other than the model must bear it out.

use super::paper;
use crate::citation_check::Support;
use crate::studies::effects::{self, FoundEffect};
use crate::studies::statistics;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_document::{amounts, words};
use inquest_inference::Models;

/// A local reading must match the outcome and the arms this well to be of the same result.
const SAME_RESULT: f64 = 0.8;

/// The local reader's result, by its word rules alone, so that every mind checks alike.
pub fn local(document: &Document, asked: &Pico) -> Option<FoundEffect> {
    effects::read(None, document, asked).ok()?.ok()
}

pub fn is_firm(found: &FoundEffect) -> bool {
    found.confidence >= Answer::SURE && found.fit >= SAME_RESULT
}

fn shares_a_quote(found: &FoundEffect, spans: &[Span]) -> bool {
    let overlaps = |a: &Span| spans.iter().any(|b| a.start < b.end && b.start < a.end);
    found.spans.iter().any(overlaps)
}

/// `None` if the two say nothing that can be compared.
fn agree(a: &Effect, b: &Effect) -> Option<bool> {
    let is_null = |it: &Effect| it.direction == Some(Direction::NoDifference);
    match a.direction.zip(b.direction) {
        Some((a, b)) => Some(a == b),
        None if is_null(a) != is_null(b) => Some(false),
        None => a.is_benefit.zip(b.is_benefit).map(|(a, b)| a == b),
    }
}

/// Blocks.
pub fn check(
    models: Option<&Models>,
    document: &Document,
    effect: &Effect,
    spans: &[Span],
) -> Result<(), String> {
    let quotes = Vec::from_iter(spans.iter().map(|it| it.of(&document.text)));
    let by_figures = by_figures(effect, quotes[0])?;
    // Given the paper's own names, the local reader is no longer lost for words.
    let Effect { intervention, comparator, outcome, time, .. } = effect.clone();
    let own = Pico { intervention, comparator, outcome, time, ..Pico::default() };
    let second = local(document, &own).filter(|it| shares_a_quote(it, spans));
    let by_reader = second.as_ref().and_then(|it| agree(effect, &it.effect));
    let benefits = second.as_ref().and_then(|it| it.effect.is_benefit.zip(effect.is_benefit));
    let differs = by_reader == Some(false) || benefits.is_some_and(|(a, b)| a != b);
    if differs && second.as_ref().is_some_and(is_firm) && !is_plainly_null(effect, quotes[0]) {
        return Err(format!("the local reader firmly reads otherwise than “{}”", effect.result()));
    }
    // Whether more of an outcome is good is a matter of vocabulary, and not of reading.
    if by_reader == Some(true) && differs {
        return Err("is credited to the wrong arm".into());
    }
    let by_words = by_reader.is_none()
        && match effect.direction {
            Some(Direction::NoDifference) => quotes.iter().any(|it| may_be_null(it)),
            _ => is_in_order(effect, quotes[0]),
        };
    if by_figures || by_reader == Some(true) {
        return Ok(());
    }
    match paper::support(models, document, spans, &statement(effect)) {
        Support::Supported => Ok(()),
        Support::Unsupported(_) if by_words => Ok(()),
        // Without entailment, "contradicted" may only mean that the quote has other words.
        Support::Contradicted(_) if by_words && models.is_none() => Ok(()),
        _ => Err(format!("does not bear out “{}”", effect.result())),
    }
}

fn statement(effect: &Effect) -> String {
    let Effect { intervention, comparator, outcome, .. } = effect;
    let than = |link: &str| match comparator.is_empty() {
        true => String::new(),
        false => format!(" {link} with {comparator}"),
    };
    let (outcome, result) = (words::capital(outcome), effect.result());
    match effect.direction {
        Some(Direction::NoDifference) => {
            format!("{outcome} did not differ with {intervention}{}.", than("compared"))
        }
        _ => format!("{outcome} was {result} with {intervention}{}.", than("than")),
    }
}

/// The result must be of the comparison that was asked for, the right way round.
pub fn check_against_question(
    document: &Document,
    asked: &Pico,
    effect: &Effect,
    spans: &[Span],
) -> Result<(), String> {
    let likeness = |a: &str, b: &str| {
        let [a, b] = [a, b].map(words::term_set);
        a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
    };
    let pairing = |own: &str, other: &str| {
        likeness(own, &asked.intervention) + likeness(other, &asked.comparator)
    };
    let Effect { intervention, comparator, .. } = effect;
    if pairing(comparator, intervention) > pairing(intervention, comparator) + 0.5 {
        return Err("is given with its arms swapped".into());
    }
    let is_contrary = |it: &FoundEffect| {
        // Of two results for the outcome, the model may choose. It may not take another outcome's.
        let is_rival = shares_a_quote(it, spans)
            || is_same_name(&it.effect.outcome, &asked.outcome)
                && !is_same_name(&effect.outcome, &asked.outcome);
        is_firm(it) && is_rival && agree(effect, &it.effect) == Some(false)
    };
    let is_settled = |it: &FoundEffect| {
        shares_a_quote(it, spans) && is_plainly_null(effect, spans[0].of(&document.text))
    };
    match local(document, asked).is_some_and(|it| is_contrary(&it) && !is_settled(&it)) {
        true => Err("goes against what the local reader firmly finds for the question".into()),
        false => Ok(()),
    }
}

/// Whether each of a quote's intervals and p values is significant.
fn tests(quote: &str) -> Vec<bool> {
    let all = statistics::read(quote);
    let intervals = all.estimates.iter().map(|it| it.is_significant());
    intervals.chain(all.p_values.iter().map(|it| it.is_significant)).flatten().collect()
}

/// A sentence may say "more" of a difference that none of its own tests finds.
fn is_plainly_null(effect: &Effect, quote: &str) -> bool {
    let tests = tests(quote);
    effect.direction == Some(Direction::NoDifference) && !tests.is_empty() && !tests.contains(&true)
}

fn may_be_null(quote: &str) -> bool {
    regex!(r"(?i)\b(?:no|not|none|neither|nor|non-?signif|insignif|similar|comparable|same|equal|equivalent|unchanged|unaffected)").find_iter(quote).any(|it| {
        it.len() > 4 || !quote[it.end()..].starts_with(char::is_alphabetic)
    })
}

/// Whether the quote's interval or p value bears the direction out. An error if they deny it.
fn by_figures(effect: &Effect, quote: &str) -> Result<bool, String> {
    let is_null = effect.direction == Some(Direction::NoDifference);
    let size = effect.oriented();
    let by_interval = size.as_ref().and_then(|it| {
        let (Interval { low, high, .. }, null) = (it.interval?, it.measure.null());
        // An end that was rounded to no effect settles nothing.
        (low != null && high != null).then_some(low > null || high < null)
    });
    let by_p = effect.p.as_ref().and_then(|it| match statistics::read(it).p_values.first() {
        Some(p) => p.is_significant,
        None => Some(false),
    });
    let is_significant = by_interval.or(by_p);
    // Leaving the figures out does not get round them.
    let tests = tests(quote);
    let denies = match is_significant {
        Some(is_significant) => is_significant == is_null,
        None => {
            let are_all_against = !tests.is_empty() && tests.iter().all(|it| *it == is_null);
            are_all_against && !(is_null && may_be_null(quote))
        }
    };
    if denies {
        return Err(format!("has an interval or a p value that denies “{}”", effect.result()));
    }
    if is_null {
        return Ok(is_significant.is_some());
    }
    let Some(direction) = effect.direction else { return Ok(false) };
    let is_higher = direction == Direction::Higher;
    // A difference is often printed without its sign, as in "lower by 4 mmHg".
    let signed = size.filter(|it| it.measure.is_ratio() || it.value < 0.0 && !effect.is_reversed);
    // A lower hazard is a longer survival.
    let is_time = regex!(r"(?i:survival|[ ‐-]free\b|time to)|\b(?:OS|[A-Z]{1,2}FS|TTP)\b");
    let by_size = signed.map(|it| {
        let is_inverse =
            it.measure == EffectMeasure::HazardRatio && is_time.is_match(&effect.outcome);
        (it.value > it.measure.null()) == (is_higher != is_inverse)
    });
    let by_arm = arm_values(effect).map(|[own, other]| (own > other) == is_higher);
    if by_size == Some(false) || by_arm == Some(false) {
        return Err(format!("has figures that point away from “{}”", effect.result()));
    }
    Ok(by_size.is_some() && !effect.is_reversed)
}

fn arm_values(effect: &Effect) -> Option<[f64; 2]> {
    let [own, other] = effect.by_arm.as_ref()?.each_ref().map(|it| amounts::parse(it));
    // Counts of events say nothing without the arms' sizes, and a fall is often given unsigned.
    let rate =
        |it: Option<amounts::Amount>| it.filter(|it| it.unit == Some("%")).map(|it| it.value());
    Some([rate(own)?, rate(other)?])
}

/// Whether the quote gives the arms' rates in the order in which it names the arms.
fn is_in_order(effect: &Effect, quote: &str) -> bool {
    let lower = quote.to_lowercase();
    let is_before = |a: &str, b: &str| {
        let [a, b] = [a, b].map(|it| lower.find(&it.to_lowercase()).filter(|_| !it.is_empty()));
        Some(a? < b?)
    };
    let values = effect.by_arm.as_ref().filter(|_| arm_values(effect).is_some());
    let values = values.and_then(|[own, other]| is_before(own, other));
    values.is_some() && values == is_before(&effect.intervention, &effect.comparator)
}
