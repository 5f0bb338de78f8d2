//! Records a brief's tables and findings, with claims for what it takes from annual reports.

use super::{admit, answer};
use crate::context::Context;
use inquest_analysis::answer::{Finding, brief};
use inquest_analysis::companies::market::{self, filers};
use inquest_analysis::llm::filling;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

const SCORE: f64 = 0.9;

pub async fn record(cx: &mut Context, scope: &MarketScope) -> Result<()> {
    let (filed, mut digest, confidence) = read_reports(cx, scope)?.unwrap_or_default();
    let (mut tables, lacks) = market::tables(cx.state(), !filed.is_empty());
    tables.splice(0..0, filed);
    digest.missing.splice(0..0, lacks.missing);
    digest.blanks.extend(lacks.blanks);
    if (&tables, &digest) != (&cx.state().tables, &cx.state().digest) {
        cx.journal.record(Event::Tables(Tables { tables, digest: digest.clone() }))?;
    }
    if digest.findings.is_empty() {
        return Ok(());
    }
    // The parts have new claims to be answered from, and the findings answer the whole.
    answer::answer(cx).await?;
    let mut seen = HashSet::new();
    let claims = digest.findings.iter().flat_map(|it| it.claims.iter().copied());
    let best = Answer {
        kind: AnswerKind::Summary,
        text: Vec::from_iter(digest.findings.iter().map(|it| it.text.as_str())).join("\n"),
        confidence,
        claims: claims.filter(|id| seen.insert(*id)).collect(),
        items: digest.findings.clone(),
        model: "annual_reports".into(),
        ..Answer::default()
    };
    cx.journal.record(Event::Answer(Attempt {
        subquestion: SubId::ROOT,
        round: cx.state().round,
        best: Some(best),
        missing: None,
        closest: Vec::new(),
        hops: Vec::new(),
        left_out: Vec::new(),
    }))
}

/// Records the tables again, if the model's checked cells add to them.
pub fn fill(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let filled = state.prose.as_ref().map(|prose| filling::filled(state, prose));
    match filled.filter(|it| (&it.tables, &it.digest) != (&state.tables, &state.digest)) {
        Some(tables) => cx.journal.record(Event::Tables(tables)),
        None => Ok(()),
    }
}

/// The tables, the digest and its confidence, if any report is about the market.
fn read_reports(
    cx: &mut Context,
    scope: &MarketScope,
) -> Result<Option<(Vec<Table>, Digest, f64)>> {
    let readings = reports(cx.state());
    let documents = readings.iter().map(|it| cx.journal.document(&it.source));
    let documents = documents.collect::<Result<Vec<_>>>()?;
    let (request, policy) = (cx.state().start.asked().to_string(), cx.state().policy.clone());
    let mut failure = None;
    let mut claim = |theme, (at, span): (usize, Span)| {
        let reading = Reading { passage: span, ..readings[at].clone() };
        let finding = Finding { reading, quote: Quote::new(span, Stance::Support, SCORE) };
        let part = part(cx.state(), theme)?;
        admit::admit_finding(cx, part, &finding).unwrap_or_else(|error| {
            failure = Some(error);
            None
        })
    };
    let sheet = brief::read(&request, scope, &policy, &documents, &mut claim);
    let read = sheet.map(|it| (it.tables, it.digest, it.confidence));
    if let Some(error) = failure {
        return Err(error);
    }
    let place = |(theme, table)| Table { subquestion: part(cx.state(), theme), ..table };
    Ok(read.map(|(tables, digest, sure)| (tables.into_iter().map(place).collect(), digest, sure)))
}

/// A reading of each annual report that was found, and that nobody ruled out.
fn reports(state: &State) -> Vec<Reading> {
    // A judge other than the mind's own has the last word.
    let is_final = state.start.inputs.judge.is_some();
    let is_usable = |id: &SourceId| {
        let is_overruled =
            state.branches.values().any(|it| it.overruled.get(id).is_some_and(|it| !it.relevant));
        state.sources.get(id).is_some_and(|it| filers::is_annual_report(&it.meta, &it.structure))
            && (!is_final || state.is_relevant(id))
            && !is_overruled
            && !state.excluded.contains_key(id)
            && !state.is_retracted(id)
    };
    let mut seen = HashSet::new();
    let readings = state.judgments.iter().map(|it| &it.reading);
    readings.filter(|it| seen.insert(&it.source) && is_usable(&it.source)).cloned().collect()
}

/// The part that a theme's tables go under. Buyers and risks bear on strategy, if they have none.
fn part(state: &State, theme: Theme) -> Option<SubId> {
    let is_strategic = matches!(theme, Theme::Buyers | Theme::Risks);
    state.part_on(theme).or_else(|| state.part_on(Theme::Strategy).filter(|_| is_strategic))
}
