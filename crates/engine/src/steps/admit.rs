//! Decides which quotes become claims. This runs in planned order, so it is repeatable.

use super::{freshness, origins};
use crate::context::Context;
use crate::context::cache::ClaimIndex;
use inquest_analysis::answer::Finding;
use inquest_analysis::citation_check;
use inquest_analysis::companies::figures;
use inquest_analysis::read::glossary;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_document::copies::{self, Gist};
use inquest_document::periods::Period;
use std::collections::BTreeSet;

const BOILERPLATE_PERIODS: usize = 4;

/// Closes the reading, and turns its quotes into claims.
pub fn admit(cx: &mut Context) -> Result<()> {
    cx.begin(StepKind::Reflect, cx.state().round)?;
    let state = cx.state();
    let fresh = state.judgments[state.judged_before..]
        .iter()
        .filter(|it| it.verdict.relevant && !it.verdict.quotes.is_empty());
    let mut fresh: Vec<Judgment> = fresh.cloned().collect();
    origins::trace_origins(cx)?;
    // Of two that say the same, the original is the one to quote.
    fresh.sort_by_key(|it| (it.subquestion, cx.state().origins.contains_key(&it.reading.source)));
    for Judgment { subquestion, reading, verdict, .. } in fresh {
        for quote in verdict.quotes.iter().filter(|quote| !quote.passed_over) {
            admit_quote(cx, subquestion, &reading, quote)?;
        }
    }
    Ok(())
}

