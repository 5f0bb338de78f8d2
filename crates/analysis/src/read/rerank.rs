//! Scores passages and sentences with the reranker.

use super::view::View;
use crate::question::TextTerms;
use inquest_core::record::Failure;
use inquest_inference::Reranker;

/// A passage is unlikely if it has less than this share of the best one's question words.
const UNLIKELY: f64 = 0.6;
/// If its best sentence scores this much, the whole passage is scored after all.
const PROMISING: f64 = 0.0;

/// Sorts items best first. `worth` gets each with the score of its `text`, and may keep that.
pub fn sort<T>(
    reranker: &dyn Reranker,
    question: &str,
    items: &mut Vec<T>,
    text: impl Fn(&T) -> String,
    worth: impl Fn(&mut T, f64) -> f64,
) -> Result<(), Failure> {
    let pairs = Vec::from_iter(items.iter().map(|it| (question.into(), text(it))));
    let scored = reranker.rerank(&pairs)?.into_iter().zip(items.drain(..));
    let mut ranked = Vec::from_iter(scored.map(|(score, mut it)| (worth(&mut it, score), it)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    items.extend(ranked.into_iter().map(|it| it.1));
    Ok(())
}

/// The model's time grows with each word, so an unlikely passage is first scored by one sentence.
pub(super) fn passages(reranker: &dyn Reranker, views: &mut [&mut View]) -> Result<(), Failure> {
    let coverage = |view: &View| view.ask.coverage(&view.seen);
    // A lead's passages are read for a question of their own.
    let is_direct = |view: &View| view.passage.lead.is_none();
    let most = views.iter().filter(|it| is_direct(it)).map(|it| coverage(it)).fold(0.0, f64::max);
    let unlikely = views.iter_mut().filter(|it| is_direct(it) && coverage(it) < UNLIKELY * most);
    let (unlikely, pairs): (Vec<_>, Vec<_>) = unlikely
        .filter_map(|view| {
            let pair = view.pair(&view.ask.text, best_sentence(view)?);
            Some((view, pair))
        })
        .unzip();
    for (view, score) in unlikely.into_iter().zip(reranker.rerank(&pairs)?) {
        view.rerank = (score < PROMISING).then_some(score);
    }
    let rest = Vec::from_iter(views.iter_mut().filter(|view| view.rerank.is_none()));
    let pairs = Vec::from_iter(rest.iter().map(|it| it.pair(&it.ask.text, it.passage.text())));
    for (view, score) in rest.into_iter().zip(reranker.rerank(&pairs)?) {
        view.rerank = Some(score);
    }
    Ok(())
}

/// The first sentence with most of the question's words, unless it is half of the passage.
fn best_sentence<'a>(view: &View<'a>) -> Option<&'a str> {
    let (document, passage) = (&view.passage.document, view.passage.reading.passage);
    let sentences = document.sentences(passage).into_iter().map(|it| it.of(&document.text));
    let scored = sentences.map(|it| (view.ask.coverage(&TextTerms::new(it)), it));
    let (_, best) = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (2 * best.len() < passage.len()).then_some(best)
}
