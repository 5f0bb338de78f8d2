//! Tells a firm's name from an ordinary word that has a capital because it opens a sentence.

use super::context::Context;
use super::vocabulary::WORDS;
use super::{measures, phrases};
use crate::companies::names;
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::english;
use inquest_document::words::listed;

/// Whether `name` is as "Heat" in "Heat pump sales rose", or "Customs" in "Customs records show".
pub fn is_ordinary(sentence: &str, name: Span, context: &Context) -> bool {
    let (word, after) = (name.of(sentence), &sentence[name.end..]);
    if listed(&WORDS.goods, word) {
        return true;
    }
    let is_plain = word.split('-').all(|it| it.len() == 1 || english::is_word(it))
        && !word.chars().skip(1).any(char::is_uppercase);
    if !is_plain || sentence[..name.start].contains(char::is_alphanumeric) {
        return false;
    }
    let around = context.around();
    let is_capital_elsewhere = around.match_indices(word).any(|(at, _)| {
        pattern!(r"[a-z,] $").is_match(phrases::tail(&around[..at], 4))
            || around[at + word.len()..].starts_with(['\'', '’'])
    });
    let is_firm = is_capital_elsewhere || context.is_by(word) || names::is_known(word);
    !is_firm && (word.ends_with('s') && !word.ends_with("ss") || heads_noun(after))
}

/// Whether a noun follows, and not a verb or a measure as after a firm's name.
fn heads_noun(after: &str) -> bool {
    let Some(found) = pattern!(r"^ ([a-z][a-z-]*)(?: ([a-z]+))?").captures(after) else {
        return false;
    };
    let (next, then) = (&found[1], found.get(2).map_or("", |it| it.as_str()));
    let is_verb = then.ends_with("ed")
        || listed("were are have show sold brought rose fell grew made hit sales", then);
    match () {
        () if listed("sales shipments market", next) && then != "share" => true,
        () if listed(&WORDS.evidence, next) && is_verb => true,
        () if measures::find(&after[1..]).first().is_some_and(|it| it.span.start == 0) => false,
        () if !phrases::is_noun(next) || next.ends_with("ed") || next.ends_with("ly") => false,
        () if listed("sold lost paid bought won built", next) => false,
        // "Employs" looks like a plural.
        () => !next.ends_with('s') || is_verb,
    }
}
