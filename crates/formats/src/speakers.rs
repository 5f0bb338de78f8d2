//! Finds who is speaking in a transcript, and which turns put questions.

use inquest_common::regex;
use inquest_document::{Mark, MarkKind};
use std::collections::{BTreeSet, HashMap};

pub fn marks(text: &str) -> Vec<Mark> {
    if !text.contains('\n') {
        return Vec::new();
    }
    let labels = regex!(
        r"(?m)^[ \t]*(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*){0,3})(?:(?:, ?| \(| [–-] )([^:\n]{2,50}?)\)?)?:(?:\s|$)"
    );
    // A name in ordinary case must label another turn too, or it may be any phrase.
    let all: Vec<_> = labels.captures_iter(text).collect();
    let mut counts = HashMap::new();
    all.iter().for_each(|turn| *counts.entry(turn[1].to_ascii_lowercase()).or_insert(0) += 1);
    let times = |name: &str| counts[&name.to_ascii_lowercase()];
    let is_name = |turn: &regex::Captures| {
        !turn[1].contains(char::is_lowercase) || turn[1].contains(' ') && times(&turn[1]) > 1
    };
    let turns: Vec<_> = all.into_iter().filter(is_name).collect();
    let names: BTreeSet<&str> =
        turns.iter().filter_map(|turn| Some(turn.get(1)?.as_str())).collect();
    // The labels of an abstract or a form each stand once; speakers take turns.
    if names.len() < 2 || names.len() == turns.len() {
        return Vec::new();
    }
    // Those who are introduced with their firm have come to ask.
    let guests: BTreeSet<&str> = turns
        .iter()
        .filter(|turn| turn.get(2).is_some())
        .filter_map(|turn| Some(turn.get(1)?.as_str()))
        .collect();
    let starts: Vec<usize> = turns.iter().filter_map(|turn| Some(turn.get(0)?.start())).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let mark = |((turn, &at), end): ((&regex::Captures, &usize), usize)| {
        let speech = &text[at..end];
        let last_question = speech.rfind('?').map(|question| speech.len() - question);
        let is_guest = guests.contains(&turn[1])
            && speech.len() < 2500
            && !turn.get(2).is_some_and(|it| is_officer(it.as_str()));
        let asks =
            is_guest || speech.len() < 1500 && last_question.is_some_and(|from_end| from_end < 40);
        let name = title_case(&turn[1]);
        Mark { at, kind: if asks { MarkKind::Questioner(name) } else { MarkKind::Speaker(name) } }
    };
    turns.iter().zip(&starts).zip(ends).map(mark).collect()
}

fn is_officer(description: &str) -> bool {
    regex!(r"(?i)\b(chief|officer|president|chair\w*|director|founder|head|c[a-z]o|[se]?vp)\b")
        .is_match(description)
}

fn title_case(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.into();
    }
    let mut starts_word = true;
    let letter = |c: char| {
        let keep = std::mem::replace(&mut starts_word, !c.is_alphabetic());
        if keep { c.to_string() } else { c.to_lowercase().collect() }
    };
    name.chars().map(letter).collect()
}
