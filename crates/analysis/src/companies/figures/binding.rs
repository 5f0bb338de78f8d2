//! Finds the measure that each amount belongs to.

use super::amounts::Amount;
use super::describe;
use super::goods;
use super::links;
use super::measures::{self, MARKET_SHARE, MARKET_SIZE, Mention};
use super::phrases::{self, blank, tail};
use super::sentence::Sentence;
use super::subject::Subject;
use inquest_common::pattern;
use inquest_core::record::{Metric, Quantity, Span};
use inquest_document::firms::firm;
use inquest_document::words::listed;

/// An amount's measure, before the amount says whether it is a level or a change.
#[derive(Clone)]
pub struct Binding {
    pub of: Quantity,
    /// Where the words that lead to the amount start.
    pub lead: usize,
    pub is_loss: bool,
    /// Whether it takes its measure from the amount before.
    pub follows: bool,
}

/// `last` is the measure of the amount before, which ended at `from`.
pub fn bind(
    sentence: &Sentence,
    amount: &Amount,
    from: usize,
    last: Option<&Binding>,
) -> Option<Binding> {
    let (gap, after) = (sentence.between(from, amount.span.start), sentence.after(amount.span.end));
    let bound = |subject: Subject, lead: usize| {
        let mut of = Quantity::default();
        subject.describe(sentence, from, &mut of)?;
        let is_loss = pattern!("loss|lost").is_match(subject.mention.span.of(&sentence.lower));
        Some(Binding { of, lead, is_loss, follows: false })
    };
    if let Some((market, lead)) = goods::sized(sentence, amount).filter(|_| from == 0) {
        let (metric, measure) = (Metric::MarketSize, MARKET_SIZE.into());
        let of = Quantity { metric, measure, market: Some(market), ..Quantity::default() };
        return Some(Binding { of, lead, is_loss: false, follows: false });
    }
    if let Some(subject) = behind(sentence, amount, from) {
        return bound(subject, from);
    }
    // In "$60 million of currency impact" the amount is of what follows.
    if amount.is_money() && after.starts_with(" of ") {
        return None;
    }
    if let Some(subject) = ahead(sentence, amount, from) {
        let lead = subject.mention.span.end;
        let mut bound = bound(subject, lead)?;
        bound.of.company = bound.of.company.or(last
            .and_then(|it| it.of.company.clone())
            .filter(|_| bound.of.metric != Metric::MarketSize));
        return Some(bound);
    }
    let verb = measures::of_verb(sentence.between(0, amount.span.start));
    let carried = last.and_then(|last| carry(sentence, amount, from, last));
    match verb.filter(|_| amount.is_money()) {
        Some(verb) if carried.as_ref().is_none_or(|it| it.of.metric == Metric::Funding) => {
            let mut bound = bound(Subject::implied(verb), amount.span.start)?;
            if bound.of.company.is_none() && verb.metric == Metric::Valuation {
                bound.of.company = last?.of.company.clone();
            }
            (bound.of.company.is_some() && !gap.contains("deal") && !gap.contains("contract"))
                .then_some(bound)
        }
        _ => carried,
    }
}

/// A measure named in or after the amount: "$910 million in revenue", "4,200 employees".
fn behind(sentence: &Sentence, amount: &Amount, from: usize) -> Option<Subject> {
    let mention = sentence.mentions.iter().find(|it| it.span.end > amount.span.start).copied();
    let before = sentence.between(from, amount.span.start);
    if !amount.is_money() && !amount.is_rate() {
        let has = pattern!(
            r"\b(?:has|have|had|with|employ[a-z]*|serv(?:es|ed|ing|e)|counts?|counted|reached|surpassed|passed|to|of|from|were|are|listed|posted|advertised)$"
        );
        let words = amount.span.of(&sentence.plain_lower);
        let front = pattern!(r"^[^ ]+(?: (?:million|billion|thousand))? ")
            .find(words)
            .map_or(0, |it| it.end());
        let mention = match amount.unit == "employees" {
            true => Mention { metric: Metric::Headcount, measure: "headcount", span: amount.span },
            false => mention.filter(|it| it.span.end == amount.span.end)?,
        };
        let is_cut = pattern!(r"\b(?:cut|cuts|laid|lay|hired|hire|add|added)\b").is_match(before);
        let front =
            Span::new((amount.span.start + front).min(mention.span.start), mention.span.start);
        let is_named = ahead(sentence, amount, from).is_some();
        return (has.is_match(links::preposition(before)) && !is_cut && !is_named)
            .then(|| Subject::counted(mention, front));
    }
    let after = sentence.after(amount.span.end);
    if amount.is_money()
        && let Some(found) = pattern!(r"^ (?:per|a) (?:diluted )?share").find(after)
    {
        let is_earned = sentence
            .mentions
            .iter()
            .any(|it| it.metric == Metric::Profit && it.span.end < amount.span.start);
        let span = Span::new(amount.span.end, amount.span.end + found.end());
        let mention = Mention { metric: Metric::Profit, measure: "earnings per share", span };
        return (is_earned && links::joins(before) && !links::is_base(before))
            .then(|| Subject::implied(mention));
    }
    let mention = mention?;
    let start = phrases::before(&sentence.plain, mention.span.start).start;
    let gap = sentence.between(amount.span.end, start).trim();
    let subject = Subject::new(sentence, mention).starting(amount.span.end);
    let is_next = |words: &str| gap.is_empty() || listed(words, gap);
    if amount.is_money() {
        let is_place = mention.metric == Metric::MarketSize && !gap.is_empty();
        let is_part = pattern!(r"\b(?:includ[a-z]+|by|additional|incremental|contributed|added)\b")
            .is_match(tail(before, 30));
        let is_counted =
            matches!(mention.metric, Metric::Adoption | Metric::Headcount | Metric::Share);
        let is_last = !pattern!(r"^ (?:impact|benefit|deferral|headwind|charge|increase|decrease|synerg|opportunit|from|on|was rec|that)").is_match(sentence.after(mention.span.end));
        return (is_next("in of on")
            && !is_place
            && !is_part
            && !is_counted
            && (is_last || mention.metric == Metric::Funding))
            .then_some(subject);
    }
    if mention.measure == MARKET_SIZE
        && pattern!(r"^(?:of|slice of)(?: +(?:the|that|this))?$").is_match(gap)
    {
        let mut subject = subject;
        subject.mention = Mention { metric: Metric::Share, measure: MARKET_SHARE, ..mention };
        return Some(subject);
    }
    let is_ratio =
        matches!(mention.metric, Metric::Share | Metric::Margin) || mention.measure == "adoption";
    let is_moved = pattern!(
        r"^ +(?:increase|rise|jump|growth|decrease|decline|drop|fall) +in +(?:the |its |our )?$"
    )
    .is_match(sentence.between(amount.span.end, start));
    let grows =
        pattern!(r"^ (?:growth|decline|increase)\b").is_match(sentence.after(mention.span.end));
    (amount.unit == "%" && (is_moved || gap.is_empty() && (is_ratio || grows))).then_some(subject)
}

