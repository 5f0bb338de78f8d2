//! The sentences of a few passages, joined into one text that fits a reader's window.

use crate::Passage;
use crate::read::rerank;
use inquest_core::record::{Failure, Span};
use inquest_document::words;
use inquest_inference::Models;

/// About 450 tokens.
const BYTES: usize = 1900;
/// One passage alone gets no more than this: a reader does better on less.
const PASSAGE_BYTES: usize = 1100;
/// The reranker sees no more of a passage's sentences than this.
const MAX_SENTENCES: usize = 30;
const TITLE_BYTES: usize = 150;
/// From this likeness on, a generated word is the text's, less a letter that the model lacks.
const SAME_WORD: f64 = 0.75;

pub struct Excerpt {
    pub text: String,
    pub pieces: Vec<Piece>,
}

/// A sentence, or a title. A title is cited by its passage's first sentence.
#[derive(Clone, Copy)]
pub struct Piece {
    /// An index into the passages.
    pub passage: usize,
    /// In the passage's document.
    pub sentence: Span,
    /// In the excerpt.
    pub span: Span,
    pub is_title: bool,
}

impl Excerpt {
    pub fn new(models: &Models, question: &str, passages: &[&Passage]) -> Result<Self, Failure> {
        let mut excerpt = Self { text: String::new(), pieces: Vec::new() };
        for (at, passage) in passages.iter().enumerate() {
            let share = BYTES.saturating_sub(excerpt.text.len()) / (passages.len() - at);
            let sentences = best_sentences(models, question, passage, share.min(PASSAGE_BYTES))?;
            let (title, text) = (&passage.document.meta.title, &passage.document.text);
            if let Some(&first) = sentences.first().filter(|_| !title.is_empty()) {
                excerpt.push(at, first, &title[..title.floor_char_boundary(TITLE_BYTES)], true);
            }
            sentences.into_iter().for_each(|it| excerpt.push(at, it, it.of(text), false));
        }
        Ok(excerpt)
    }

    fn push(&mut self, passage: usize, sentence: Span, text: &str, is_title: bool) {
        let start = self.text.len();
        self.text.push_str(text);
        self.pieces.push(Piece {
            passage,
            sentence,
            span: Span::new(start, self.text.len()),
            is_title,
        });
        self.text.push_str(if is_title { ": " } else { " " });
    }

    /// The piece that holds all of a span.
    pub fn piece(&self, span: Span) -> Option<Piece> {
        self.pieces
            .iter()
            .copied()
            .find(|it| it.span.contains(span.start) && span.end <= it.span.end)
    }

    /// Every place where the words of a generated answer stand.
    pub fn places(&self, answer: &str) -> Vec<Span> {
        let folded = |text: &str| {
            Vec::from_iter(words::spans(text).map(|span| (span, words::fold(span.of(text)))))
        };
        let (wanted, all) = (folded(answer), folded(&self.text));
        let is_same = |a: &str, b: &str, written: &str| {
            a == b || !written.is_ascii() && strsim::normalized_levenshtein(a, b) >= SAME_WORD
        };
        let matches = |run: &&[(Span, String)]| {
            run.iter().zip(&wanted).all(|(own, it)| is_same(&own.1, &it.1, own.0.of(&self.text)))
        };
        if wanted.is_empty() {
            return Vec::new();
        }
        let runs = all.windows(wanted.len()).filter(matches);
        let spans = runs.map(|run| self.with_signs(run[0].0.start, run[run.len() - 1].0.end));
        spans.filter(|&span| self.piece(span).is_some()).collect()
    }

    /// Takes in the signs that belong to the words: a currency, a per cent, half of a pair of marks.
    fn with_signs(&self, start: usize, end: usize) -> Span {
        let start = self.text[..start].trim_end_matches(['$', '€', '£', '¥']).len();
        let (own, after) = (&self.text[start..end], &self.text[end..]);
        let opens = self.text[..start].ends_with('"') && own.matches('"').count() == 1;
        let closes = after.starts_with(')') && own.matches('(').count() > own.matches(')').count();
        Span::new(start - usize::from(opens), end + usize::from(closes || after.starts_with('%')))
    }
}

/// In the text's order. The first sentence always stays, since it says what the rest are about.
fn best_sentences(
    models: &Models,
    question: &str,
    passage: &Passage,
    bytes: usize,
) -> Result<Vec<Span>, Failure> {
    let text = &passage.document.text;
    let mut sentences = passage.document.sentences(passage.reading.passage);
    if sentences.iter().map(|it| it.len()).sum::<usize>() <= bytes || sentences.len() < 2 {
        return Ok(sentences);
    }
    let asked = words::content_terms(question);
    let mut rest = sentences.split_off(1);
    rest.sort_by_cached_key(|it| {
        let terms = words::term_set(it.of(text));
        asked.iter().filter(|term| !terms.contains(*term)).count()
    });
    rest.truncate(MAX_SENTENCES);
    // With the title, a sentence that says "he" is not behind one that repeats the name.
    let title = &passage.document.meta.title;
    let titled = |it: &Span| format!("{title}: {}", it.of(text));
    rerank::sort(models.reranker(), question, &mut rest, titled, |_, score| score)?;
    let mut left = bytes.saturating_sub(sentences[0].len());
    for (at, sentence) in rest.into_iter().enumerate() {
        if at == 0 || sentence.len() <= left {
            left = left.saturating_sub(sentence.len());
            sentences.push(sentence);
        }
    }
    sentences.sort();
    Ok(sentences)
}
