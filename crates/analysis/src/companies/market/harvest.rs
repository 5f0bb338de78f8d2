//! Reading for a brief: quotes every sentence that can fill a cell of its part's tables.

use super::cues::{CUES, Cell, Grid, names_market, names_other_market};
use super::filers;
use super::firms::{is_headline, named_rivals, owner, position};
use crate::companies::figures;
use crate::read::roles;
use crate::{Batch, FOR_FIGURE, Passage};
use inquest_core::record::*;
use std::collections::HashSet;

/// A page up to this size is read whole, since its figures are seldom in one passage.
const PAGE_BYTES: usize = 20_000;
const MAX_QUOTES: usize = 16;
const SCORE: f64 = 0.9;

/// Whether a passage is of an annual report in a brief. No model's score can change what the
/// brief takes from one.
pub fn is_read_by_section(batch: &Batch, passage: &Passage) -> bool {
    batch.topic.market.as_ref().is_some_and(|it| it.theme.is_some())
        && filers::is_annual_report(&passage.document.meta, &passage.document.structure)
}

pub fn harvest(batch: &Batch, verdicts: &mut [Verdict]) {
    super::calls::read_whole(batch, verdicts);
    let Some(scope) = batch.topic.market.as_ref().filter(|it| it.theme.is_some()) else { return };
    let mut reports = HashSet::new();
    for (passage, verdict) in batch.passages.iter().zip(verdicts) {
        let is_report = is_read_by_section(batch, passage);
        let offered = match scope.theme {
            Some(Theme::Competitors) if is_report && reports.insert(&passage.reading.source) => {
                leads(scope, &passage.document)
            }
            Some(Theme::Size) if is_report => sizes(scope, passage),
            _ if is_report => Vec::new(),
            _ => offers(scope, passage),
        };
        verdict.quotes.retain(|_| !is_report);
        // The judge chose its quotes by the part's words alone, so they count only as nearby.
        verdict.quotes.retain(|old| offered.iter().all(|new| new.span != old.span));
        let chosen = verdict.quotes.iter_mut().filter(|it| !it.signals.contains_key(FOR_FIGURE));
        chosen.for_each(|it| (it.stance, it.figures) = (Stance::Nearby, None));
        if !offered.is_empty() {
            (verdict.relevant, verdict.score) =
                (true, verdict.score.max(batch.policy.judge.threshold));
            verdict.reason = format!("it fills a cell of the brief; {}", verdict.reason);
        }
        verdict.quotes.splice(0..0, offered);
    }
}

/// The sentences of a peer's report that lead to its other reports and to its competitors'.
fn leads(scope: &MarketScope, report: &Document) -> Vec<Quote> {
    let Some(own) = filers::in_market(report, &scope.market) else { return Vec::new() };
    let named = filers::competitors(report, &scope.market)
        .into_iter()
        .map(|it| it.0)
        .filter(|it| *it != own);
    [own].into_iter().chain(named).map(|span| Quote::new(span, Stance::Nearby, SCORE)).collect()
}

/// What a report says of the market's size. Its own figures are looked up elsewhere.
fn sizes(scope: &MarketScope, passage: &Passage) -> Vec<Quote> {
    let is_own = inquest_common::regex!(r"(?i)\b(?:our|revenues?|net sales)\b");
    let is_size =
        |said: &str| Grid::Sizing.cells().any(|it| it.fits(said)) || !is_own.is_match(said);
    let mut offered = offers(scope, passage);
    offered.retain(|it| is_size(it.span.of(&passage.document.text)));
    offered
}

fn offers(scope: &MarketScope, passage: &Passage) -> Vec<Quote> {
    let Passage { document, reading, lead, .. } = passage;
    let is_short = document.text.len() <= PAGE_BYTES;
    let within = if is_short { Span::new(0, document.text.len()) } else { reading.passage };
    let title = &document.meta.title;
    let text = format!("{title}. {}", within.of(&document.text));
    let is_in_market = names_market(&text, &scope.market);
    let firms = lead.iter().map(|lead| &lead.name).chain(&scope.company);
    let firms = Vec::from_iter(firms.filter(|firm| position(&text, firm).is_some()).cloned());
    let is_wanted = |span: Span| {
        let sentence = span.of(&document.text);
        // A long document has many subjects, so there a sentence must name the market itself.
        let is_in_market = is_in_market
            && (is_short
                || [sentence, title.as_str()].iter().any(|it| names_market(it, &scope.market)));
        let fills = |cell: &Cell| {
            let whose = |cue: regex::Match| owner(sentence, cue.start(), title, &firms);
            let firm = cell.cue.find(sentence).and_then(whose);
            let is_placed = match cell.table {
                _ if cell.own => firm.is_some() && firm == scope.company.as_deref(),
                Grid::Competitors | Grid::Swot | Grid::Sizing => is_in_market || firm.is_some(),
                Grid::Size => names_market(sentence, &scope.market),
                _ => is_in_market,
            };
            is_placed && cell.fits(sentence)
        };
        let has_figure = |metrics: &[Metric]| {
            let is_placed = |it: &Quantity| match &it.company {
                Some(name) => {
                    is_headline(it, &scope.market)
                        && (is_in_market || firms.iter().any(|firm| super::same_firm(firm, name)))
                }
                None => it.market.as_ref().is_some_and(|it| names_market(it, &scope.market)),
            };
            CUES.quantity.is_match(sentence)
                && figures::read(document, span)
                    .iter()
                    .any(|it| metrics.contains(&it.metric) && is_placed(it))
        };
        let mut cells = CUES.cells.iter().filter(|it| Some(it.table.theme()) == scope.theme);
        !names_other_market(sentence, &scope.market)
            && (cells.any(fills)
                || match scope.theme {
                    Some(Theme::Size) => has_figure(&[Metric::MarketSize]),
                    Some(Theme::Competitors) => {
                        is_in_market && !named_rivals(sentence).is_empty()
                            || has_figure(&[Metric::Share, Metric::Revenue, Metric::Valuation])
                    }
                    _ => false,
                })
    };
    let quote = |span| {
        let signals = [(FOR_FIGURE.into(), 1.0)].into();
        Quote { signals, ..Quote::new(span, Stance::Support, SCORE) }
    };
    let sentences = roles::sentences(document, within).into_iter();
    let stated =
        sentences.filter(|it| !matches!(it.role, roles::Role::Question | roles::Role::Other));
    stated.map(|it| it.span).filter(|span| is_wanted(*span)).take(MAX_QUOTES).map(quote).collect()
}