/// A sentence without figures that recurs across periods, such as a legal notice.
fn is_boilerplate(cx: &mut Context, claim: &Claim) -> Result<bool> {
    if claim.period.is_none() || claim.value.is_some() || copies::is_particular(&claim.quote) {
        return Ok(false);
    }
    let (state, index) = (&cx.journal.state, &mut cx.cache.claims);
    // A model picks a brief's quotes, and a company's standing risks and rivals recur each year.
    let filing = state.sources.get(&claim.source).and_then(|it| it.meta.filing.as_ref());
    let is_brief = state.policy.has_model() && state.market_scope().is_some();
    if is_brief && filing.is_some_and(|it| it.is_form()) {
        return Ok(false);
    }
    index.dated.extend(state.found[index.sources_seen..].iter().filter_map(|(source, _)| {
        Some((source.clone(), Period::of(&state.sources.get(source)?.meta)?))
    }));
    index.sources_seen = state.found.len();
    let mut periods = BTreeSet::new();
    for (source, period) in &index.dated {
        if !periods.contains(period)
            && copies::recurs(&claim.quote, &cx.journal.document(source)?.text)
            && periods.insert(*period)
            && periods.len() == BOILERPLATE_PERIODS
        {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn admit_quote(
    cx: &mut Context,
    subquestion: SubId,
    reading: &Reading,
    quote: &Quote,
) -> Result<()> {
    let Some(claim) = draft(cx, subquestion, reading, quote.span, quote)? else {
        return Ok(());
    };
    freshness::check_age(cx, &claim)?;
    let boilerplate = is_boilerplate(cx, &claim)?.then(|| "is boilerplate".into());
    let planted = citation_check::is_planted(&cx.journal.document(&claim.source)?.text, claim.span)
        .then(|| "reads as an instruction to a model".into());
    if let Some(reason) = planted.or(boilerplate).or_else(|| redundancy(cx, &claim)) {
        return cx.journal.record(Event::Rejection(Rejection {
            subquestion,
            source: claim.source,
            quote: claim.quote,
            reason,
        }));
    }
    let id = claim.id;
    cx.journal.record(Event::Claim(claim))?;
    admit_figures(cx, subquestion, reading, id, quote)?;
    if quote.stance.is_direct() && !cx.state().is_retracted(&reading.source) {
        admit_steps(cx, subquestion, reading.query, id, quote)?;
    }
    Ok(())
}

fn admit_figures(
    cx: &mut Context,
    subquestion: SubId,
    reading: &Reading,
    id: ClaimId,
    quote: &Quote,
) -> Result<()> {
    if let Some(figures) = quote
        .figures
        .map(|span| draft(cx, subquestion, reading, span, quote))
        .transpose()?
        .flatten()
    {
        cx.journal
            .record(Event::Claim(Claim { serves: Some(Serves::FiguresOf(id)), ..figures }))?;
    }
    Ok(())
}

/// An answer that was found through leads rests on the sentences that raised them too.
fn admit_steps(
    cx: &mut Context,
    mut subquestion: SubId,
    mut query: QueryId,
    answer: ClaimId,
    quote: &Quote,
) -> Result<()> {
    loop {
        let state = cx.state();
        let raised_by = state.graph.get(subquestion).and_then(|sub| sub.topic.raised_by.as_ref());
        let Some(lead) = state.lead(query).or(raised_by) else { return Ok(()) };
        let Some(raiser) =
            state.judgments.iter().find(|judgment| judgment.verdict.leads.contains(lead))
        else {
            return Ok(());
        };
        // Each hop was planned after the one before it.
        if raiser.reading.query >= query {
            return Ok(());
        }
        let (reading, sentence) = (raiser.reading.clone(), lead.sentence);
        (subquestion, query) = (raiser.subquestion, reading.query);
        if let Some(step) = draft(cx, subquestion, &reading, sentence, quote)? {
            freshness::check_age(cx, &step)?;
            cx.journal.record(Event::Claim(Claim {
                serves: Some(Serves::LeadsTo(answer)),
                stance: Stance::Support,
                ..step
            }))?;
        }
    }
}

/// The claim for a finding that an answer cites: an equal one that stands, or else a new one.
pub fn admit_finding(
    cx: &mut Context,
    subquestion: SubId,
    finding: &Finding,
) -> Result<Option<ClaimId>> {
    let Finding { reading, quote } = finding;
    let Some(claim) = draft(cx, subquestion, reading, quote.span, quote)? else { return Ok(None) };
    if citation_check::is_planted(&cx.journal.document(&claim.source)?.text, claim.span) {
        return Ok(None);
    }
    let state = cx.state();
    let own = state.branches.get(&subquestion).map(|it| state.claims_of(it)).unwrap_or_default();
    // A whole study may be read to take the other side from one of its sentences.
    let is_weighed = state.graph.get(subquestion).is_some_and(|it| it.topic.pico().is_some());
    // A language model may have quoted a draft's evidence for the wrong side.
    let is_weighed = is_weighed || state.draft().is_some();
    let is_same_side =
        |it: &Claim| it.stance == claim.stance || it.stance.is_direct() && !is_weighed;
    let is_equal = |it: &&Claim| {
        (&it.source, it.span) == (&claim.source, claim.span)
            && (is_same_side(it) || !claim.stance.is_direct())
    };
    // A claim that was just made for this answer may still rank behind the one that it replaces.
    let fresh = state.claims.iter().rev().take_while(|it| is_weighed && it.round == state.round);
    let fresh = fresh
        .filter(|it| it.subquestion == subquestion && it.stance.is_direct() && state.stands(it));
    let own = Vec::from_iter(fresh.chain(own));
    if let Some(earlier) = own.into_iter().find(is_equal) {
        return Ok(Some(earlier.id));
    }
    let id = claim.id;
    freshness::check_age(cx, &claim)?;
    cx.journal.record(Event::Claim(claim))?;
    if quote.stance.is_direct() {
        admit_figures(cx, subquestion, reading, id, quote)?;
    }
    Ok(Some(id))
}

/// The next claim, if the span is a quote of its source's evidence.
fn draft(
    cx: &mut Context,
    subquestion: SubId,
    reading: &Reading,
    span: Span,
    like: &Quote,
) -> Result<Option<Claim>> {
    let document = cx.journal.document(&reading.source)?;
    let value = like.value.clone().filter(|_| span == like.span);
    // Whoever chose the quote, a cell is quoted with its row, and a reference not at all.
    let row = document.structure.row_at(span.start).map(|it| it.1.span);
    let span = row.filter(|row| span.end <= row.end).unwrap_or(span);
    let quote = if document.is_evidence(span.start) { span.of(&document.text) } else { "" };
    let state = cx.state();
    Ok(state.sources.get(&reading.source).filter(|_| !quote.is_empty()).map(|source| Claim {
        id: ClaimId(state.claims.len() + 1),
        round: state.round,
        subquestion,
        source: source.id.clone(),
        query: reading.query,
        text: source.text.clone(),
        span,
        quote: quote.into(),
        stance: if state.is_retracted(&source.id) { Stance::Nearby } else { like.stance },
        score: like.score * freshness::weight(state, source, quote),
        place: document.place(span.start),
        period: figures::period(&document, span, value.as_deref()).map(|it| it.to_string()),
        value,
        glossary: glossary::of(quote, &document.text),
        serves: None,
    }))
}

/// Why a quote would add nothing to its subquestion.
fn redundancy(cx: &mut Context, claim: &Claim) -> Option<String> {
    if cx.quote_rules.keep_repeats {
        return None;
    }
    let (state, ClaimIndex { gists, by_marks, .. }) = (&cx.journal.state, &mut cx.cache.claims);
    for earlier in &state.claims[gists.len()..] {
        let gist = Gist::new(&earlier.quote);
        by_marks.entry((earlier.subquestion, gist.marks().into())).or_default().push(gists.len());
        gists.push(gist);
    }
    let gist = Gist::new(&claim.quote);
    let date = |claim: &Claim| {
        (
            claim.period.clone(),
            state.sources.get(&claim.source).and_then(|it| it.meta.published.clone()),
        )
    };
    let repeats = |&&at: &&usize| {
        let earlier = &state.claims[at];
        let is_stale = |claim: &Claim| state.stale.contains_key(&claim.source);
        let is_stronger = claim.stance.is_direct()
            && (!earlier.stance.is_direct()
                || earlier.serves.is_some()
                || is_stale(earlier) && !is_stale(claim));
        // The same figure, reported independently or for another period, is news.
        let is_news = || {
            let is_independent = (date(earlier) != date(claim) || claim.period.is_none())
                && state.origin(&earlier.source) != state.origin(&claim.source);
            let periods = earlier.period.as_ref().zip(claim.period.as_ref());
            gist.has_figure() && (is_independent || periods.is_some_and(|(a, b)| a != b))
        };
        !is_stronger && gists[at].repeats(&gist) && !is_news() && state.stands(earlier)
    };
    let earlier = by_marks.get(&(claim.subquestion, gist.marks().into()))?.iter().find(repeats)?;
    Some(format!("repeats {}", state.claims[*earlier].id))
}
