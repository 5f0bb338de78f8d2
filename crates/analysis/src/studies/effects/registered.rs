//! Matches a question with the registration of a trial, which has arms and outcomes but no result.

use super::paper::Paper;
use super::phrase::Phrase;
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::word_weights::SLIGHT;
use crate::question::pico::{self, Groups};
use inquest_common::regex;
use inquest_core::record::{Document, Pico, TrialSearch};

/// A word that weighs no more than this, such as "risk" or "therapy", is not searched for.
const VAGUE: f64 = 0.6;
const LEAST_COVER: f64 = 0.7;

/// The search is broad, since a registry wants every word. `is_trial_of` narrows its results.
pub fn trial_search(asked: &Pico) -> TrialSearch {
    TrialSearch {
        intervention: alternatives(&asked.intervention, |_| true),
        outcome: alternatives(&asked.outcome, |_| true),
        population: alternatives(&asked.population, |it| !pico::is_person(it)),
    }
}

/// The telling words of each thing that a slot lists.
fn alternatives(slot: &str, keep: fn(&str) -> bool) -> Vec<String> {
    let nothing = Document::default();
    let paper = Paper::new(&nothing);
    let telling = |text: &str| {
        let phrase = Phrase::new(text, &paper);
        // "Vitamin" weighs little beside its letter, and "surgery" may be all that there is.
        let least = if phrase.weights.iter().any(|it| *it > VAGUE) { VAGUE } else { SLIGHT };
        let weighed = phrase.tokens.iter().zip(&phrase.weights);
        let weighed = weighed.filter(|it| *it.1 > least || WORDS.lettered.has(it.0));
        Vec::from_iter(weighed.map(|it| it.0.span.of(text)).filter(|it| keep(it))).join(" ")
    };
    let parts = regex!(r" (?:and|or|plus) |[,;()]").split(slot);
    parts.map(telling).filter(|it| !it.is_empty()).collect()
}

/// Whether a registration gives what was asked about, to such people, and names the outcome.
pub fn is_trial_of(asked: &Pico, document: &Document) -> bool {
    let Some(trial) = &document.meta.trial else { return false };
    let paper = Paper::new(document);
    let names = |text: &str, tokens: &[Token]| {
        let phrase = Phrase::new(text, &paper);
        phrase.is_empty() || phrase.cover(&phrase.hits(tokens)) >= LEAST_COVER
    };
    let title = &document.meta.title;
    let arms = format!("{title}; {}", trial.interventions.join("; "));
    // Vitamin D3 is also vitamin D.
    let families = regex!(r"\b([A-Z])[0-9]{1,2}\b").replace_all(&arms, "$1");
    let arms = tokens::split(&format!("{arms}; {families}"));
    let whole = tokens::split(&format!("{title}; {}", document.text));
    let is_given = |slot: &str| {
        let is_arm = |text: &str| alternatives(text, |_| true).iter().all(|it| names(it, &arms));
        // A bracket gives another name for the same thing.
        let mut choices = regex!(r" or |[()]").split(slot).filter(|it| !it.trim().is_empty());
        slot.is_empty() || choices.any(is_arm)
    };
    let has_any = |list: &[String]| list.is_empty() || list.iter().any(|it| names(it, &whole));
    let sought = trial_search(asked);
    is_given(&asked.intervention)
        && (WORDS.control.is_in(&tokens::split(&asked.comparator)) || is_given(&asked.comparator))
        && has_any(&sought.outcome)
        && has_any(&sought.population)
        && !Groups::of(&asked.population).excludes(&Groups::of(title))
}
