//! Reads the quantities in a sentence: how much, of what, of whom, where and when.
//!
//! A wrong reading makes a false conflict, so an amount whose words are in doubt stays `Other`.

mod amounts;
mod basis;
mod binding;
mod bounds;
mod common_words;
mod context;
mod credit;
mod dating;
mod describe;
mod goods;
mod issuer;
mod links;
pub(crate) mod measures;
mod movement;
mod phrases;
mod question;
mod rows;
mod segment;
mod sentence;
mod subject;
#[cfg(test)]
mod tests;
mod time;
mod vocabulary;

use amounts::Amount;
pub use basis::is_adjusted_by_default;
use binding::Binding;
use context::Context;
use inquest_common::pattern;
use inquest_core::record::{Document, Metric, Period, Quantity, Span};
use inquest_document::firms::same_firm;
pub use issuer::issuer;
pub use question::asked;
use sentence::Sentence;
pub(super) use vocabulary::WORDS;

/// How many sentences back "it" may be followed.
const HOPS: u8 = 2;

/// Every quantity in the sentence, in order.
pub fn read(document: &Document, sentence: Span) -> Vec<Quantity> {
    read_back(document, sentence, HOPS)
}

/// The period that a quote reports on: its document's, unless its result is of another, as a
/// year's total is in the report of a fourth quarter. `value` is the words of the answer.
pub fn period(document: &Document, sentence: Span, value: Option<&str>) -> Option<Period> {
    let reported = Period::of(&document.meta)?;
    let mut cells = document.dated_cells(sentence.start);
    if let Some((period, _)) = cells.find(|it| Some(it.1.of(&document.text)) == value) {
        return Some(period);
    }
    let figures = read(document, sentence);
    let answer = figures.iter().find(|it| Some(&*it.text) == value);
    let answer = answer.or_else(|| figures.iter().find(|it| it.period.is_some()));
    answer.filter(|it| !it.forecast).and_then(|it| it.period).or(Some(reported))
}

fn read_back(document: &Document, span: Span, hops: u8) -> Vec<Quantity> {
    let text = span.of(&document.text);
    if let Some((table, row)) = document.structure.row_at(span.start) {
        let context = Context::new(document, span.start);
        return attributed(rows::read(table, row, &context), &context);
    }
    let flat = text.replace(['\n', '\t'], " ");
    let amounts = amounts::find(&flat);
    let may_be_business = |it: &Amount| it.is_money() || it.unit == "employees";
    // A question states no figure, and a row whose table was not kept cannot be told apart.
    if amounts.is_empty()
        || text.ends_with('?')
        || pattern!(r" — .*: [-−($€£¥]*[0-9]").is_match(text)
        || !amounts.iter().any(may_be_business)
            && !["It ", "That ", "This "].iter().any(|it| flat.starts_with(it))
            && measures::find(&flat.to_ascii_lowercase()).is_empty()
    {
        return amounts.iter().map(|it| it.quantity(text)).collect();
    }
    let context = Context::new(document, span.start);
    attributed(prose(text, &amounts, &context, hops), &context)
}

/// Marks the figures that a company states of itself.
fn attributed(mut figures: Vec<Quantity>, context: &Context) -> Vec<Quantity> {
    for figure in &mut figures {
        figure.company_reported = figure.company.as_ref().is_some_and(|it| context.is_by(it))
            && !context.in_question()
            && figure
                .credit
                .as_ref()
                .zip(figure.company.as_ref())
                .is_none_or(|(a, b)| same_firm(a, b));
    }
    figures
}

