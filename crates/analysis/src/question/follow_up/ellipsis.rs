//! Puts a fragment, as in "and in 2023?" or "what about zinc?", into the earlier question.

use super::Conversation;
use super::earlier::{Earlier, does, replaced, span};
use crate::question::{AnswerType, ParsedQuestion};
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::english::USAGE;
use inquest_document::{names, periods, words};

const PREPOSITION: &str = r"(?i)^(in|for|at|among|after|during|with|on|by|over|within) ";
/// With no "what about", more words than this are a topic of their own.
const MAX_BARE_WORDS: usize = 3;

pub fn is_fragment(text: &str, earlier: &Earlier) -> bool {
    let (own, subject) = (words::content_terms(text), words::content_terms(earlier.subject()));
    regex!(PREPOSITION).is_match(text) && own.len() <= 2 * MAX_BARE_WORDS
        || own.len() <= MAX_BARE_WORDS
            && !subject.iter().any(|term| own.contains(term))
            && ParsedQuestion::new(text).form != Form::Statement
}

pub fn resolve(fragment: &str, earlier: &Earlier, conversation: &Conversation) -> Option<String> {
    let (question, rest) = with_period(fragment, earlier);
    if words::keywords(&rest).is_empty() {
        return (question != earlier.text).then_some(question);
    }
    let earlier = Earlier::new(&question);
    let preposition = regex!(PREPOSITION).find(&rest).map_or("", |it| it.as_str());
    let thing = regex!(r"(?i)^(its|their|the|any) ").replace(&rest[preposition.len()..], "");
    let thing = &*thing;
    if let Some(question) = with_name(thing, &earlier) {
        return Some(question);
    }
    let Earlier { text, agent, rival, setting, .. } = &earlier;
    if is_group(thing) {
        return Some(with_group(thing, text));
    }
    if let Some(other) = regex!(r"(?i)^(?:versus|vs\.?|against|compared (?:with|to)) ").find(&rest)
    {
        let other = &rest[other.end()..];
        return Some(
            rival.map_or(format!("{text} compared with {other}"), |it| replaced(text, it, other)),
        );
    }
    if !preposition.is_empty() {
        let is_time = thing.contains(|c: char| c.is_ascii_digit()) || thing.ends_with("term");
        let same = setting.filter(|it| it.of(text).starts_with(preposition) && !is_time);
        return Some(same.map_or(format!("{text} {rest}"), |it| replaced(text, it, &rest)));
    }
    let (subject, setting) = (earlier.subject(), earlier.of(*setting));
    Some(match (agent, rival) {
        (Some(agent), _) if is_given(thing, conversation) => {
            let question = replaced(text, *agent, thing);
            let verb = regex!(r"(?i)^(?:how )?(do|does) ")
                .captures(text)
                .and_then(|it| it.get(1))
                .map(span);
            verb.map_or(question.clone(), |it| replaced(&question, it, does(thing)))
        }
        // The earlier verb may not suit the new outcome, so these ask in no direction.
        (Some(_), Some(rival)) => {
            let (does, rival) = (earlier.does(), rival.of(text));
            format!("How {does} {subject} compare with {rival} for {thing} {}", within(setting))
        }
        (Some(_), None) => {
            format!("How {} {subject} affect {thing} {}", earlier.does(), within(setting))
        }
        _ if earlier.is_of_name() => with_measure(thing, &earlier),
        _ if subject.is_empty() => format!("What is said about {thing}"),
        _ => format!("What is said about {thing} for {subject}"),
    })
}

/// "for wrist pain" as "in wrist pain", to follow an outcome.
fn within(setting: &str) -> String {
    setting.strip_prefix("for ").map_or(setting.into(), |rest| format!("in {rest}"))
}

