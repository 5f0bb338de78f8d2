//! Gives a question the capitals by which its names are known.

use crate::corpus::query::Plan;
use crate::corpus::ranking;
use crate::corpus::vocabulary::{Use, commonest, uses};
use crate::corpus::works::Works;
use inquest_core::record::{Document, Span};
use inquest_document::{english, firms, names, words};
use tantivy::Result;

/// The names that are made of ordinary words are sought among this many results.
const RESULTS: usize = 10;
const MAX_WORDS: usize = 64;

/// Lone letters, as in "vitamin a", are always seen to; names only `with_names`.
pub fn restore(works: &Works, text: &str, with_names: bool) -> Result<String> {
    let spans = Vec::from_iter(words::spans(text).take(MAX_WORDS));
    let mut forms = Vec::from_iter(spans.iter().map(|span| span.of(text).to_string()));
    let terms = Vec::from_iter(forms.iter().map(|it| words::term(it)));
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    let gap = |at: usize| Span::new(spans[at - 1].end, spans[at].start).of(text);
    for at in 1..forms.len() {
        let is_letter = forms[at].len() == 1 && is_lower(&forms[at]) && gap(at) == " ";
        if is_letter && !words::is_stop_word(&forms[at - 1]) {
            let all = uses(works, &terms[at - 1..=at])?;
            let capitals = all.iter().filter(|it| it.written.ends_with(char::is_uppercase));
            // A sentence may open with "A".
            if capitals.filter(|it| !it.written.contains(['.', ':'])).count() * 2 > all.len() {
                forms[at].make_ascii_uppercase();
            }
        }
    }
    if with_names && forms.iter().any(|it| is_lower(it)) {
        let mut is_rare_name = vec![false; forms.len()];
        for (at, form) in forms.iter_mut().enumerate() {
            if form.len() > 2 && is_lower(form) && !english::is_word(form) {
                let name = rare_name(form, &uses(works, &terms[at..=at])?);
                is_rare_name[at] = name.is_some();
                *form = name.unwrap_or(form.clone());
            }
        }
        // "Cola" is a name beside "Coca".
        for at in (1..forms.len()).filter(|&at| is_rare_name[at - 1] != is_rare_name[at]) {
            let other = at - usize::from(is_rare_name[at]);
            let all = uses(works, &terms[at - 1..=at])?;
            let is_titled = |Use { written, .. }: &Use| {
                words::spans(written).all(|word| !is_lower(word.of(written)))
            };
            if !words::is_stop_word(&forms[other]) && !all.is_empty() && all.iter().all(is_titled) {
                forms[other] = words::capital(&forms[other]);
            }
        }
        for found in ranking::first(works, &Plan::of_words(text), RESULTS)? {
            name_after(&found.document, &terms, &mut forms);
        }
    }
    let mut text = text.to_string();
    for (span, form) in spans.iter().zip(forms).rev() {
        // Nothing but the case may change here, since nothing here is recorded.
        if form.to_lowercase() == span.of(&text).to_lowercase() {
            text.replace_range(span.start..span.end, &form);
        }
    }
    Ok(text)
}

/// How a word that is no ordinary one is written, if that is as a name.
fn rare_name(word: &str, uses: &[Use]) -> Option<String> {
    let same = Vec::from_iter(uses.iter().filter(|it| it.written.to_lowercase() == word));
    let inside = Vec::from_iter(same.iter().filter(|it| it.is_inside));
    if inside.is_empty() {
        let is_never_lower = same.iter().all(|it| it.written != word);
        return (is_never_lower && english::is_name(word)).then(|| words::capital(word));
    }
    let (usual, _) = commonest(inside.iter().map(|it| &it.written))?;
    (usual != word).then(|| usual.clone())
}

/// A filing names its company. A title is a name if the text repeats it, capitals and all.
fn name_after(document: &Document, terms: &[String], forms: &mut [String]) {
    if let Some(filing) = &document.meta.filing {
        let name = firms::short_name(&filing.company);
        if let Some(at) = words::find_phrase(terms, &name) {
            forms[at..at + name.len()].iter_mut().for_each(|it| *it = words::capital(it));
        }
        let ticker = filing.ticker.as_deref().unwrap_or_default();
        let is_ticker = |it: &&mut String| it.eq_ignore_ascii_case(ticker) && !english::is_word(it);
        forms.iter_mut().filter(is_ticker).for_each(|it| *it = ticker.into());
    }
    let title = names::without_note(&document.meta.title);
    let own = Vec::from_iter(words::spans(title).map(|span| span.of(title)));
    let is_name = own.len() > 1
        && own.last().is_some_and(|it| !it.starts_with(char::is_lowercase))
        && document.text.contains(title);
    if let Some(at) = words::find_phrase(terms, &words::terms(title)).filter(|_| is_name) {
        forms[at..].iter_mut().zip(own).for_each(|(form, word)| *form = word.into());
    }
}