fn prose(text: &str, amounts: &[Amount], context: &Context, hops: u8) -> Vec<Quantity> {
    let sentence = Sentence::new(text, amounts, context);
    let before = context.earlier().next().filter(|_| hops > 0 && context.issuer.is_none());
    let earlier = before.map(|it| read_back(context.document, it, hops - 1)).unwrap_or_default();
    let earlier = earlier.iter().find(|it| it.metric != Metric::Other);
    // "It is expected to reach $9 billion" goes on with the figure before.
    let pronoun = pattern!(r"^[ ,]*(?:it|that|this)(?: figure| total| number)?\b")
        .find(&sentence.plain_lower);
    let carried = earlier
        .zip(pronoun)
        .filter(|(it, _)| it.metric == Metric::MarketSize || !sentence.lower.starts_with("it "));
    let mut last = carried.map(|(it, _)| {
        let of = Quantity {
            bound: None,
            change: None,
            period: None,
            since: None,
            credit: None,
            ..it.clone()
        };
        Binding { of, lead: 0, is_loss: false, follows: true }
    });
    let mut from = carried.map_or(0, |it| it.1.end());
    let mut figures: Vec<Quantity> = Vec::new();
    for (at, amount) in amounts.iter().enumerate() {
        let plain = amount.quantity(text);
        let mut bound = binding::bind(&sentence, amount, from, last.as_ref());
        if let Some(bound) = &mut bound {
            let end = amounts.get(at + 1).map_or(text.len(), |it| it.span.start);
            let known = bound.of.place.take().or(last.as_ref().and_then(|it| it.of.place.clone()));
            bound.of.place = place(&sentence, from, amount, end).or(known);
        }
        let figure = bound
            .as_ref()
            .and_then(|it| movement::apply(&sentence, amount, it, figures.last(), &plain));
        figures.push(figure.unwrap_or(plain));
        (last, from) = (bound, amount.span.end);
    }
    let first = figures.iter().find(|it| it.metric != Metric::Other);
    let same = earlier.filter(|it| {
        first.is_some_and(|first| (&first.company, &first.market) == (&it.company, &it.market))
    });
    dating::date(
        &sentence,
        amounts,
        &mut figures,
        same.filter(|it| !it.forecast).and_then(|it| it.period),
    );
    let credit = credited(&sentence, before, same);
    for figure in figures.iter_mut().filter(|it| it.metric != Metric::Other) {
        basis::set(figure, &sentence.lower, context);
        // A company's own report credits nobody by naming itself or its products.
        let is_speaker = sentence.credit.as_ref().is_none_or(|it| it.is_speaker);
        figure.credit = credit.clone().filter(|_| context.issuer.is_none() || !is_speaker);
    }
    figures
}

/// The place named in an amount's clause.
fn place(sentence: &Sentence, from: usize, amount: &Amount, end: usize) -> Option<String> {
    let turn = pattern!(r"[,;]|\b(?:and|driven|led|as|while|with)\b")
        .find(sentence.between(amount.span.end, end));
    let end = turn.map_or(end, |it| amount.span.end + it.start());
    // "German maker Norvik" and "based in Germany" say where a firm is from.
    let is_home = |words: Span| {
        pattern!(r"^ (?:[a-z-]+ ){0,2}(?:maker|firm|company|group|start-?up|vendor|manufacturer|supplier|retailer|rival|giant)\b").is_match(&sentence.lower[words.end..])
            || pattern!(r"\b(?:based|headquartered|founded) in (?:the )?$").is_match(&sentence.lower[..words.start])
    };
    let is_taken = |words: Span| {
        from > 0
            && !sentence.between(from, words.start).contains([',', ';'])
            && words.start < amount.span.start
            && !sentence.between(from, words.start).contains("and")
    };
    let mut places = sentence.places.iter().filter(|it| from <= it.1.start && it.1.end <= end);
    places.rfind(|it| !is_home(it.1) && !is_taken(it.1)).map(|it| it.0.into())
}

/// The firm credited in this sentence, or else in the one before.
fn credited(sentence: &Sentence, before: Option<Span>, same: Option<&Quantity>) -> Option<String> {
    let context = sentence.context;
    let earlier = || {
        let text = before?.of(&context.document.text);
        let amounts = amounts::find(text);
        let credit = Sentence::new(text, &amounts, context).credit?;
        let refers = pattern!(
            r"\b(?:it|they|the (?:firm|report|study|analysts|researchers|consultancy)) (?:also )?(?:said|says|puts?|expects?|estimates?|found|forecasts?|projects?|values?)\b"
        );
        (amounts.is_empty() && !credit.is_speaker || refers.is_match(&sentence.lower))
            .then_some(credit.firm)
    };
    let is_own_count = pattern!(r"\b(?:we|our)\b").is_match(&sentence.lower);
    let own = sentence.credit.as_ref().map(|it| it.firm.clone());
    own.or_else(|| same.and_then(|it| it.credit.clone()).or_else(earlier).filter(|_| !is_own_count))
}
