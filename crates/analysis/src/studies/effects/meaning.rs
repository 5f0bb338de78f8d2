//! Asks the reranker whether a sentence gives the outcome in other words.

use super::model;
use super::paper::Paper;
use super::statement::{Statement, set};
use crate::read::weights::probability;
use inquest_core::record::{Failure, Span};
use inquest_inference::Models;

/// With this much of the outcome's words in one statement, no model is needed.
const ENOUGH_COVER: f64 = 0.75;
const MAX_SENTENCES: usize = 5;
const MAX_BYTES: usize = 360;
/// The reranker's score at which a sentence is as likely as not to give the outcome.
const EVEN_SCORE: f64 = -1.0;
/// A match by meaning alone is never taken for a perfect one.
const BEST_FIT: f64 = 0.7;

pub fn add(
    models: &Models,
    paper: &Paper,
    outcome: &str,
    statements: &mut [Statement],
) -> Result<(), Failure> {
    if statements.iter().any(|it| it.fit >= ENOUGH_COVER) {
        return Ok(());
    }
    statements.sort_by(|a, b| model::score(b).total_cmp(&model::score(a)));
    let mut spans: Vec<Span> = Vec::new();
    for statement in statements.iter() {
        if spans.len() < MAX_SENTENCES && !spans.contains(&statement.span) {
            spans.push(statement.span);
        }
    }
    let pairs = Vec::from_iter(spans.iter().map(|span| {
        let text = span.of(&paper.document.text);
        (outcome.to_string(), text[..text.floor_char_boundary(MAX_BYTES)].to_string())
    }));
    for (span, score) in spans.into_iter().zip(models.reranker().rerank(&pairs)?) {
        let meaning = probability((score - EVEN_SCORE) / 2.0);
        let own_best =
            statements.iter().filter(|it| it.span == span).map(|it| it.fit).fold(0.0, f64::max);
        for statement in statements.iter_mut().filter(|it| it.span == span) {
            set(&mut statement.choice, "meaning", meaning);
            let is_ruled_out =
                ["clash", "other_time"].iter().any(|it| statement.choice.contains_key(*it));
            if statement.fit >= own_best && !is_ruled_out {
                statement.fit = statement.fit.max(BEST_FIT * meaning);
            }
        }
    }
    Ok(())
}
