//! The few sentences of a source that may settle a question: a study's conclusion, or else
//! whatever bears most on it.

use super::source::Source;
use crate::Passage;
use crate::question::{ParsedQuestion, TextTerms};
use crate::read::roles::{self, Role};
use crate::read::{glossary, rerank};
use inquest_core::record::{Failure, Span};
use inquest_document::words;
use inquest_inference::Models;

/// The reranker sees this many of a source's conclusions, and as many of its other sentences.
const CANDIDATES: usize = 5;
const SENTENCES: usize = 3;
/// The reader does better on little, and its time grows with each word.
const BYTES: usize = 750;
/// A longer sentence would push the question out of the reader's window.
const LONGEST: usize = 1200;
const RESULTS: usize = 2;
const RESULT_BYTES: usize = 350;
const TITLE_BYTES: usize = 120;
/// A sentence that is this much better than all of a conclusion is read with it.
const BETTER: f64 = 0.4;
/// A sentence that is this far behind the best is about something else.
const BEHIND: f64 = 0.7;
/// What a point of the reranker's score, and all of the question's words, add to a match.
const A_POINT: f64 = 0.15;
const ALL_WORDS: f64 = 2.5;

pub struct Excerpt<'a> {
    /// Best first, and never empty.
    pub lines: Vec<Line<'a>>,
    /// What the reader is given.
    pub text: String,
    /// The share of the question's words in that text and the title.
    pub coverage: f64,
    /// The text after the study's main results, for when its conclusion is unclear alone.
    pub with_results: Option<String>,
}

impl Excerpt<'_> {
    /// What it adds to its source's strength. A study may be on the subject, and conclude
    /// something else.
    pub fn strength(&self) -> f64 {
        A_POINT * self.lines[0].rerank + ALL_WORDS * self.coverage
    }
}

pub struct Line<'a> {
    pub passage: &'a Passage,
    pub span: Span,
    pub text: &'a str,
    pub role: Role,
    /// How much it bears on the question.
    pub worth: f64,
    pub rerank: f64,
}

/// With `is_one_work`, the question can only be about that work, so its methods count too.
pub fn of<'a>(
    models: &Models,
    ask: &ParsedQuestion,
    source: &Source<'a>,
    is_one_work: bool,
) -> Result<Option<Excerpt<'a>>, Failure> {
    let mut lines = candidates(ask, source, is_one_work);
    let resolved = |it: &Line| it.passage.with_subject(it.text).unwrap_or(it.text.into());
    rerank::sort(models.reranker(), &ask.text, &mut lines, resolved, |line, score| {
        (line.rerank, line.worth) = (score, line.worth + score / 10.0);
        line.worth
    })?;
    let Some(best) = lines.first().map(|it| it.worth) else { return Ok(None) };
    let concluded = lines.iter().find(|it| it.role == Role::Conclusion).map(|it| it.worth);
    // In a whole paper, a conclusion that was found may be about any of its many outcomes.
    let concluded = concluded.filter(|_| !is_one_work);
    let mut room = BYTES;
    let is_wanted = |(at, line): &(usize, Line)| {
        let is_apt = match concluded {
            Some(worth) => line.role == Role::Conclusion || *at == 0 && best - worth >= BETTER,
            None => *at < SENTENCES && best - line.worth < BEHIND,
        };
        let is_taken = is_apt && (room == BYTES || line.text.len() <= room);
        room = room.saturating_sub(if is_taken { line.text.len() } else { 0 });
        is_taken
    };
    let (lines, rest): (Vec<_>, Vec<_>) = lines.into_iter().enumerate().partition(is_wanted);
    let lines = Vec::from_iter(lines.into_iter().map(|it| it.1));
    let (text, title) = (text(ask, &lines), &lines[0].passage.document.meta.title);
    let coverage = ask.coverage(&TextTerms::new(&format!("{title} {text}")));
    let is_result = |it: &&Line| it.role == Role::Result && it.text.len() <= RESULT_BYTES;
    let mut results = Vec::from_iter(rest.iter().map(|it| &it.1).filter(is_result).take(RESULTS));
    results.sort_by_key(|it| it.span);
    let results = Vec::from_iter(results.iter().map(|it| it.text)).join(" ");
    let with_results = (concluded.is_some() && !results.is_empty())
        .then(|| format!("{results} Conclusion: {text}"));
    Ok(Some(Excerpt { lines, text, coverage, with_results }))
}

fn candidates<'a>(ask: &ParsedQuestion, source: &Source<'a>, is_one_work: bool) -> Vec<Line<'a>> {
    let counts = |role: Role| match role {
        Role::Method => is_one_work,
        Role::Outlook => ask.looks_ahead(),
        _ => role.asserts(),
    };
    let mut lines: Vec<Line> = Vec::new();
    for judged in source.passages.iter().copied() {
        let (passage, document) = (&judged.passage, &*judged.passage.document);
        let title = TextTerms::new(&document.meta.title);
        for roles::Sentence { span, role } in roles::sentences(document, passage.reading.passage) {
            // To read a row is to compare numbers, which the reader only pretends to do.
            let is_row = document.structure.row_at(span.start).is_some();
            let is_new = lines.iter().all(|it| it.span != span);
            if counts(role)
                && !is_row
                && !is_list_of_names(span.of(&document.text))
                && is_new
                && span.len() <= LONGEST
            {
                let text = span.of(&document.text);
                let seen = TextTerms::new(passage.with_subject(text).as_deref().unwrap_or(text));
                // What the title already says, a sentence may leave to a pronoun.
                let adds = ask.share(|need| need.is_met(&seen) && !need.is_met(&title));
                let worth = (ask.coverage(&seen) + adds) / 2.0;
                lines.push(Line { passage, span, text, role, worth, rerank: 0.0 });
            }
        }
    }
    lines.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let (conclusions, others): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|it| it.role == Role::Conclusion);
    conclusions.into_iter().take(CANDIDATES).chain(others.into_iter().take(CANDIDATES)).collect()
}

/// Such a line has the question's names and asserts nothing of them, which the reader takes for yes.
fn is_list_of_names(line: &str) -> bool {
    let all = Vec::from_iter(words::spans(line).map(|word| word.of(line)));
    let lower = all.iter().filter(|word| word.starts_with(char::is_lowercase)).count();
    line.matches([',', ';']).count() >= 3 && lower * 8 <= all.len()
}

/// The lines in their own order, with what it takes to understand them alone.
fn text(ask: &ParsedQuestion, lines: &[Line]) -> String {
    let document = &lines[0].passage.document;
    let mut in_order = Vec::from_iter(lines);
    in_order.sort_by_key(|it| it.span);
    let text = Vec::from_iter(in_order.iter().map(|it| it.text)).join(" ");
    let text = glossary::in_words_of(&ask.text, text, &document.text);
    // A study's title is often its aim. Any other says who "he" or "we" is.
    let title = &document.meta.title;
    match title.is_empty() || lines.iter().any(|it| it.role != Role::Statement) {
        true => text,
        false => format!("{}: {text}", &title[..title.floor_char_boundary(TITLE_BYTES)]),
    }
}