/// The earlier question with the fragment's period, and what is left of the fragment.
fn with_period(fragment: &str, earlier: &Earlier) -> (String, String) {
    let text = &earlier.text;
    let year = periods::years(text).next();
    let step = regex!(
        r"(?i)\b(?:(?:previous|prior) year|year (?:before|earlier)|(?<on>(?:next|following) year|year after))(?: that)?\b"
    );
    let quarter = periods::quarters(fragment).first().copied();
    let (words, place) = if let Some((period, place)) = periods::find(fragment).first() {
        let is_fiscal = year.is_some_and(|it| it.0.fiscal) && !period.fiscal;
        match is_fiscal && period.quarter.is_none() {
            true => (format!("fiscal {}", period.year), *place),
            false => (
                periods::Period { fiscal: period.fiscal || is_fiscal, ..*period }.to_string(),
                *place,
            ),
        }
    } else if let Some((found, (year, place))) = step.captures(fragment).zip(year) {
        let year = if found.name("on").is_some() { year.next() } else { year.year_before() };
        let words = format!("{}{}", if year.fiscal { "fiscal " } else { "" }, year.year);
        return (replaced(text, place, &words), without(fragment, span(found.get_match())));
    } else if let Some(((quarter, place), (year, _))) = quarter.zip(year) {
        (periods::Period { quarter: Some(quarter), ..year }.to_string(), place)
    } else {
        return (text.clone(), fragment.into());
    };
    let question =
        earlier.period.map_or(format!("{text} in {words}"), |it| replaced(text, it, &words));
    (question, without(fragment, place))
}

fn without(fragment: &str, period: Span) -> String {
    let before = regex!(r"(?i)\b(?:(?:in|for|during|of) )?(?:the |a )?$")
        .replace(&fragment[..period.start], "");
    format!("{} {}", before.trim(), fragment[period.end..].trim()).trim().into()
}

/// For "Alder" or "Alder's margin", after a question about another name.
fn with_name(thing: &str, earlier: &Earlier) -> Option<String> {
    let old = *earlier.names.first().filter(|_| earlier.is_of_name())?;
    let (name, measure) =
        thing.split_once("'s ").or(thing.split_once("’s ")).unwrap_or((thing, ""));
    // After "of", a first word's capital is seen to be a name's.
    let placed = format!("of {name}");
    let is_name = names::find(&placed, true).first().is_some_and(|it| it.len() == name.len());
    // "R&D" and "EBITDA" are measures, where the earlier name was not written so.
    let is_like =
        name.contains(char::is_lowercase) || !old.of(&earlier.text).contains(char::is_lowercase);
    let question = replaced(&earlier.text, old, name);
    (is_name && (is_like || !measure.is_empty() || !is_measure(name, earlier))).then(|| {
        match measure {
            "" => question,
            _ => with_measure(measure, &Earlier::new(&question)),
        }
    })
}

/// Whether a word in capitals that follows a question about an amount is one too.
fn is_measure(word: &str, earlier: &Earlier) -> bool {
    earlier.wants == AnswerType::Amount && words::listed(&USAGE.measures, word)
}

fn with_measure(measure: &str, earlier: &Earlier) -> String {
    let when = earlier.period.map(|it| format!(" in {}", it.of(&earlier.text))).unwrap_or_default();
    let verb = match (does(measure), earlier.period) {
        ("do", Some(_)) => "were",
        ("do", None) => "are",
        (_, Some(_)) => "was",
        (_, None) => "is",
    };
    format!("What {verb} {}'s {measure}{when}", earlier.subject())
}

fn is_group(phrase: &str) -> bool {
    words::spans(phrase).any(|word| words::listed(&USAGE.people, word.of(phrase)))
}

fn with_group(group: &str, text: &str) -> String {
    let phrases = regex!(r" (?:in|among|for) ").find_iter(text);
    let last = phrases.filter(|it| is_group(&text[it.end()..])).last();
    format!("{} in {group}", last.map_or(text, |it| &text[..it.start()]))
}

/// Whether the collection speaks of it as a treatment more than as an outcome.
fn is_given(thing: &str, conversation: &Conversation) -> bool {
    let count = |phrases: &[String]| -> u64 {
        phrases.iter().map(|it| (conversation.frequency)(&it.replace('*', thing))).sum()
    };
    count(&USAGE.given) > 2 * count(&USAGE.measured)
}
