//! Whole numbers, in digits or words, and what each counts.

use super::paper::Sentence;
use super::tokens::{Token, number_word};
use super::vocabulary::Class;

/// A count's noun stands within this many tokens.
const REACH: usize = 9;
const MAX_DIGITS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    /// People, animals, plots and the like.
    Units,
    /// "n = 55"
    N,
    /// "80 were analysed"
    Implied,
    Studies,
    /// It has no noun, but may be the size of an arm.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct Count {
    pub value: u64,
    pub counted: Counted,
    /// Indices of its sentence, its first token, the token after it, and its noun.
    pub sentence: usize,
    pub start: usize,
    pub end: usize,
    pub noun: Option<usize>,
}

impl Count {
    pub fn is_size(&self) -> bool {
        matches!(self.counted, Counted::Units | Counted::N | Counted::Implied)
    }

    pub fn unit(&self, sentences: &[Sentence]) -> Option<String> {
        Some(sentences[self.sentence].tokens()[self.noun?].lower.clone())
    }
}

pub fn all(sentences: &[Sentence]) -> Vec<Count> {
    let mut counts = Vec::new();
    for (sentence, tokens) in sentences.iter().map(Sentence::tokens).enumerate() {
        let mut start = 0;
        while start < tokens.len() {
            let Some((value, end)) = number(tokens, start) else {
                start += 1;
                continue;
            };
            if let Some((counted, noun)) = counted(tokens, start, end).filter(|_| value > 0) {
                counts.push(Count { value, counted, sentence, start, end, noun });
            }
            start = end;
        }
    }
    counts
}

/// The number that starts at a token, and the token after it.
fn number(tokens: &[Token], start: usize) -> Option<(u64, usize)> {
    let first = tokens.get(start).filter(|it| it.class == Class::Number)?;
    if first.lower.starts_with(|it: char| it.is_ascii_digit()) {
        let digits = first.lower.replace(|it: char| it == ',' || it.is_whitespace(), "");
        return Some((digits.parse().ok().filter(|_| digits.len() <= MAX_DIGITS)?, start + 1));
    }
    let (mut thousands, mut rest, mut end) = (0, 0_u64, start);
    for (at, token) in tokens.iter().enumerate().skip(start).take(REACH) {
        let is_round = thousands + rest >= 100 && rest % 100 == 0;
        match (number_word(&token.lower), &*token.lower) {
            (_, "and") if is_round => continue,
            (_, "thousand") if thousands == 0 => (thousands, rest) = (rest.max(1) * 1000, 0),
            (Some(value), word) if word.starts_with("hundred") && rest < 100 => {
                rest = rest.max(1) * 100 + value % 100
            }
            (Some(value @ ..1_000_000), _)
                if at == start || is_round || rest % 10 == 0 && value < 10 =>
            {
                rest += value;
            }
            _ => break,
        }
        end = at + 1;
    }
    (end > start).then_some((thousands + rest, end))
}

fn counted(tokens: &[Token], start: usize, end: usize) -> Option<(Counted, Option<usize>)> {
    let before = |by: usize| start.checked_sub(by).map(|at| &tokens[at]);
    let is = |token: Option<&Token>, words: &[&str]| token.is_some_and(|it| it.is(words));
    let next = tokens.get(end);
    if is(before(1), &["="]) {
        let noun = start.checked_sub(4).filter(|&at| is_unit(&tokens[at]));
        return is(before(2), &["n"]).then_some((Counted::N, noun));
    }
    let labels = ["phase", "type", "stage", "grade", "day", "week", "age", "aged", "group", "arm"];
    if next.is_some_and(|it| it.class == Class::Measure || it.is(&["%", ":", "±", "-", "–", "+"]))
        || is(before(1), &labels)
        || is(before(1), &[".", "<", ">", "≥", "≤", "±", "-", "–", "$", "£", "€", "per", "/"])
    {
        return None;
    }

    let is_year =
        tokens[start].lower.len() == 4 && matches!(tokens[start].lower.get(..2), Some("19" | "20"));
    let counts_units =
        start > 1 && next.is_some_and(is_unit) && !is(tokens.get(end + 1), &["were"]);
    if is_year
        && !(counts_units && is(before(1), &["in"]))
        && is(before(1), &["in", "and", "to", "since", "from", "until", "between"])
    {
        return None;
    }
    let mut last = None;
    let words = tokens.iter().enumerate().skip(end);
    for (at, token) in words.filter(|it| it.1.is_aside == tokens[start].is_aside).take(REACH) {
        let is_plural = token.lower.ends_with('s');
        match token.class {
            _ if is_unit(token) => return Some((Counted::Units, Some(at))),
            Class::Study if is_plural => return Some((Counted::Studies, Some(at))),
            Class::Number | Class::Measure => break,
            Class::Site | Class::Word | Class::Rare if is_plural => {
                last = Some(at);
                if token.class == Class::Site {
                    break;
                }
            }
            Class::Arm | Class::Therapy if is_plural => return None,
            Class::Study
            | Class::Assign
            | Class::Finish
            | Class::Enrol
            | Class::Verb
            | Class::Give => {}
            _ if token.is_content() => {}
            _ if at > end && token.is(&[",", "and", "or", "-", "+", "/"]) && last.is_none() => {}
            _ => break,
        }
    }
    // Any plural is a unit if it is what was sampled, and a place if it was randomised.
    let is_sampled = |at: usize| {
        let verb = tokens.get(at + 2).filter(|_| is(tokens.get(at + 1), &["were"]));
        let is_site = tokens[at].class == Class::Site;
        before(1)
            .into_iter()
            .chain(verb)
            .any(|it| it.class == Class::Assign || it.class == Class::Enrol && !is_site)
    };
    if last.is_some_and(is_sampled) {
        return Some((Counted::Units, last));
    }
    let is_implied = is(next, &["were"]) || next.is_some_and(|it| it.class == Class::Finish);
    Some((if is_implied { Counted::Implied } else { Counted::Unknown }, None))
}

fn is_unit(token: &Token) -> bool {
    matches!(token.class, Class::People | Class::Unit) || token.lower == "controls"
}
