//! Parses a question about an effect into its population, intervention, comparator and outcome.
//!
//! `setting` takes off what surrounds the asking clause, `frames`, `copula` and `verbs` find the
//! clause's slots by its grammar, and `slots` tidies them.

mod copula;
mod cut;
mod frames;
mod groups;
mod setting;
mod slots;
#[cfg(test)]
mod tests;
mod verbs;
mod vocabulary;

pub use groups::Groups;

use inquest_common::regex;
use inquest_core::record::Pico;
use inquest_document::{language, periods, words};
use vocabulary::WORDS;

/// No one clause is longer.
const MAX_BYTES: usize = 1500;

/// `None` unless it asks whether, or which way, one thing changes another.
pub fn parse(question: &str) -> Option<Pico> {
    if question.len() > MAX_BYTES || language::foreign(question).is_some() {
        return None;
    }
    let text = inquest_common::text::one_line(question);
    let setting = setting::find(&text).filter(|_| !is_of_a_company(&text))?;
    let mut slots = frames::find(&setting.clause)?;
    if setting.asks_which_way {
        slots.hypothesis = None;
    }
    slots.tidy(&setting)
}

pub fn asks_to_pool(question: &str) -> bool {
    // A pool is also a thing to swim in.
    cut::all(question, &WORDS.pooling).iter().any(|it| {
        !cut::is(it.at, "pool, pooled")
            || cut::after(
                it.after,
                "the, them, all, these, effect, estimate, results, trials, studies",
            )
            .is_some()
    })
}

pub fn is_person(word: &str) -> bool {
    cut::is(word, &WORDS.people) || WORDS.groups.iter().flatten().any(|it| cut::is(word, it))
}

/// Whether a word is a verb by which one thing changes another.
pub fn is_verb(word: &str) -> bool {
    let vocabulary::Verbs { raises, lowers, benefits, harms, affects, causes, .. } = &WORDS.verbs;
    let opens = |phrase: &str| {
        phrase.split_whitespace().next().is_some_and(|it| words::term(it) == words::term(word))
    };
    [raises, lowers, benefits, harms, affects, causes].iter().any(|it| it.split(',').any(opens))
}

pub fn names_people(text: &str) -> bool {
    cut::has(text, &WORDS.people)
}

pub fn names_animals(text: &str) -> bool {
    // "Fish oil" and "red cells" are given to people.
    let is_subject = |it: &cut::Cut| {
        let mut lead = it.before.rsplit(' ').take(3);
        cut::is(it.at, "in vitro, mice, rats, rodents, murine, mouse, rat")
            || lead.any(|word| cut::is(word, "in, among"))
    };
    cut::all(text, &WORDS.animals).iter().any(is_subject)
}

fn is_of_a_company(text: &str) -> bool {
    let is_particular = regex!(r" [A-Z][a-z]|[A-Za-z]['’]s |\b(?:19|20)[0-9]{2}\b").is_match(text);
    cut::has(text, &WORDS.business) && is_particular
        || periods::find(text).iter().any(|it| it.0.fiscal)
}
