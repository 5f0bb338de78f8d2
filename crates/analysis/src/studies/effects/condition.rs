//! Tells a condition that is treated from an outcome that is measured.

use super::paper::Paper;
use super::phrase::Phrase;
use super::tokens::Token;
use super::vocabulary::{WORDS, valence};
use inquest_core::record::Document;

const WHOLE: f64 = 0.85;

/// Whether the paper speaks of "patients with" it or of "treating" it. A name such as "pain" is
/// also an outcome, and is read as one.
pub fn is_condition(name: &str, document: &Document) -> bool {
    let paper = Paper::new(document);
    let phrase = Phrase::new(name, &paper);
    let treats = |tokens: &[Token]| {
        WORDS.treating.find_all(tokens).any(|words| {
            let rest = &tokens[words.end..];
            let run = &rest[..rest.iter().take_while(|it| it.is_content()).count()];
            let hits = phrase.hits(run);
            phrase.cover(&hits) >= WHOLE
                && (0..run.len()).all(|at| hits.iter().any(|it| it.at.contains(&at)))
        })
    };
    valence(&phrase.tokens) == 0.0 && paper.own_words().any(treats)
}

/// Whether the paper names it where it says what it studied.
pub fn is_of(name: &str, document: &Document) -> bool {
    let paper = Paper::new(document);
    let phrase = Phrase::new(name, &paper);
    let mut lines = std::iter::once(&paper.title[..]).chain(paper.setup());
    lines.any(|it| phrase.cover(&phrase.hits(it)) >= WHOLE)
}
