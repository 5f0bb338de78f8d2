//! Applies the policy's `fresh.*` limits to sources, quotes and searches.

use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::freshness::{self, Times};
use jiff::civil::Date;

/// What is left of the score of a quote that is not recent: low enough that the order in
/// which two equal quotes were found does not decide between them.
const NOT_RECENT: f64 = 0.8;

/// Records that a claim's source is stale, if it is.
pub fn check_age(cx: &mut Context, claim: &Claim) -> Result<()> {
    let state = cx.state();
    let months = state.policy.fresh.stale_months;
    if months == 0 || state.stale.contains_key(&claim.source) {
        return Ok(());
    }
    let Some((source, today)) = state.sources.get(&claim.source).zip(today(state)) else {
        return Ok(());
    };
    if freshness::is_older(&source.meta, today, months) != Some(true) {
        return Ok(());
    }
    // A source is stale for the whole run, so any of its quotes may save it.
    let (source, document) = (source.id.clone(), cx.journal.document(&claim.source)?);
    let state = cx.state();
    let judged = state.judgments.iter().filter(|it| it.reading.source == source);
    let quotes = judged.flat_map(|it| &it.verdict.quotes).map(|it| it.span.of(&document.text));
    if quotes.chain([&*claim.quote]).any(|quote| is_ageless(state, &source, quote, today)) {
        return Ok(());
    }
    let published = document.meta.published.as_deref().unwrap_or_default();
    let age = inquest_common::text::count(months as usize, "month");
    let reason = format!("dated {published}, more than {age} before {today}");
    cx.journal.record(Event::Stale(Stale { source, reason }))
}

fn today(state: &State) -> Option<Date> {
    state.start.today.parse().ok()
}

/// Whether a source is foundational, or of a time that was asked about.
fn is_ageless(state: &State, source: &SourceId, quote: &str, today: Date) -> bool {
    // What a source raised was not asked.
    let asked = state.subquestions().map(|(sub, _)| &sub.topic).filter(|it| it.role != Role::Lead);
    let questions = asked.map(|topic| &topic.ask).chain([&state.start.question]);
    let times: Vec<_> = questions.map(|question| Times::new(question, today)).collect();
    state.records(source).any(|Source { meta, .. }| {
        freshness::is_foundational(meta, &state.policy.fresh.foundational)
            || times.iter().any(|times| times.hold(meta, quote))
    })
}

/// What a quote's score is multiplied by, so that of equal quotes the recent one leads.
pub fn weight(state: &State, source: &Source, quote: &str) -> f64 {
    let months = state.policy.fresh.prefer_months;
    let is_behind = |today| {
        freshness::is_older(&source.meta, today, months) != Some(false)
            && !is_ageless(state, &source.id, quote, today)
    };
    if months > 0 && today(state).is_some_and(is_behind) { NOT_RECENT } else { 1.0 }
}

/// The times that a search and its subquestion name, and their words.
fn times(state: &State, subquestion: SubId, proposal: &Proposal) -> Option<(Times, String)> {
    let words = format!("{}. {}", state.graph.get(subquestion)?.topic.ask, proposal.text);
    Some((Times::new(&words, today(state)?), words))
}

/// Whether a search should ask for what is current, naming no time of its own.
pub fn wants_current(state: &State, subquestion: SubId, proposal: &Proposal) -> bool {
    state.policy.fresh.prefer_months > 0
        && times(state, subquestion, proposal).is_some_and(|(times, _)| times.is_present())
}

/// Whether a search is about earnings, launches or deals that may still be in the news.
pub fn wants_news(state: &State, subquestion: SubId, proposal: &Proposal) -> bool {
    let fresh = &state.policy.fresh;
    let is_news = |((times, words), today): ((Times, String), Date)| {
        freshness::is_newsworthy(&words) && !times.ends_before(today.year() - 1)
    };
    (fresh.prefer_months > 0 || fresh.stale_months > 0)
        && times(state, subquestion, proposal).zip(today(state)).is_some_and(is_news)
}
