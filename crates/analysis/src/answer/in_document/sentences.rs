//! Chooses the few sentences of a whole document that are worth reading: by the question's rarer
//! words, by heading and section, and then by the reranker.

use super::cell_value;
use super::scope;
use crate::question::look_up::Ask;
use crate::question::look_up::VOCABULARY;
use crate::question::look_up::terms::{self, Terms};
use crate::question::look_up::wanted::{self, Wanted};
use crate::read::rerank;
use inquest_common::regex;
use inquest_core::record::Failure;
use inquest_document::structure::SectionRole;
use inquest_document::{Document, Period, Span, periods};
use inquest_inference::Models;

const RERANKED: usize = 16;
const MAX_BYTES: usize = 700;
/// A line this short with no full stop, such as a signature, belongs to the sentence after it.
const LINE_BYTES: usize = 50;
const LINES_BYTES: usize = 150;
/// What a word of the question is worth in the sentence before, and in the title.
const NEARBY: f64 = 0.5;
/// What a sentence loses by a sign that it is about something else.
const ASTRAY: f64 = 0.4;

pub struct Sentence<'a> {
    pub span: Span,
    pub heading: &'a str,
    /// The weighted share of the question's words that it has.
    pub coverage: f64,
    /// How many key words neither it nor its surroundings have.
    pub unmet: f64,
    /// It has a sign of being about another study, year or matter.
    pub is_astray: bool,
    /// It is in a paper's introduction or discussion.
    pub is_background: bool,
    /// Scaled to about -1 to 1.
    pub rerank: f64,
    pub score: f64,
}

pub struct Shortlist<'a> {
    /// Best first.
    pub sentences: Vec<Sentence<'a>>,
    /// The question's key words that are nowhere in the document.
    pub absent: Vec<Span>,
}

pub fn shortlist<'a>(
    models: &Models,
    document: &'a Document,
    ask: &Ask,
) -> Result<Shortlist<'a>, Failure> {
    let mut list = by_words(document, ask);
    let headed = |it: &Sentence| format!("{}: {}", it.heading, it.span.of(&document.text));
    rerank::sort(
        models.reranker(),
        &ask.for_readers(),
        &mut list.sentences,
        headed,
        |it, score| {
            it.rerank = (score / 10.0).clamp(-1.0, 1.0);
            it.score += 0.7 * it.rerank;
            it.score
        },
    )?;
    Ok(list)
}

fn by_words<'a>(document: &'a Document, ask: &Ask) -> Shortlist<'a> {
    let (text, spans) = (&document.text, units(document));
    let all: Vec<Terms> = spans.iter().map(|it| terms::of(it.of(text))).collect();
    let title = terms::of(&document.meta.title);
    let counts = Vec::from_iter(
        ask.needs.iter().map(|need| all.iter().filter(|it| need.is_met(it)).count()),
    );
    let rarity = |count: usize| (2.0 + all.len() as f64 / (count + 3) as f64).ln();
    let unsaid = VOCABULARY.unsaid.get(&ask.wanted);
    let (is_paper, is_of_study) = (scope::is_paper(document), ask.is_of_study());
    let is_bare = ask.keys().all(|need| need.is_met(&title));
    let mut sentences = Vec::new();
    let mut headings = Vec::new();
    for (at, (&span, own)) in spans.iter().zip(&all).enumerate() {
        let heading = document.heading(span.start).unwrap_or_default();
        let above = terms::of(heading);
        let before =
            at.checked_sub(1).filter(|&at| !text[spans[at].end..span.start].contains('\n'));
        let (mut met, mut total, mut unmet, mut lacks_required) = (0.0, 0.0, 0.0, false);
        for (need, &count) in ask.needs.iter().zip(&counts) {
            let worth = match (need.is_met(own), need.is_met(&above)) {
                (true, true) => 1.15,
                (true, false) => 1.0,
                (false, true) => 0.85,
                _ if need.is_met(&title) && !need.is_topic => NEARBY,
                _ if before.is_some_and(|at| need.is_met(&all[at])) => NEARBY,
                _ => 0.0,
            };
            lacks_required |= need.is_required && worth <= NEARBY;
            unmet += f64::from(need.is_key() && worth == 0.0) * need.weight;
            let weight = need.weight * rarity(count);
            (met, total) = (met + worth * weight, total + weight);
        }
        if let Some(phrases) = unsaid.filter(|_| is_paper && is_bare) {
            (met, total) = (met + 2.0 * f64::from(terms::has_any(own, &phrases.0)), total + 2.0);
        }
        if headings.last() != Some(&above) {
            headings.push(above.clone());
        }
        if lacks_required || met == 0.0 || !could_answer(document, span, ask) {
            continue;
        }
        let role = document.structure.section_at(span.start).map(|it| it.role).unwrap_or_default();
        let is_background =
            is_paper && matches!(role, SectionRole::Introduction | SectionRole::Discussion);
        // An introduction or a discussion gives the sizes and doses of other studies.
        let is_own = || {
            regex!(r"(?i)\b(we|our|(this|present|current) (study|trial))\b").is_match(span.of(text))
        };
        if is_background && is_of_study && !is_own() {
            continue;
        }
        let mut avoided =
            ask.topics.iter().flat_map(|it| &it.not.0).filter(|it| !terms::has(&ask.terms, it));
        let is_astray = avoided.any(|it| {
            terms::has(own, it) || terms::has(&above, it) && !ask.keys().any(|it| it.is_met(&above))
        }) || is_layout(document, span)
            || is_of_other_year(document, span.of(text), ask);
        let coverage = met / total;
        let said = span.of(text);
        let counts = ask.wanted == Wanted::Count
            && wanted::amounts_in(said).iter().any(|it| ask.is_counted_by(&said[it.span.end..]));
        let score = coverage + 0.3 * f64::from(counts)
            - ASTRAY * f64::from(is_astray)
            - 0.25 * f64::from(is_background)
            + 0.1 * f64::from(role == SectionRole::Abstract);
        let coverage = coverage.min(1.0);
        sentences.push(Sentence {
            span,
            heading,
            coverage,
            unmet,
            is_astray,
            is_background,
            rerank: 0.0,
            score,
        });
    }
    sentences.sort_by(|a, b| b.score.total_cmp(&a.score));
    sentences.truncate(RERANKED);
    headings.push(title);
    let absent = ask.needs.iter().zip(counts).filter(|(need, count)| {
        need.is_key() && *count == 0 && !headings.iter().any(|it| need.is_met(it))
    });
    Shortlist { sentences, absent: absent.map(|it| it.0.span).collect() }
}

