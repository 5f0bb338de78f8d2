//! Who or what was studied: the fullest description around a word such as "patients".

use super::paper::{Field, Paper, Sentence};
use super::tokens::Token;
use super::vocabulary::{Class, Scope};

/// A description runs on for at most this many tokens after its noun.
const MAX_TOKENS: usize = 16;

pub fn read(paper: &Paper, size: Option<&Field<u64>>) -> Option<Field<String>> {
    let mut found = Vec::new();
    for (index, sentence) in paper.own(Scope::Any).enumerate().filter(|it| !it.1.is_result()) {
        let tokens = sentence.tokens();
        let is_counted = size.is_some_and(|it| it.sentence == sentence.span);
        // Later sentences are about subgroups.
        if index > 3 && index * 2 > paper.summary.len() && !is_counted {
            continue;
        }
        let place = match () {
            () if is_counted => 2.0,
            () if sentence.is_title() => 1.8,
            () if sentence.has(Class::Assign) || sentence.has(Class::Enrol) => 1.5,
            () if sentence.has(Class::Effect) || sentence.has(Class::Compare) => 1.0,
            () => 0.0,
        };
        let is_noun = |it: &Token| matches!(it.class, Class::People | Class::Unit) && !it.is_aside;
        let Some(noun) = tokens.iter().position(is_noun) else {
            found.extend(condition(sentence).map(|it| (2.7, sentence, it)));
            continue;
        };
        let (start, end) = (start(tokens, noun), end(tokens, noun));
        let own = &tokens[start..end];
        let is_vague = |it: &Token| it.is(&["patients", "participants", "subjects", "cases"]);
        if own.iter().all(is_vague) || own.iter().any(|it| it.class == Class::Arm) {
            continue;
        }
        let has_condition = own.iter().any(|it| matches!(it.class, Class::Condition | Class::Rare));
        let worth = place + 1.2 * f64::from(has_condition) + 0.6 * f64::from(own.len() > 1);
        found.push((worth, sentence, sentence.words(start, end)));
    }
    let (worth, sentence, words) = found.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let confidence = match worth {
        3.2.. => 0.88,
        2.3.. => 0.75,
        1.8.. => 0.6,
        _ => return None,
    };
    Some(paper.phrase(sentence, words, confidence))
}

/// Where the noun's modifiers begin.
fn start(tokens: &[Token], noun: usize) -> usize {
    let mut start = noun;
    for (at, token) in tokens[..noun].iter().enumerate().rev().filter(|it| !it.1.is_aside) {
        let joins = token.is(&["and", "or"])
            && start < noun
            && at > 0
            && tokens[at - 1].class == Class::Condition;
        let is_type =
            token.class == Class::Number && at > 0 && tokens[at - 1].is(&["type", "stage"]);
        match token.class {
            _ if joins || is_type => {}
            Class::Number | Class::Measure => break,
            _ if token.is(&["eligible", "consecutive"]) => break,
            _ if token.is_content() => start = at,
            _ => break,
        }
    }
    start
}

/// Where the description that follows the noun ends.
fn end(tokens: &[Token], noun: usize) -> usize {
    let rest = Vec::from_iter(tokens.iter().enumerate().skip(noun + 1).filter(|it| !it.1.is_aside));
    let describes = |it: &Token| {
        it.is_in("with without who aged at after undergoing receiving treated")
            || it.class == Class::Participle
            || it.class == Class::Word && it.lower.ends_with("ing")
            || it.is(&["younger", "older", "under", "over"])
    };
    let mut end = noun + 1;
    for (index, &(at, token)) in rest.iter().enumerate().take(MAX_TOKENS) {
        let next = rest.get(index + 1).map(|it| it.1);
        let is_relative = index > 0 && rest[index - 1].1.is(&["who", "had"]);
        let stops = match token.class {
            _ if token.lower == "," => !next.is_some_and(|it| {
                it.is(&["aged", "with", "who"]) || index > 0 && it.class == Class::Condition
            }),
            _ if token.lower == "treated" => !next.is_some_and(|it| it.is(&["with", "for", "by"])),
            _ if index == 0 => !describes(token),
            Class::Mark => !token.is(&["-", "–", "<", ">", "≥", "≤", "=", "/", "%", "+"]),
            Class::Give => !is_relative && !describes(token),
            Class::Finish => !is_relative,
            Class::Small if token.is(&["were", "was", "are", "is", "had", "have", "will"]) => {
                !is_relative
            }
            Class::Small if token.is(&["in", "at", "from", "between", "to"]) => {
                let is_range = index > 0
                    && matches!(rest[index - 1].1.class, Class::Number | Class::Measure)
                    && token.lower == "to";
                !is_range
                    && next.is_none_or(|it| {
                        matches!(
                            it.class,
                            Class::Article | Class::Number | Class::Verb | Class::Give
                        )
                    })
            }
            Class::Small => token.is(&["we", "using", "by", "that", "which", "as", "but", "on"]),
            Class::Study => !token.is(&["ii", "iii"]),
            Class::Assign
            | Class::Enrol
            | Class::Screen
            | Class::Versus
            | Class::Compare
            | Class::Verb => true,
            _ => false,
        };
        if stops {
            break;
        }
        // It ends only where a run of content words does.
        let is_whole = next.is_none_or(|it| !it.is_content() && !it.is(&["ii", "iii", "-", "%"]));
        if token.is_content() && is_whole && token.class != Class::Participle {
            end = at + 1;
        }
    }
    end
}

/// The condition that a title names, as in "… for chronic back pain".
fn condition(sentence: &Sentence) -> Option<String> {
    let tokens = sentence.is_title().then(|| sentence.tokens())?;
    (1..tokens.len()).rev().find_map(|start| {
        let is_treated = start > 1
            && tokens[start - 2].is(&["treatment", "management"])
            && tokens[start - 1].lower == "of";
        let length = tokens[start..]
            .iter()
            .take_while(|it| it.is_content() && it.class != Class::Therapy)
            .count();
        let is_named = tokens[start..start + length].iter().any(|it| it.class == Class::Condition);
        (length > 0 && (is_treated || is_named && tokens[start - 1].is(&["in", "for"])))
            .then(|| sentence.words(start, start + length))
    })
}
