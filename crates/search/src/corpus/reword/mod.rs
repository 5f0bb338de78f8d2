//! Puts a question in its collection's words.
//!
//! A word that a dictionary has, or that is typed as a name, is never changed into another:
//! a collection that lacks it cannot answer the question, and must not answer a different one.

mod capitals;
mod spelling;

use super::definitions::{self, Abbreviation};
use super::works::Works;
use inquest_core::record::{Rewording, RewordingReason, Span};
use inquest_document::{english, language, periods, words};
use tantivy::Result;

/// Past these, a request is left as it was typed.
const MAX_WORDS: usize = 200;

#[derive(Default)]
pub struct Reworded {
    /// Spelled as the collection spells it. Abbreviations are still short.
    pub text: String,
    pub rewordings: Vec<Rewording>,
    meanings: Vec<Abbreviation>,
}

impl Reworded {
    pub fn unchanged(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A question made from `text`, with each abbreviation's long form in brackets after it.
    pub fn glossed(&self, question: &str) -> String {
        let mut question = question.to_string();
        for Abbreviation { short, long } in &self.meanings {
            let is_it = |span: &Span| singular(span.of(&question)) == short;
            let found = words::spans(&question).filter(is_it).find(|it| is_alone(&question, *it));
            if let Some(span) = found {
                question.insert_str(span.end, &format!(" ({long})"));
            }
        }
        question
    }

    fn edit(&mut self, in_order: Vec<(Span, String)>) {
        for (span, word) in in_order.into_iter().rev() {
            self.text.replace_range(span.start..span.end, &word);
        }
    }

    fn note(&mut self, typed: &str, read_as: &str, reason: RewordingReason) {
        let rewording = Rewording { typed: typed.into(), read_as: read_as.into(), reason };
        if !self.rewordings.contains(&rewording) {
            self.rewordings.push(rewording);
        }
    }
}

pub fn reword(works: &Works, typed: &str, names: &[&str]) -> Result<Reworded> {
    let kept = Vec::from_iter(
        names.iter().flat_map(|&name| words::spans(name).map(move |it| it.of(name))),
    );
    let mut reworded = Reworded::unchanged(typed);
    if language::foreign(typed).is_none() {
        // Spelling comes first, since the other words choose among an abbreviation's meanings.
        respell(works, &mut reworded, &kept)?;
        find_abbreviations(works, &mut reworded, &kept)?;
        reworded.text = capitals::restore(works, &reworded.text, is_lower_case(typed))?;
    }
    Ok(reworded)
}

fn respell(works: &Works, reworded: &mut Reworded, kept: &[&str]) -> Result<()> {
    let text = reworded.text.clone();
    let spans = Vec::from_iter(words::spans(&text).take(MAX_WORDS));
    let mut edits = Vec::new();
    for (at, &span) in spans.iter().enumerate() {
        let word = span.of(&text);
        // A first word with a capital may be a name, but not in "Vit A".
        let plain = match at == 0 && spans.get(1).is_some_and(|next| next.len() == 1) {
            true => word.to_lowercase(),
            false => word.into(),
        };
        if !plain.bytes().all(|it| it.is_ascii_lowercase())
            || words::is_stop_word(word)
            || kept.contains(&word)
        {
            continue;
        }
        let beside = [at.wrapping_sub(1), at + 1].map(|at| spans.get(at).map(|it| it.of(&text)));
        let change = match spelling::completion(works, &plain, beside)? {
            Some(full) => Some((full, RewordingReason::Abbreviation)),
            None if definitions::is_defined(works, singular(word))? => None,
            None => spelling::correction(works, &plain)?.map(|it| (it, RewordingReason::Spelling)),
        };
        if let Some((read_as, reason)) = change {
            reworded.note(word, &read_as, reason);
            edits.push((span, read_as));
        }
    }
    reworded.edit(edits);
    Ok(())
}

fn find_abbreviations(works: &Works, reworded: &mut Reworded, kept: &[&str]) -> Result<()> {
    let (text, mut edits) = (reworded.text.clone(), Vec::new());
    for span in words::spans(&text).take(MAX_WORDS).filter(|it| !kept.contains(&it.of(&text))) {
        let Some(found) = abbreviation(works, &text, span)? else { continue };
        let plural = if span.len() > found.short.len() { "s" } else { "" };
        edits.push((span, format!("{}{plural}", found.short)));
        reworded.note(span.of(&text), &found.long, RewordingReason::Abbreviation);
        if reworded.meanings.iter().all(|it| it.short != found.short) {
            reworded.meanings.push(found);
        }
    }
    reworded.edit(edits);
    Ok(())
}

/// Only with the capitals that it lacks.
pub fn recase(works: &Works, typed: &str) -> Result<String> {
    capitals::restore(works, typed, is_lower_case(typed))
}

/// Whether its writer gives names no capitals, though an abbreviation may have them.
fn is_lower_case(text: &str) -> bool {
    let mut later = words::spans(text).skip(1).map(|span| span.of(text));
    later.all(|it| !it.starts_with(char::is_uppercase) || !it.contains(char::is_lowercase))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(word)
}

/// What a word stands for, unless it is an ordinary word or the question says so itself.
fn abbreviation(works: &Works, question: &str, span: Span) -> Result<Option<Abbreviation>> {
    let word = span.of(question);
    let has_capitals =
        word.matches(char::is_uppercase).count() > 1 && question.contains(char::is_lowercase);
    let is_plain = || {
        let is_titled = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        is_titled && span.start > 0 || english::is_word(word) || english::is_name(word)
    };
    let is_period = periods::years(word).next().is_some();
    if word.len() < 2 || is_period || !has_capitals && is_plain() || !is_alone(question, span) {
        return Ok(None);
    }
    let meaning = match definitions::meaning(works, word, question)? {
        None if singular(word) != word => definitions::meaning(works, singular(word), question)?,
        found => found,
    };
    let asked = words::term_set(question);
    Ok(meaning.filter(|it| !words::content_terms(&it.long).iter().all(|it| asked.contains(it))))
}

/// Whether a word is no part of a longer name or compound, and has no brackets of its own.
fn is_alone(text: &str, span: Span) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && !words::is_stop_word(word);
    let previous = before.strip_suffix(' ').and_then(|it| it.rsplit_once(' '));
    !before.ends_with(['-', '(', '/', '\'', '’'])
        && !after.starts_with(['-', '/', '\'', '’'])
        && !after.starts_with(" (")
        && !previous.is_some_and(|it| is_name(it.1) && it.1.ends_with(char::is_alphanumeric))
        && !after.strip_prefix(' ').and_then(|it| it.split(' ').next()).is_some_and(is_name)
}
