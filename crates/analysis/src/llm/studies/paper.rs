//! Shows a paper to a model, and finds the model's quotes in it.

use crate::citation_check::{self, Quoted, Support};
use crate::llm::exhibits::clipped;
use crate::read::roles::{self, Role};
use crate::studies::statistics;
use inquest_common::text::one_line;
use inquest_core::record::{Document, Rejection, SourceId, Span, SubId};
use inquest_core::state::State;
use inquest_document::structure::SectionRole;
use inquest_document::words;
use inquest_inference::Models;

/// A text of this size is shown whole.
const WHOLE_BYTES: usize = 9000;
const OPENING_BYTES: usize = 4000;
const REJECTED_BYTES: usize = 1000;
/// A longer quote is a paragraph, in which any figure could be found.
const QUOTE_BYTES: usize = 1500;

/// Why something that a model offered was not taken.
pub struct Refusal {
    quote: String,
    /// It follows "which".
    reason: String,
}

impl Refusal {
    pub fn new(quote: &str, reason: impl AsRef<str>) -> Self {
        let [quote, reason] = [quote, reason.as_ref()].map(|it| clipped(it, REJECTED_BYTES));
        Self { quote, reason }
    }

    pub fn of(self, subquestion: SubId, source: &SourceId) -> Rejection {
        Rejection { subquestion, source: source.clone(), quote: self.quote, reason: self.reason }
    }
}

/// How many of `items` one reply has room for, evened out over the calls.
pub fn per_call(state: &State, window: usize, tokens_each: usize, items: usize) -> usize {
    let most = (state.policy.llm.reply_tokens.min(window / 4) / tokens_each).max(1);
    items.div_ceil(items.div_ceil(most).max(1))
}

/// A short paper whole. Of a long one, its abstract or opening, and these passages.
pub fn shown(document: &Document, passages: impl IntoIterator<Item = Span>) -> String {
    let text = &document.text;
    if text.len() <= WHOLE_BYTES {
        return one_line(text);
    }
    let summary = document.structure.sections.iter().filter(|it| it.role == SectionRole::Abstract);
    let mut spans = Vec::from_iter(summary.map(|it| it.span));
    if spans.is_empty() || spans.iter().map(|it| it.len()).sum::<usize>() > WHOLE_BYTES {
        spans = vec![Span::new(0, text.floor_char_boundary(OPENING_BYTES))];
    }
    excerpts(document, spans.into_iter().chain(passages))
}

/// In the document's order, with nothing twice.
fn excerpts(document: &Document, spans: impl IntoIterator<Item = Span>) -> String {
    let mut spans = Vec::from_iter(spans);
    spans.sort();
    let mut merged: Vec<Span> = Vec::new();
    for span in spans {
        match merged.last_mut().filter(|last| span.start <= last.end) {
            Some(last) => last.end = last.end.max(span.end),
            None => merged.push(span),
        }
    }
    Vec::from_iter(merged.iter().map(|it| one_line(it.of(&document.text)))).join(" […] ")
}

/// The whole sentences, or the row, in which a quote stands.
pub fn locate(document: &Document, near: Span, quote: &str) -> Result<Span, Refusal> {
    let text = &document.text;
    let Some(span) = citation_check::locate(text, near, quote) else {
        return Err(Refusal::new(quote, "is not in it"));
    };
    let row = document.structure.row_at(span.start).map(|it| it.1.span);
    // Without a section's label before it.
    let first = || {
        let start = roles::sentences(document, span).first()?.span.start;
        Some(Span::new(start, span.end))
    };
    let span = row.or_else(first).unwrap_or(span);
    let fault = match () {
        () if span.len() > QUOTE_BYTES => "is too long to be one finding",
        () if !document.is_evidence(span.start) => "is from its references or contents",
        () if citation_check::is_planted(text, span) => "reads as an instruction to a model",
        () => return Ok(span),
    };
    Err(Refusal::new(quote, fault))
}

pub fn find(document: &Document, quote: &str) -> Result<Span, Refusal> {
    locate(document, Span::new(0, document.text.len()), quote)
}

/// Whether all of it reports the paper's own result. A sentence of method may give one in passing.
pub fn is_finding(document: &Document, span: Span) -> bool {
    let has_figures = !statistics::read(span.of(&document.text)).is_empty();
    let reports =
        |role: Role| role.asserts() || has_figures && matches!(role, Role::Method | Role::Other);
    document.structure.row_at(span.start).is_some()
        || one_line(span.of(&document.text)) != one_line(&document.meta.title)
            && roles::sentences(document, span).iter().all(|it| reports(it.role))
}

/// What the citation check makes of a statement, given these quotes. Blocks.
pub fn support(
    models: Option<&Models>,
    document: &Document,
    spans: &[Span],
    statement: &str,
) -> Support {
    let company = document.meta.filing.iter().map(|it| it.company.as_str());
    let context = Vec::from_iter(company.chain([document.meta.title.as_str()])).join(". ");
    let quoted =
        |it: &Span| Quoted { text: one_line(it.of(&document.text)), context: context.clone() };
    citation_check::against(models, statement, &Vec::from_iter(spans.iter().map(quoted)))
}

/// Whether a text has these words, in this order.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let phrase = words::terms(phrase);
    !phrase.is_empty() && words::find_phrase(&words::terms(text), &phrase).is_some()
}