/// The sentences and rows, without headings.
fn units(document: &Document) -> Vec<Span> {
    let text = &document.text;
    let mut units: Vec<Span> = Vec::new();
    let mut lines: Option<Span> = None;
    for span in document.sentences(Span::new(0, text.len())) {
        let own = span.of(text);
        if document.heading(span.start) == Some(own) {
            units.extend(lines.take());
            continue;
        }
        let is_row = document.structure.row_at(span.start).is_some();
        if is_row || lines.is_some_and(|it| it.len() > LINES_BYTES) {
            units.extend(lines.take());
        }
        let start = lines.take().map_or(span.start, |it| it.start);
        let joined = Span::new(start, text.floor_char_boundary(span.end.min(start + MAX_BYTES)));
        match !is_row && own.len() <= LINE_BYTES && !own.ends_with('.') {
            true => lines = Some(joined),
            false => units.push(joined),
        }
    }
    units.extend(lines);
    units
}

fn could_answer(document: &Document, span: Span, ask: &Ask) -> bool {
    let text = span.of(&document.text);
    // The readers cannot tell one column of figures from another.
    let figures = document.structure.row_at(span.start).map_or(0, |(_, row)| {
        row.cells.iter().filter(|it| cell_value::is_figure(it.span.of(&document.text))).count()
    });
    let is_of_period = |asked: Period| {
        let mut years = periods::years(text).peekable();
        match years.peek() {
            Some(_) => years.any(|it| it.0.year == asked.year),
            None => Period::of(&document.meta).is_some_and(|it| it.when() == asked.when()),
        }
    };
    figures < 2
        && ask.period.is_none_or(is_of_period)
        && match ask.wanted {
            Wanted::Date => {
                periods::years(text).next().is_some() || !ask.keys().all(|it| it.is_common)
            }
            Wanted::Frequency => terms::has_any(&terms::of(text), &VOCABULARY.frequency.0),
            Wanted::Identifier => regex!(r"[0-9]{4}").is_match(text),
            wanted if wanted.is_amount() => {
                wanted::amounts_in(text).iter().any(|it| wanted.fits(it))
            }
            _ => true,
        }
}

/// A filing's amount for an earlier year is not the present one.
fn is_of_other_year(document: &Document, text: &str, ask: &Ask) -> bool {
    let own = document.meta.filing.as_ref().and_then(|it| it.period);
    let latest = periods::years(text).map(|it| it.0.year).max();
    ask.period.is_none()
        && ask.wanted.is_amount()
        && own.zip(latest).is_some_and(|(own, it)| it < own.year)
}

/// A cover page or a block of signatures sets unrelated lines side by side, in a table.
fn is_layout(document: &Document, span: Span) -> bool {
    let table = document.structure.row_at(span.start).map(|it| it.0);
    document.meta.filing.is_some()
        && table.is_some_and(|it| it.columns.iter().all(|column| column.path.is_empty()))
}
