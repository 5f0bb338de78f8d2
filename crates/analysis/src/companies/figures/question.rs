//! What figure a question asks for.

use super::context::Context;
use super::measures::{MARKET_SIZE, Mention};
use super::sentence::Sentence;
use super::subject::Subject;
use super::time::{self, When};
use inquest_common::pattern;
use inquest_core::record::{Change, Document, Metric, Quantity};
use inquest_document::firms::firm;

/// The metric is `Other` if it asks for no business figure. The value is empty.
pub fn asked(question: &str) -> Quantity {
    let document = Document::default();
    let context = Context::new(&document, 0);
    // A short question carries its topic in brackets, which are no aside here.
    let question = question.replace(['(', ')'], ",");
    let sentence = Sentence::new(&question, &[], &context);
    let lower = &sentence.lower;
    let mut asked = Quantity::default();
    let Some(subject) = subject(&sentence) else { return asked };
    if subject.describe(&sentence, 0, &mut asked).is_none() {
        return Quantity::default();
    }
    if asked.metric != Metric::MarketSize && asked.company.is_none() {
        // "How much revenue did Norvik make?" names the company last.
        let name = sentence.names.iter().find(|it| it.start >= subject.span.end);
        asked.company = name.map(|it| firm(it.of(&question)));
    }
    let is_everyday = matches!(
        asked.metric,
        Metric::Adoption | Metric::Headcount | Metric::Share | Metric::Price | Metric::Funding
    );
    if is_everyday && asked.company.is_none() && asked.market.is_none() {
        return Quantity::default();
    }
    asked.place = sentence.places.first().map(|it| it.0.into());
    let mut times = sentence.times.iter().filter_map(|it| match it.when {
        When::At(period) => Some((period, it.is_base)),
        _ => None,
    });
    (asked.since, asked.period) = match (times.next(), times.next()) {
        (Some((a, _)), Some((b, _))) => (Some(a.min(b)), Some(a.max(b))),
        (Some((since, true)), None) => (Some(since), None),
        (only, _) => (None, only.map(|it| it.0)),
    };
    let is_level = pattern!(r"\b(?:how (?:large|big)|size|worth)\b").is_match(lower);
    let is_change = pattern!(
        r"\b(?:cagr|compound|growth|how (?:fast|quickly|much)\b.*\b(?:grow[a-z]*|shrink[a-z]*|rise|fall))\b"
    );
    asked.change = (!is_level && is_change.is_match(lower)).then_some(Change::Growth);
    asked.forecast = time::looks_ahead(lower);
    asked
}

fn subject(sentence: &Sentence) -> Option<Subject> {
    let lower = &sentence.lower;
    let counts = pattern!(r"\bhow (?:many|has|have)|\bnumber of\b").is_match(lower);
    let is_asked = |it: &&Mention| match it.measure {
        MARKET_SIZE => false,
        "users" | "customers" | "members" | "seats" | "subscribers" => counts,
        "headcount" => counts || !matches!(it.span.of(lower), "staff" | "employees"),
        "net profit" => it.span.of(lower) != "loss",
        _ => true,
    };
    let sized = pattern!(r"\b(?:large|big|size|sized|worth|value|valued|grow[a-z]*|grew|cagr|forecast|changed?|reach)\b").is_match(lower);
    let market = sentence.mentions.iter().find(|it| it.measure == MARKET_SIZE && sized);
    Some(Subject::new(sentence, *sentence.mentions.iter().find(is_asked).or(market)?))
}
