//! Words a search for a service: whole concepts, each with its synonyms.
//!
//! The question only says how a search's words group, and which matter most. No word of it is
//! added, so a search whose text may go to an outside service has concepts that may.

mod phrases;
mod relaxation;
mod vocabulary;

use inquest_core::record::{Concept, Form, Proposal, Syntax, Topic};
use inquest_document::{english, words};
use phrases::Phrase;
use std::collections::BTreeSet;
use vocabulary::{WORDS, is_direction, is_vague, is_verb};

/// One way to put a search to a service.
pub struct Wording {
    pub concepts: Vec<Concept>,
    /// How it differs from the stricter one before it.
    pub change: String,
}

/// The most essential first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Subject,
    Outcome,
    Telling,
    Ordinary,
    Slight,
}

/// The wordings of a search, from the strictest to the loosest. There is always one.
pub fn wordings(topic: &Topic, search: &Proposal, syntax: Syntax) -> Vec<Wording> {
    let (ask, form) = match &search.lead {
        Some(lead) => (&lead.ask, Form::Fact),
        None => (&topic.ask, topic.form),
    };
    let asked = if search.lead.is_some() { of_text(ask, form) } else { of_topic(topic) };
    let quoted = search.text.split('"').skip(1).step_by(2);
    let quoted = quoted.map(|it| (Weight::Subject, Phrase::of_name(it.trim())));

    let alternatives = words::term_set(&search.any_of.join(" "));
    let own = words::terms(&search.text);
    let (mut found, mut covered) = (Vec::new(), BTreeSet::new());
    for (weight, phrase) in quoted.chain(asked) {
        let needed = terms(&phrase.typed);
        let is_new = |it: &String| !covered.contains(it) && !alternatives.contains(it);
        if needed.iter().all(|it| own.contains(it)) && needed.iter().any(is_new) {
            covered.extend(words::terms(&phrase.typed));
            found.push((weight, phrase));
        }
    }
    let of_question = words::term_set(ask);
    let time = topic.pico().map(|it| words::term_set(&it.time)).unwrap_or_default();
    for unit in phrases::units(&search.text, ask.contains(char::is_lowercase)) {
        let word = unit.span.of(&search.text);
        let needed = terms(word);
        let is_asked = needed.is_subset(&of_question);
        let is_had = needed.iter().all(|it| covered.contains(it) || alternatives.contains(it));
        // What the question's own concepts left out only asks, or relates them.
        let is_no_concept = is_vague(word)
            || is_direction(word)
            || words::listed(&WORDS.asking, word)
            || is_verb(&WORDS.relating, word)
            || needed.is_subset(&time)
            || topic.pico().is_some() && crate::question::pico::is_verb(word);
        if unit.is_stop || is_had || is_asked && is_no_concept && !found.is_empty() {
            continue;
        }
        let phrase = Phrase::of_word(word, topic.pico().is_some());
        let least = if is_asked { Weight::Ordinary } else { Weight::Telling };
        covered.extend(needed);
        found.push((weight(&phrase).max(least), phrase));
    }

    found.sort_by_key(|it| it.0);
    let place = |it: &Phrase| {
        let needed = terms(&it.typed);
        own.iter().position(|term| needed.contains(term))
    };
    let mut ranked = Vec::from_iter(found.into_iter().map(|it| it.1).enumerate());
    ranked.sort_by_key(|it| place(&it.1));
    relaxation::steps(&ranked, search, form, syntax)
}

/// The terms of the words that a text's concepts hold, whatever a word list calls them.
pub fn kept_terms(topic: &Topic) -> BTreeSet<String> {
    let kept = of_topic(topic).into_iter().filter(|it| it.0 < Weight::Slight);
    kept.flat_map(|it| terms(&it.1.typed)).collect()
}

/// A phrase of nothing but small words, such as "ALL" or "The Who", needs them all.
fn terms(text: &str) -> BTreeSet<String> {
    let own = BTreeSet::from_iter(words::content_terms(text));
    if own.is_empty() { words::term_set(text) } else { own }
}

fn weight(phrase: &Phrase) -> Weight {
    let word = phrase.typed.as_str();
    let is_one = !word.contains([' ', '-']);
    let is_slight = is_vague(word) || is_direction(word) || words::listed(&WORDS.apart, word);
    match () {
        () if !word.contains(char::is_alphabetic) => Weight::Slight,
        () if phrase.is_name || !is_one => Weight::Telling,
        () if is_slight => Weight::Slight,
        () if english::is_word(word) => Weight::Ordinary,
        () => Weight::Telling,
    }
}

fn of_topic(topic: &Topic) -> Vec<(Weight, Phrase)> {
    let Some(pico) = topic.pico() else { return of_text(&topic.ask, topic.form) };
    let slots = [
        (&pico.intervention, Weight::Subject),
        (&pico.outcome, Weight::Outcome),
        (&pico.population, Weight::Telling),
        (&pico.comparator, Weight::Ordinary),
    ];
    let mut all = Vec::new();
    for (slot, head) in slots {
        let mut found = phrases::find(slot, true, topic.ask.contains(char::is_lowercase));
        // In "Does time affect recall?" the vague word is all that there is to search for.
        if head > Weight::Outcome || found.iter().any(|it| !it.is_vague) {
            found.retain(|it| !it.is_vague);
        }
        let best = (0..found.len()).min_by_key(|&at| weight(&found[at]));
        for (at, phrase) in found.into_iter().enumerate() {
            let own = weight(&phrase);
            let is_head = Some(at) == best && (head <= Weight::Outcome || own < Weight::Slight);
            all.push((if is_head { head } else { own.max(head).max(Weight::Telling) }, phrase));
        }
    }
    all
}

fn of_text(text: &str, form: Form) -> Vec<(Weight, Phrase)> {
    let mut found = phrases::find(text, false, text.contains(char::is_lowercase));
    // In "What risks does Norvik see?" the vague word is the whole topic.
    let has_topic = found.iter().any(|it| !it.is_vague && !it.is_name);
    let topic =
        found.iter().position(|it| it.is_vague).filter(|_| !has_topic && form == Form::Open);
    found.iter_mut().skip(topic.unwrap_or(usize::MAX)).take(1).for_each(|it| it.is_vague = false);
    found.retain(|it| !it.is_vague);
    let is_about_names = matches!(form, Form::Fact | Form::Trend);
    let weighed = |it: Phrase| match it.is_name && is_about_names {
        true => (Weight::Subject, it),
        false => (weight(&it), it),
    };
    found.into_iter().map(weighed).collect()
}
