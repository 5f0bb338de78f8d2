//! Checks the side that a model puts a quote on.

use crate::citation_check::{self, Quoted, Support};
use crate::llm::exhibits;
use crate::question::statement;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;
use std::collections::BTreeSet;

/// Whether a text has a third of a question's words.
pub fn is_on_topic(ask: &str, text: &str) -> bool {
    let asked = BTreeSet::from_iter(words::content_terms(ask));
    3 * asked.intersection(&words::term_set(text)).count() >= asked.len()
}

/// Whether a direct quote may keep its stance. `local` is the local judge's verdict on its passage.
/// An open question, such as "Risks", is answered in words that it does not have, so there it is
/// enough that the source is on the subject.
pub fn holds(
    models: Option<&Models>,
    topic: &Topic,
    (document, passage): (&Document, Span),
    quote: &Quote,
    local: &Verdict,
    is_source_related: bool,
) -> bool {
    let context = exhibits::context(document, quote.span);
    let is_related = local.relevant
        || is_source_related && topic.form == Form::Open
        || is_on_topic(&topic.ask, &format!("{context} {}", passage.of(&document.text)));
    if topic.form != Form::Statement {
        return is_related;
    }
    // Each study is read whole afterwards, which settles its side.
    let models = models.filter(|_| topic.pico().is_none());
    let quoted = Quoted { text: quote.span.of(&document.text).into(), context };
    let is_opposed = local.quotes.iter().any(|it| {
        it.span == quote.span
            && it.stance.is_direct()
            && it.stance != quote.stance
            && !it.passed_over
    });
    match citation_check::against(models, &statement(&topic.ask), &[quoted]) {
        Support::Supported if models.is_some() => quote.stance == Stance::Support,
        Support::Contradicted(_) => quote.stance == Stance::Contradiction,
        _ => is_related && !is_opposed,
    }
}
