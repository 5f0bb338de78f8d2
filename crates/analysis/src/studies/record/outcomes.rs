//! What a study measured: the outcomes that it calls primary, or else those of its aim.

use super::paper::{Field, Paper, Sentence, without_asides};
use super::tokens::{self, Token};
use super::vocabulary::{Class, VOCABULARY};
use inquest_document::{abbreviations, words};
use regex::Regex;

const MAX_TOKENS: usize = 22;
/// A rule that is this sure names outcomes as such, so it also holds in a paper's methods.
const EXPLICIT: f64 = 0.9;

pub fn read(paper: &Paper) -> Option<Field<String>> {
    VOCABULARY.outcomes.iter().find_map(|(scope, confidence, pattern)| {
        let body = if *confidence >= EXPLICIT { paper.body() } else { &[] };
        let mut sentences = paper.own(*scope).chain(body.iter().filter(|it| it.is_own));
        let found =
            sentences.find_map(|it| Some(paper.phrase(it, named(it, &pattern.0)?, *confidence)))?;
        Some(found.map(|words| spelled_out(paper, words)))
    })
}

/// A bare abbreviation, with what it stands for.
fn spelled_out(paper: &Paper, words: String) -> String {
    let short = words.trim_end_matches('s');
    let long = paper.summary.iter().filter(|_| !words.contains(' ')).find_map(|it| {
        Some(
            abbreviations::defined(it.text)
                .find(|found| found.short.of(it.text) == short)?
                .long
                .of(it.text),
        )
    });
    long.map(|it| format!("{it} ({words})")).unwrap_or(words)
}

fn named(sentence: &Sentence, pattern: &Regex) -> Option<String> {
    let found = pattern.captures(&sentence.lower)?.iter().skip(1).flatten().next()?;
    let text = without_asides(&sentence.text[found.range()]);
    let tokens = tokens::split(&text);
    let tokens = &tokens[tokens.iter().position(|it| it.class != Class::Article)?..];
    let end = (1..tokens.len()).find(|&at| ends(tokens, at)).unwrap_or(tokens.len());
    // A list that is too long is cut between its entries.
    let end = match end > MAX_TOKENS {
        true => tokens[..MAX_TOKENS]
            .iter()
            .rposition(|it| it.class == Class::Small || it.is(&[",", "and"]))?,
        false => end,
    };
    let last = tokens[..end].iter().rposition(|it| it.is_content() || it.class == Class::Effect)?;
    // "The primary outcome was similar" and "was 12%" are results.
    let first = &tokens[0];
    let is_result = sentence.is_result() && first.class == Class::Number
        || matches!(
            first.class,
            Class::Verb | Class::Finish | Class::Participle | Class::Mark | Class::Link
        ) && tokens.get(1).is_none_or(|it| !it.is_content())
        || first.is_in("( not significantly in by from as more less measured assessed");
    let is_named = tokens[..=last].iter().any(|it| {
        it.is_content()
            && it.class != Class::Number
            && !words::listed(&VOCABULARY.empty, &it.lower)
            && !it.is(&["end point", "endpoint"])
    }) && !tokens[..=last].iter().take(2).any(|it| it.class == Class::People);
    let is_other = first.class == Class::Small && first.lower != "total"
        || tokens[..=last].iter().any(|it| it.is(&["group", "groups"]));
    (is_named && !is_result && !is_other)
        .then(|| text[first.span.start..tokens[last].span.end].into())
}

/// Whether what follows is about the people, the comparison or the method.
fn ends(tokens: &[Token], at: usize) -> bool {
    let (token, rest) = (&tokens[at], &tokens[at + 1..]);
    let run = || {
        rest.iter()
            .take_while(|it| it.is_content() || matches!(it.class, Class::Article | Class::People))
    };
    let names_people =
        || run().any(|it| matches!(it.class, Class::People | Class::Unit | Class::Arm));
    let is_measured =
        |it: &Token| it.class == Class::Finish || it.is(&["measured", "defined", "determined"]);
    let is_of_change = tokens[at - 1].class == Class::Outcome && !names_people();
    token.is_in("; : . ? ] ( using which among was were we when while but secondary according")
        || matches!(token.class, Class::Versus | Class::Compare | Class::Assign)
        || is_measured(token)
        || token.is(&["in", "for", "of", "between"])
            && names_people()
            && tokens[at - 1].class != Class::Outcome
            && !tokens[at - 1].is(&["proportion", "number", "percentage"])
        || token.lower == "in"
            && !is_of_change
            && !tokens[at - 1].is(&["baseline", "increase", "decrease"])
}
