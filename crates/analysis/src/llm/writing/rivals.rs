//! The other figures that a cell's quotes offer for its place. A row and a column say so little
//! that the gate may pass any of them, and then its passing one shows nothing.

use crate::citation_check::Offer;
use inquest_common::regex;
use inquest_core::state::State;
use inquest_document::amounts::{self, Amount};
use std::collections::HashSet;

const MAX_RIVALS: usize = 16;

fn is_year(amount: &Amount) -> bool {
    let is_bare = amount.unit.is_none() && amount.currency.is_none() && amount.decimals == 0;
    is_bare && (1900.0..2100.0).contains(&amount.number)
}

fn digits<'a>(amount: &Amount, text: &'a str) -> Option<regex::Match<'a>> {
    regex!(r"[0-9]+(?:[,.][0-9]+)*").find_at(text, amount.span.start)
}

/// An entry's text, with each like figure of its quotes in place of its own first one.
pub fn of(state: &State, offer: &Offer) -> Vec<String> {
    let text = &offer.text;
    let Some(own) = amounts::find(text).into_iter().find(|it| !is_year(it)) else {
        return Vec::new();
    };
    let Some(place) = digits(&own, text) else { return Vec::new() };
    let (mut seen, mut rivals) = (HashSet::from([place.as_str()]), Vec::new());
    for claim in offer.cites.iter().filter_map(|id| state.claim(id.trim().parse().ok()?)) {
        let quote = &claim.quote;
        let is_level =
            |it: &Amount| regex!(r"^\s*(?:CI|confidence)").is_match(&quote[it.span.end..]);
        let is_like = |it: &Amount| {
            it.unit == own.unit && it.number != own.number && !is_year(it) && !is_level(it)
        };
        let like = amounts::find(quote).into_iter().filter(is_like);
        for other in like.filter_map(|it| digits(&it, quote)).filter(|it| seen.insert(it.as_str()))
        {
            rivals.push([&text[..place.start()], other.as_str(), &text[place.end()..]].concat());
        }
    }
    rivals.truncate(MAX_RIVALS);
    rivals
}