/// A measure named before the amount: "revenue rose to $910 million".
fn ahead(sentence: &Sentence, amount: &Amount, from: usize) -> Option<Subject> {
    let within = |it: &&Mention| from <= it.span.start && it.span.end <= amount.span.start;
    let subjects: Vec<_> =
        sentence.mentions.iter().filter(within).map(|it| Subject::new(sentence, *it)).collect();
    let is_object = |subject: &Subject| {
        let before = tail(sentence.between(0, subject.span.start), 60);
        pattern!(r"\b(?:of|on|to|in|from|for|per) +(?:(?:the|our|its|this) +)?$").is_match(before)
            && !pattern!(r"\b(?:size|value|growth|estimates?|forecasts?|guidance|outlook) (?:of|in|for) +(?:(?:the|our|its) +)?$").is_match(before)
    };
    let fits = |subject: &Subject| {
        let gap = sentence.between(subject.span.end.min(amount.span.start), amount.span.start);
        let is_market = subject.mention.metric == Metric::MarketSize
            || subject.span.of(&sentence.plain_lower).ends_with("market");
        let has_name = sentence
            .names
            .iter()
            .any(|it| subject.span.end <= it.start && it.end <= amount.span.start);
        let has_measure = subjects.iter().any(|it| it.mention.span.start >= subject.span.end);
        !is_object(subject)
            && (links::joins(gap) || is_market && !has_name && !has_measure && links::carries(gap))
    };
    let at = subjects.iter().position(fits)?;
    subjects.into_iter().nth(at)
}

/// The measure of the amount before, if the words between add no other.
fn carry(sentence: &Sentence, amount: &Amount, from: usize, last: &Binding) -> Option<Binding> {
    let mut gap = sentence.between(0, amount.span.start).to_string();
    let mut bound = Binding { lead: from, follows: true, ..last.clone() };
    // The measure of the amount before may have come after it.
    let own = sentence
        .mentions
        .iter()
        .find(|it| it.span.start >= from && it.span.end <= amount.span.start);
    if let Some(own) = own.filter(|it| {
        last.of.measure.ends_with(it.measure)
            || it.measure == MARKET_SIZE && last.of.market.is_some()
    }) {
        let words = Subject::new(sentence, *own).span;
        blank(&mut gap, Span::new(words.start.max(from), words.end.min(amount.span.start)));
    }
    if let Some((_, length)) = measures::note(sentence.after(from)) {
        blank(&mut gap, Span::new(from, from + length));
    }
    // "Keyhaven held 31%, ahead of Latchly with 22%".
    let rival = sentence.names.iter().rfind(|it| it.start >= from && it.end <= amount.span.start);
    if let Some(name) =
        rival.filter(|_| sentence.context.issuer.is_none() && last.of.company.is_some())
    {
        bound.of.company = Some(firm(name.of(&sentence.plain)));
        bound.lead = name.end;
        return links::joins(sentence.between(name.end, amount.span.start)).then_some(bound);
    }
    let gap = Span::new(from, gap.len()).of(&gap);
    let is_size = last.of.metric == Metric::MarketSize
        && describe::actor(sentence, from, amount.span.start).is_none();
    (links::joins(gap) || is_size && own.is_none() && links::carries(gap)).then_some(bound)
}
