//! Whether a paper is of the population that a question asks about.

use super::papers::Paper;
use crate::question::pico::{self, Groups};
use crate::question::{ParsedQuestion, TextTerms};
use crate::studies::effects::Synonyms;
use inquest_core::record::Form;

/// With this share of the population's words, a paper is of it.
const ENOUGH: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Population {
    Same,
    /// It has some of the words.
    Near,
    /// It has none, and says nothing against them.
    Unsaid,
    Other,
}

pub fn of(asked: &str, paper: &Paper) -> Population {
    let document = paper.document();
    let text = format!("{} {}", document.meta.title, paper.opening().of(&document.text));
    let (wanted, studied) = (Groups::of(asked), Groups::of(&document.meta.title));
    if wanted.excludes(&studied) {
        return Population::Other;
    }
    // "In" keeps a name from being taken for the capital that starts a sentence.
    let ask = ParsedQuestion::with_form(&format!("in {asked}"), Form::Statement);
    let seen = TextTerms::new(&Synonyms::of(asked).gloss(&text));
    let tells =
        |word: &str| !pico::is_person(word) && !word.starts_with(|c: char| c.is_ascii_digit());
    let needs = Vec::from_iter(ask.needs.iter().filter(|it| it.is_key() && tells(ask.word(it))));
    let met = needs.iter().filter(|it| it.is_met(&seen)).count() as f64;
    let is_place =
        |word: &str| word.contains(char::is_lowercase) && word.starts_with(char::is_uppercase);
    match () {
        () if met >= ENOUGH * needs.len() as f64 => Population::Same,
        () if met > 0.0 => Population::Near,
        () if needs.iter().all(|it| is_place(ask.word(it))) => Population::Other,
        () => Population::Unsaid,
    }
}
