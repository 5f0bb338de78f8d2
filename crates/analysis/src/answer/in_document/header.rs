//! How well a table's headers fit a question.

use crate::question::look_up::terms::{self, Terms};
use crate::question::look_up::{Ask, VOCABULARY};
use inquest_common::regex;
use inquest_document::{months, words};

/// A row's or a column's headers.
pub struct Header {
    pub text: String,
    pub terms: Terms,
    /// The share of its own label's words that the question lacks, and of those above it.
    pub unasked: f64,
    pub unasked_above: f64,
    /// It holds a statistic that was not asked for.
    pub is_other_statistic: bool,
    /// It holds p values or ratios, to which the unit of a row does not apply.
    pub is_unitless: bool,
}

impl Header {
    pub fn new(path: &[String], ask: &Ask, is_column: bool) -> Self {
        // Footnote marks and group sizes are not what a header is about.
        let noise = regex!(r"\^\S+|\(?\b[nN]\s?=\s?[0-9,]+\)?|\([0-9]\)");
        let path =
            Vec::from_iter(path.iter().map(|it| noise.replace_all(it, "").trim().to_string()));
        let text = path.join("\n");
        // A row's label is the last of its headers that the question names, with those under it.
        let is_named = |it: &String| ask.keys().any(|need| need.is_met(&terms::of(it)));
        let split = path.iter().rposition(is_named).filter(|_| !is_column).unwrap_or(0);
        let statistics = [
            (regex!(r"(?im)^p\W*$|\bp.?val|^sig"), "p significance"),
            (
                regex!(r"(?i)\b(odds|hazard|risk) ratio|\brelative risk|(?-i:\b[OHR]R\b)"),
                "ratio risk or hr rr",
            ),
            (regex!(r"(?i)\b(no|without) \p{L}|\bnon-"), "no not without non free"),
            (regex!(r"(?i)\bdifference\b"), "difference versus vs compared"),
            (
                regex!(r"(?i)\bchange\b|Δ"),
                "change reduction increase decrease fall rise loss gain grow growth improve drop",
            ),
            (regex!(r"(?im)^(sd|se|standard (deviation|error))$"), "sd se deviation error"),
        ];
        let is_unasked = |words: &str| !words.split(' ').any(|word| ask.says(word));
        Self {
            terms: terms::of(&text),
            unasked: unasked(&path[split..].join("\n"), ask),
            unasked_above: unasked(&path[..split].join("\n"), ask),
            is_unitless: statistics[..2].iter().any(|it| it.0.is_match(&text)),
            is_other_statistic: statistics
                .iter()
                .any(|it| it.0.is_match(&text) && is_unasked(it.1)),
            text,
        }
    }
}

/// The share of a header's telling words that the question lacks.
fn unasked(header: &str, ask: &Ask) -> f64 {
    let notes = regex!(
        r"\([^()]*\)|\[[^\]]*\]|(?m:, \S+/\S+$)|(?i:\b(sd|se|ls|ended|one or more|at least one|no\.))"
    );
    let date = regex!(&format!(
        r"(?i)\b(?:{})\.?\s[0-9]{{1,2}}\b|\b(19|20)[0-9]{{2}}\b",
        months::pattern()
    ));
    let header = notes.replace_all(header, " ");
    let header = date.replace_all(&header, " ");
    let telling = terms::spans(&header).into_iter().map(|it| it.of(&header)).filter(|word| {
        let term = terms::term(word);
        // A column headed "Treatment group" is one arm, and not everyone.
        let is_arm = words::listed("treatment study test drug", word)
            && regex!(r"(?im)^\s*\w+( group| arm)?\s*$").is_match(&header);
        let is_small = words::is_stop_word(word) && !words::listed("no not without other", word);
        is_arm
            || !is_small
                && !VOCABULARY.frame.has(&term)
                && !VOCABULARY.light.has(&term)
                && word.len() > 1
    });
    let asked = Vec::from_iter(telling.map(|word| ask.has_term(&terms::term(word))));
    asked.iter().filter(|it| !**it).count() as f64 / asked.len().max(1) as f64
}
