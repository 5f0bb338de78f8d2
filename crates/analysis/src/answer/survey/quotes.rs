//! The sentences that a survey quotes: a paper's finding, its harms, and its call for more work.

use super::papers::Paper;
use super::vocabulary::WORDS;
use crate::answer::Cite;
use crate::answer::open::Wanted;
use crate::read::roles::{Role, Sentence};
use crate::studies::effects;
use inquest_core::record::{Design, Span};
use inquest_document::words;

/// A longer sentence is a list of figures, or several that could not be parted.
const LONG_BYTES: usize = 450;
/// A shorter one cannot be understood alone.
const FEWEST_WORDS: usize = 5;

fn asks_for_work(text: &str) -> bool {
    WORDS.work.is_in(text) && WORDS.want.is_in(text) && WORDS.further.is_in(text)
}

/// The sentence with the highest worth, and of equals the first.
fn best(paper: &Paper, worth: impl Fn(&Sentence, &str) -> Option<f64>) -> Option<(Span, f64)> {
    let rated = paper.sentences.iter().rev().filter_map(|it| {
        let text = it.span.of(&paper.document().text);
        let worth = worth(it, text).filter(|_| words::spans(text).count() >= FEWEST_WORDS)?;
        Some((it.span, worth - f64::from(text.len() > LONG_BYTES)))
    });
    rated.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// A conclusion that speaks of the topic and of what the title promises, or failing that a result.
pub fn finding(paper: &Paper, wanted: &Wanted) -> Option<Span> {
    let title = words::content_terms(&paper.document().meta.title);
    let worth = |it: &Sentence, text: &str| {
        let terms = words::term_set(text);
        let of_title = title.iter().filter(|term| terms.contains(*term)).count();
        let worth = 0.8 * f64::from(it.role == Role::Conclusion)
            + 0.3 * f64::from(it.role == Role::Result)
            + wanted.share(&terms)
            + 0.5 * of_title as f64 / title.len().max(1) as f64
            - f64::from(asks_for_work(text) || WORDS.unknowns.is_in(text));
        (it.role.asserts() && text != paper.document().meta.title).then_some(worth)
    };
    best(paper, worth).map(|it| it.0)
}

/// Named or counted harms come before a bare "well tolerated".
pub fn harms(papers: &[Paper], most: usize) -> Vec<Cite> {
    one_each(papers, most, |paper| {
        let span = effects::harms(paper.document())?;
        let text = span.of(&paper.document().text);
        let is_weak = WORDS.reassurances.is_in(text) || text.len() > LONG_BYTES;
        Some((span, f64::from(text.contains('%')) / 2.0 - f64::from(is_weak)))
    })
}

/// What an introduction calls unknown is what its own study went on to settle, so it is no gap.
pub fn calls(papers: &[Paper], most: usize) -> Vec<Cite> {
    let worth = |it: &Sentence, text: &str| {
        let is_closing = matches!(it.role, Role::Conclusion | Role::Outlook);
        (is_closing && (asks_for_work(text) || WORDS.unknowns.is_in(text))).then_some(0.0)
    };
    one_each(papers, most, |paper| best(paper, worth))
}

/// A sentence of each paper, the worthiest first, and of equals the stronger paper's.
fn one_each(
    papers: &[Paper],
    most: usize,
    choose: impl Fn(&Paper) -> Option<(Span, f64)>,
) -> Vec<Cite> {
    let mut found = Vec::from_iter(papers.iter().filter_map(|paper| {
        let (span, worth) = choose(paper)?;
        Some((paper, span, worth - f64::from(paper.design() == Some(Design::Opinion))))
    }));
    found.sort_by(|a, b| b.2.total_cmp(&a.2));
    found.iter().take(most).map(|(paper, span, _)| paper.cite(*span)).collect()
}
