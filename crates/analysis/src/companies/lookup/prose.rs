//! Figures from sentences, for what no tag or table gives.

use super::calendar::Time;
use super::candidate::{Candidate, Place, Reading, Source};
use super::prepared::is_currency;
use super::target::{Fit, Target};
use super::{Basis, counts, respectively};
use crate::companies::measures::{Measures, Unit, Words};
use crate::companies::{figures, names};
use inquest_document::{Quantity, Span};

/// No more sentences of one document than this are read.
const MAX_SENTENCES: usize = 120;
const REACH_BYTES: usize = 1200;

/// In a document that is not the company's own, a sentence must name the company.
pub fn read(measures: &Measures, source: &Source, target: &Target, is_own: bool) -> Vec<Candidate> {
    let sentences = mentioning(source, target);
    let is_count = target.unit().is_none_or(|it| it == Unit::Count);
    let mut found = match is_own && is_count && target.scope.is_none() {
        true => counts::read(source, target, &sentences),
        false => Vec::new(),
    };
    // A company's report counts many groups of its staff, and `counts` tells them apart.
    let is_report = source.document.meta.filing.as_ref().is_some_and(|it| it.is_form());
    if !found.is_empty() || is_report && target.unit() == Some(Unit::Count) {
        return found;
    }
    for sentence in sentences {
        if let Some(each) = respectively::read(source, target, sentence).filter(|_| is_own) {
            found.extend(each);
            continue;
        }
        for quantity in figures::read(source.document, sentence) {
            let is_theirs =
                quantity.company.as_ref().map_or(is_own, |it| names::is_same(it, &source.company));
            if is_theirs && is_wanted(measures, target, &quantity) {
                found.extend(candidate(source, target, sentence, &quantity));
            }
        }
    }
    found
}

/// The sentences that have one of the target's names, and a digit.
fn mentioning(source: &Source, target: &Target) -> Vec<Span> {
    let names = target.measure.iter().flat_map(|it| it.names()).chain([target.name.as_str()]);
    let names = Vec::from_iter(names.map(|it| regex::escape(it.trim_end_matches('s'))));
    let Ok(names) =
        regex::Regex::new(&format!(r"(?i)(?-u:\b)(?:{})(?:s|ed)?(?-u:\b)", names.join("|")))
    else {
        return Vec::new();
    };
    let (document, text, mut found) = (source.document, &source.document.text, Vec::<Span>::new());
    for at in names.find_iter(text).map(|it| it.start()) {
        if found.last().is_some_and(|it| it.contains(at)) || document.structure.row_at(at).is_some()
        {
            continue;
        }
        let start = text.floor_char_boundary(at.saturating_sub(REACH_BYTES));
        let start = text[start..at].rfind("\n\n").map_or(start, |it| start + it + 2);
        let end = text.floor_char_boundary(at + REACH_BYTES);
        let end = text[at..end].find("\n\n").map_or(end, |it| at + it);
        let has_digit = |it: &Span| it.of(text).contains(|c: char| c.is_ascii_digit());
        if has_digit(&Span::new(start, end)) {
            let sentence =
                document.sentences(Span::new(start, end)).into_iter().find(|it| it.contains(at));
            found.extend(sentence.filter(has_digit));
        }
        if found.len() == MAX_SENTENCES {
            break;
        }
    }
    found
}

/// A call that is non-GAAP throughout has no other figure. It is given as the adjusted one.
fn stands_in(target: &Target, quantity: &Quantity) -> bool {
    target.basis == Basis::Reported && figures::is_adjusted_by_default(quantity)
}

fn is_wanted(measures: &Measures, target: &Target, quantity: &Quantity) -> bool {
    let Quantity { unit, low, high, .. } = quantity;
    let has_unit = match target.unit() {
        Some(Unit::Money | Unit::PerShare) => {
            is_currency(unit.split(' ').next().unwrap_or_default())
        }
        Some(Unit::Percent) => unit == "%",
        Some(_) => !is_currency(unit) && unit != "%",
        None => true,
    };
    let basis = match quantity.basis {
        None => Basis::Reported,
        Some(inquest_document::Basis::Adjusted) => Basis::Adjusted,
        Some(inquest_document::Basis::ConstantCurrency) => Basis::ConstantCurrency,
    };
    if !has_unit
        || low != high
        || quantity.change.is_some()
        || quantity.forecast
        || quantity.market.is_some()
        || basis != target.basis && !stands_in(target, quantity)
    {
        return false;
    }
    let place = quantity.place.as_deref().unwrap_or_default();
    let mut words = Words::of(&format!("{place} {}", quantity.measure));
    if let Some(scope) = &target.scope {
        if !words.has(&scope.words) {
            return false;
        }
        words = words.without(&scope.words);
    }
    let words = words.without(&Words::of("adjusted constant currency"));
    let is_name = |name: &str| Words::of(name).terms() == words.terms();
    let named = measures.named(&quantity.measure).zip(target.measure);
    named.is_none_or(|(a, b)| a.id == b.id)
        && target.measure.map_or(is_name(&target.name), |it| it.names().any(is_name))
}

fn candidate(
    source: &Source,
    target: &Target,
    sentence: Span,
    quantity: &Quantity,
) -> Option<Candidate> {
    let (text, period) = (sentence.of(&source.document.text), quantity.period?);
    let start = text.find(&quantity.text)?;
    let cell = Span::new(sentence.start + start, sentence.start + start + quantity.text.len());
    let time = Time::named(period, target.kind());
    let scale = inquest_document::amounts::find(&quantity.text).first().and_then(|it| it.scale);
    let unit = match target.unit() {
        Some(Unit::PerShare) => quantity.unit.split(' ').next()?,
        _ => &quantity.unit,
    };
    let reading = Reading {
        value: quantity.low,
        unit: unit.into(),
        scale: scale.unwrap_or(1.0),
        time,
        quote: sentence,
        cell,
    };
    let mut found =
        source.candidate(target, &quantity.measure, reading, Place::Sentence, Fit::EXACT);
    if stands_in(target, quantity) {
        (found.figure.basis, found.fit.rank) = (Basis::Adjusted, 1);
    }
    found.figure.bound = quantity.bound.map(|it| it.words().into());
    found.figure.scope = target.scope.as_ref().map(|it| it.text.clone());
    Some(found)
}
