//! Asks the entailment model whether the quotes bear a sentence out.

use super::cited::Cited;
use super::clauses::carries_meaning;
use super::coverage;
use super::tokenizer;
use super::tokens::Token;
use inquest_common::regex;
use inquest_core::record::Failure;
use inquest_inference::{Entailer, Entailment};
use std::borrow::Cow;

pub const ENTAILED: f64 = 0.5;
/// The probability of entailment that overrules a doubtful word rule.
pub const CLEARLY: f64 = 0.9;
const CONTRADICTED: f64 = 0.9;
/// How many of the cited quotes are read alone, those with most of the sentence's words first.
const ALONE: usize = 3;

/// The sentence without an opening such as "A 2011 review found that", if the record bears it out.
pub fn statement<'a>(text: &'a str, cited: &[&Cited]) -> &'a str {
    let opening = regex!(
        r"^(?:(?i:however|by contrast|in contrast|overall|meanwhile|in addition|similarly),? )?(?:(?i:according to) [^,]{1,80}, |[^,;]{0,100}?\b(?:found|finds?|reported|reports|showed|shows?|concluded|concludes|noted|notes|stated|states|observed|wrote) that |[^,;]{1,60}? (?:said|says)(?: that)? )?"
    );
    let length = opening.find(text).map_or(0, |found| found.end());
    let words = tokenizer::read(&text[..length]);
    let is_plain = coverage::foreign(&words, cited).is_empty()
        && !words.iter().any(|it| it.denied || it.hedged);
    if is_plain && length < text.len() { &text[length..] } else { text }
}

/// The model would want a quote to mention the trial in "One trial found no effect".
fn hypothesis<'a>(text: &'a str, cited: &[&Cited]) -> Cow<'a, str> {
    let text = statement(text, cited);
    let opening = regex!(r"^[^,;]{1,80}? (?:found|reported|showed|observed|saw) (no|an?|little) ");
    let is_plain = opening.find(text).is_some_and(|found| {
        tokenizer::read(found.as_str()).iter().rev().skip(1).all(Token::is_filler)
    });
    if is_plain {
        return opening.replace(text, "There was $1 ");
    }
    // Nor can it tell what "another" is.
    let elliptic = regex!(
        r"^(?i:one|another|the other|others|a second|the second)(?: (?:study|trial|analysis|review|source|report))? (suggest(?:s|ed)?|indicate[sd]?|show(?:s|ed)?|found|finds?|report(?:s|ed)?|puts?|estimate[sd]?) "
    );
    elliptic.replace(text, "The evidence $1 ")
}

/// The sides of a sentence that sets findings against each other, or joins them.
fn parts(text: &str) -> Vec<&str> {
    let joints = regex!(
        r"[;:] (?:(?:however|by contrast|in contrast),? )?|,? (?:whereas|while|but|although|though|yet) |, and "
    );
    let text = ["While ", "Whereas ", "Although "]
        .iter()
        .find_map(|it| text.strip_prefix(it)?.split_once(", "))
        .map_or(vec![text], |(a, b)| vec![a, b]);
    text.into_iter().flat_map(|it| joints.split(it)).collect()
}

fn read(model: &dyn Entailer, premise: String, hypothesis: &str) -> Result<Entailment, Failure> {
    let readings = model.entail(&[(premise, hypothesis.into())])?;
    Ok(readings.first().copied().unwrap_or(Entailment { entails: 0.0, contradicts: 0.0 }))
}

/// Tries the likeliest premise first, since each costs a run of the model.
fn follows(
    model: &dyn Entailer,
    text: &str,
    cited: &[&Cited],
    least: f64,
) -> Result<bool, Failure> {
    let hypothesis = &*hypothesis(text, cited);
    let words = tokenizer::read(hypothesis);
    let mut ranked = cited.to_vec();
    ranked.sort_by_cached_key(|it| {
        std::cmp::Reverse(
            words.iter().filter(|word| word.is_topic() && it.says(&word.term)).count(),
        )
    });
    ranked.truncate(ALONE);
    let mut premises: Vec<_> =
        ranked.iter().map(|it| format!("{}{}", it.setting, it.spelled_out)).collect();
    // Read together, quotes on different subjects make the model accept a blend of them.
    if let [best, _, ..] = ranked[..]
        && coverage::check_splicing(&words, cited).is_ok()
    {
        let chosen =
            cited.iter().filter(|it| ranked.iter().any(|other| std::ptr::eq(**it, *other)));
        let quotes: Vec<_> = chosen.map(|it| it.spelled_out.as_str()).collect();
        premises.insert(1, format!("{}{}", best.setting, quotes.join(" ")));
    }
    for premise in premises {
        if read(model, premise, hypothesis)?.entails >= least {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The part of the sentence that the quotes do not entail, if there is one.
pub fn unsupported<'a>(
    model: &dyn Entailer,
    text: &'a str,
    cited: &[&Cited],
    contested: bool,
    least: f64,
) -> Result<Option<&'a str>, Failure> {
    let parts = parts(text);
    if !(contested && parts.len() > 1) && follows(model, text, cited, least)? {
        return Ok(None);
    }
    if parts.len() == 1 {
        return Ok(Some(text));
    }
    for part in parts {
        // "The trials disagree" and "another did not" have nothing for the model to read.
        let says_something = tokenizer::read(part).iter().any(carries_meaning);
        if says_something && !follows(model, part, cited, least)? {
            return Ok(Some(part));
        }
    }
    Ok(None)
}

pub fn is_contradicted(
    model: &dyn Entailer,
    text: &str,
    cited: &[&Cited],
) -> Result<bool, Failure> {
    for claim in cited {
        if read(model, claim.spelled_out.clone(), text)?.contradicts < CONTRADICTED {
            return Ok(false);
        }
    }
    Ok(true)
}
