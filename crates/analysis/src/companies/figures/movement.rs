//! Whether an amount is a level or a change, and which way it went.

use super::amounts::{Amount, POINTS};
use super::binding::Binding;
use super::phrases;
use super::sentence::Sentence;
use super::{bounds, links, measures};
use inquest_common::pattern;
use inquest_core::record::{Change, Metric, Quantity, Span};
use inquest_document::words::listed;

/// Gives a figure its measure, as a level or a change. `None` if the unit does not suit the measure.
pub fn apply(
    sentence: &Sentence,
    amount: &Amount,
    bound: &Binding,
    last: Option<&Quantity>,
    plain: &Quantity,
) -> Option<Quantity> {
    let Quantity { text, low, high, slack, unit, .. } = plain.clone();
    let mut figure =
        Quantity { text, low, high, slack, bound: plain.bound, unit, ..bound.of.clone() };
    let (lead, after) =
        (sentence.between(bound.lead, amount.span.start), sentence.after(amount.span.end));
    let lead = lead.rsplit([';']).next().unwrap_or_default();
    let moved = pattern!(r"^ +(?:[a-z]+ +){1,4}?(growth|decline|increase)\b")
        .captures(after)
        .filter(|_| !bound.follows && bound.lead <= amount.span.start && amount.is_rate());
    let grown = pattern!(r"\b(growth|grew|grow|increased?|declined?) +(?:in +|its +|our +)?(?:[a-z]+ +){1,3}(?:of|was|by)? *$").captures(sentence.between(0, amount.span.start));
    let same_unit =
        last.filter(|it| bound.follows && it.unit == figure.unit && it.change.is_some());
    let mut direction = links::direction_after(after).or(links::direction(lead));
    if amount.is_rate() {
        direction = direction.or_else(|| links::direction(&moved.or(grown)?[1]));
        direction = direction
            .or(same_unit.map(|it| if links::is_base(lead) { 1.0 } else { it.high.signum() }));
    }
    let is_ratio = matches!(figure.metric, Metric::Share | Metric::Margin)
        || figure.measure.starts_with("adoption") && amount.is_rate();
    let preposition = links::preposition(lead);
    let is_reached =
        listed("to from at reach reached reaching hit was were is versus with", preposition)
            || links::is_base(lead);
    let is_change = match amount.unit.as_str() {
        POINTS => true,
        "%" if !is_ratio => true,
        _ => {
            direction.is_some()
                && !is_reached
                && (links::direction_after(after).is_some()
                    || listed("by of between", preposition)
                    || links::direction(preposition).is_some())
        }
    };
    let is_part = amount.is_rate()
        && after.starts_with(" of ")
        && figure.metric != Metric::Share
        && !figure.measure.starts_with("adoption");
    let is_part =
        is_part || pattern!(r"\bas a (?:%|percent(?:age)?|share) of").is_match(&sentence.lower);
    let is_adjusted = measures::note(after).is_none()
        && pattern!(r"^ (?:excluding|on a comparable|when adjust|adjusted for|greater|more than)")
            .is_match(after)
        || is_change && pattern!(r"(?:^|currency |, )when adjust").is_match(&sentence.lower);
    // "The low 20 percent range" is not 20 percent.
    let is_vague =
        after.starts_with(" range") && pattern!(r"\b(?:low|mid|high)[ -]$").is_match(lead);
    let is_its_noun = listed("employees units", &figure.unit)
        || figure.measure.ends_with(&figure.unit)
        || figure.measure.ends_with("base") && figure.unit == "seats";
    let is_counted = matches!(figure.metric, Metric::Headcount | Metric::Adoption);
    if figure.metric == Metric::Margin
        && (amount.is_money() || is_change && amount.unit == "%")
        && figure.measure.contains("gross margin")
    {
        (figure.metric, figure.measure) =
            (Metric::Profit, figure.measure.replace("gross margin", "gross profit"));
    }
    let suits = match () {
        () if is_adjusted || is_vague => false,
        () if amount.unit == POINTS => is_ratio,
        () if amount.is_rate() => !is_part,
        () if amount.is_money() => {
            !is_counted && !matches!(figure.metric, Metric::Share | Metric::Margin)
        }
        () => is_counted && is_its_noun && (figure.company.is_some() || figure.market.is_some()),
    };
    let is_anchored = figure.company.is_some() || figure.market.is_some();
    if !suits
        || !is_anchored && (!amount.is_money() && figure.metric != Metric::Revenue || bound.is_loss)
    {
        return None;
    }
    if figure.unit.is_empty() {
        figure.unit =
            figure.measure.rsplit(' ').next().unwrap_or_default().replace("base", "units");
    }
    let mut sign = if bound.is_loss && amount.is_money() { -1.0 } else { 1.0 };
    if is_change {
        sign = direction?;
        figure.change = Some(
            kind(sentence, amount, bound.lead)
                .or(same_unit.and_then(|it| it.change))
                .unwrap_or(Change::Growth),
        );
    }
    if sign < 0.0 && figure.low >= 0.0 {
        (figure.low, figure.high) = (-figure.high, -figure.low);
        figure.bound = figure.bound.map(bounds::opposite);
    }
    if let Some((note, _)) = measures::note(after).filter(|it| !figure.measure.contains(&it.0)) {
        figure.measure = format!("{} {note}", figure.measure);
    }
    Some(figure)
}

fn kind(sentence: &Sentence, amount: &Amount, lead: usize) -> Option<Change> {
    let after = phrases::head(&sentence.lower[amount.span.end..], 40);
    let after = after
        .split([',', ';'])
        .next()
        .unwrap_or_default()
        .split(" and ")
        .next()
        .unwrap_or_default();
    let words = format!("{} {after}", Span::new(lead, amount.span.start).of(&sentence.lower));
    let has_span = pattern!(r"\b(?:through|until|between|to|by|since|over the) (?:fy|fiscal )?(?:20[0-9]{2}|next|past|last)").is_match(&sentence.lower);
    match () {
        () if pattern!(r"\b(?:cagr|compound)").is_match(&words) => Some(Change::Cagr),
        () if has_span && pattern!(r"\b(?:annually|annual (?:growth )?rate|(?:a|per|each) (?:year|annum)(?: *$| (?:to|through|until|between|from|over|since)))").is_match(&words) => Some(Change::Cagr),
        () if pattern!(r"\b(?:sequential|quarter[ -]o[a-z]+[ -]quarter|qoq|(?:prior|previous|last|preceding) quarter)").is_match(&words) => Some(Change::Sequential),
        () => None,
    }
}
