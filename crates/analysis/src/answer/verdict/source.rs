//! Gathers the passages by origin, and measures how exactly each origin matches the question.

use crate::answer::{Evidence, Judged};
use crate::question::{Need, ParsedQuestion, TextTerms};
use crate::read::weights::probability;
use inquest_document::language;

/// A long document is read from this many of its passages.
const PASSAGES: usize = 3;
/// The reader may overrule the judge on a passage that scored this much.
const LEAST_SCORE: f64 = 0.25;
/// What a point of the reranker's score, and all of the question's words, add to a match.
const A_POINT: f64 = 0.3;
const ALL_WORDS: f64 = 4.0;
const STALE: f64 = 1.0;

pub struct Source<'a> {
    /// Of one document, best first.
    pub passages: Vec<&'a Judged>,
    /// The terms of those passages, their headings and the title.
    pub seen: TextTerms,
    /// The reranker's score of the best passage.
    pub rerank: f64,
    /// The share of the question's words that it has. Rare words count for more.
    pub coverage: f64,
}

impl Source<'_> {
    /// From 0 to 1. It levels off, since past a good match a better one makes a reading no surer.
    pub fn fit(&self, is_one_work: bool) -> f64 {
        // "Was it blinded?" says too little for the reranker, and needs no more of the only work.
        let least = if is_one_work { 5.0 * self.coverage.powi(4) } else { f64::MIN };
        probability(0.9 * self.rerank.max(least) + 3.0 * self.coverage - 4.0)
    }

    /// The logarithm of its weight.
    pub fn strength(&self) -> f64 {
        A_POINT * self.rerank + ALL_WORDS * self.coverage
            - STALE * f64::from(self.passages[0].is_stale)
    }
}

pub fn best_first<'a>(ask: &ParsedQuestion, evidence: &'a Evidence) -> Vec<Source<'a>> {
    let all = Vec::from_iter(evidence.passages.iter().map(|it| (it, terms(it))));
    let rarity = |need: &Need| {
        let holders = all.iter().filter(|it| need.is_met(&it.1)).count();
        need.weight * (2.0 - holders as f64 / all.len() as f64)
    };
    let weights = Vec::from_iter(ask.needs.iter().map(rarity));
    let mut sources: Vec<Source> = Vec::new();
    for (judged, seen) in all.into_iter().filter(|it| may_decide(ask, it.0)) {
        let rerank = judged.verdict.signals.get("rerank").map_or(0.0, |it| it * 10.0);
        let Some(own) = sources.iter_mut().find(|it| it.passages[0].origin == judged.origin) else {
            let met = ask.needs.iter().zip(&weights).filter(|it| it.0.is_met(&seen));
            let coverage = met.map(|it| it.1).sum::<f64>() / weights.iter().sum::<f64>().max(0.1);
            sources.push(Source { passages: vec![judged], seen, rerank, coverage });
            continue;
        };
        let is_same = own.passages[0].passage.reading.source == judged.passage.reading.source;
        if is_same && own.passages.len() < PASSAGES {
            own.passages.push(judged);
            own.seen = own.seen.with(&seen);
        }
    }
    sources.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    sources
}

fn terms(judged: &Judged) -> TextTerms {
    let (passage, document) = (&judged.passage, &judged.passage.document);
    let heading = document.heading(passage.reading.passage.start).unwrap_or_default();
    TextTerms::new(&format!("{} {heading} {}", document.meta.title, passage.text()))
}

fn may_decide(ask: &ParsedQuestion, judged: &Judged) -> bool {
    // The judge also scores a passage low for being of another period, which the reader cannot see.
    let is_near = judged.verdict.score >= LEAST_SCORE && ask.period.is_none();
    // One company's filing says "we" just as another's does.
    let is_of_another = judged.passage.document.meta.filing.as_ref().is_some_and(|filing| {
        let ticker = filing.ticker.as_deref().unwrap_or_default();
        let own = TextTerms::new(&format!("{} {ticker}", filing.company));
        let named = || ask.needs.iter().filter(|need| need.in_name);
        let is_own = ask.needs.iter().any(|need| need.is_met(&own));
        !is_own && !named().all(|need| need.is_met(&TextTerms::new(judged.passage.text())))
    });
    (judged.verdict.relevant || is_near)
        && !is_of_another
        && ask.foreign.or_else(|| language::foreign(judged.passage.text())).is_none()
}
