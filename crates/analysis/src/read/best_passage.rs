//! Chooses the passage to read of a long document that a provider returned whole.

use crate::question::{ParsedQuestion, TextTerms};
use crate::read::roles::{self, Role};
use inquest_core::record::{Document, Form, Span};
use inquest_document::passages;
use inquest_document::structure::SectionRole;

/// This many passages are looked at sentence by sentence.
const SHORTLIST: usize = 8;
/// An abstract or a conclusion says it more plainly, so it wins when the words are about equal.
const PLAINER: f64 = 0.15;

pub fn best_passage(document: &Document, question: &str, form: Form) -> Span {
    let ask = ParsedQuestion::with_form(question, form);
    let is_abstract = |span: &Span| {
        document.structure.section_at(span.start).is_some_and(|it| it.role == SectionRole::Abstract)
    };
    let mut spans = passages::split(document);
    // An abstract's sentences can be told apart only when it is whole.
    spans.dedup_by(|next, last| {
        let joins = is_abstract(last) && is_abstract(next);
        last.end = if joins { next.end } else { last.end };
        joins
    });
    let coverage = |span: Span| ask.coverage(&TextTerms::new(span.of(&document.text)));
    let mut ranked: Vec<_> = spans
        .into_iter()
        .map(|span| (coverage(span) + PLAINER * f64::from(is_abstract(&span)), span))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let worth = |&(whole, span): &(f64, Span)| {
        let findings =
            roles::sentences(document, span).into_iter().filter(|sentence| sentence.role.asserts());
        whole
            + findings
                .map(|it| coverage(it.span) + PLAINER * f64::from(it.role == Role::Conclusion))
                .fold(0.0, f64::max)
    };
    let best = ranked.iter().take(SHORTLIST).rev().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    // A page that is all references has nothing to read.
    best.map_or(Span::default(), |it| it.1)
}

/// Whether a result has enough of a question's words to be worth fetching.
pub fn is_promising(document: &Document, question: &str, form: Form) -> bool {
    let seen = TextTerms::new(&format!("{} {}", document.meta.title, document.text));
    let least = match document.meta.extent {
        // A service that gives no text matched the words somewhere in the page.
        inquest_core::record::Extent::Title => 0.0,
        inquest_core::record::Extent::Snippet => 0.2,
        _ => 0.5,
    };
    ParsedQuestion::with_form(question, form).coverage(&seen) >= least
}
