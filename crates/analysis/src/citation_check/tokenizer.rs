//! Splits a sentence into words and figures, and marks their clauses.

use super::quantities::{self, DAY, MONTH, ROUNDING, term};
use super::tokens::Token;
use super::vocabulary::{Class, classify};
use inquest_common::regex;
use inquest_document::{Bound, Quantity, amounts, months, words};

const TURNS: &str = "but whereas while although though however yet despite which who whose";

pub fn read(sentence: &str) -> Vec<Token> {
    let text = plain(sentence);
    // A name keeps its digits, as in "IL-6" and "PM2.5".
    let word = regex!(
        r"^(?:\p{L}*\p{Lu}-[0-9]{1,3}\b|[\p{L}\p{N}][\p{L}\p{M}]*(?:[0-9]+(?:\.[0-9]+)?\p{L}*)*)"
    );
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut gap) = (0, String::new());
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_stop = c == '.' && text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let may_count = !is_stop && (c.is_alphanumeric() || ".$€£¥₹".contains(c));
        let figure = may_count.then(|| quantities::read(rest)).flatten();
        let length = match &figure {
            Some(figure) => figure.text.len(),
            None if words::is_unspaced(c) => c.len_utf8(),
            None => word.find(rest).map_or(0, |found| found.end()),
        };
        if length == 0 {
            gap.push(c);
            at += c.len_utf8();
            continue;
        }
        at += length;
        let mut token = token(&rest[..length], figure, std::mem::take(&mut gap), tokens.last());
        if text[at..].starts_with("'s") && !text[at + 2..].starts_with(char::is_alphanumeric) {
            token.is_name |= token.is_word() && c.is_uppercase();
            at += 2;
        }
        tokens.push(token);
    }
    complete(&mut tokens);
    tokens
}

/// Normalises contractions, set phrases and ISO dates, so that no rule has to know them.
fn plain(sentence: &str) -> String {
    let text = sentence.replace('’', "'").replace(['‐', '‑'], "-");
    let text = regex!(r"\bU\.([SK])\b\.?").replace_all(&text, "U$1");
    let text = text.replace("can't", "cannot").replace("won't", "will not").replace("n't", " not");
    let idioms = regex!(r"(?i)\bnot (?:only|just)\b|\b(?:or not|no doubt)\b|\bNo\. ");
    let text = idioms.replace_all(&text, "");
    let text = regex!(r"(?i)\b(follow|set|make|made)[ -]up\b").replace_all(&text, "$1");
    let date = regex!(r"\b([0-9]{4})-(0[1-9]|1[0-2])(?:-([0-3][0-9]))?\b");
    let spell = |found: &regex::Captures| {
        let month = found[2].parse().ok().and_then(months::name).unwrap_or_default();
        format!("{} {month} {}", found.get(3).map_or("", |day| day.as_str()), &found[1])
    };
    date.replace_all(&text, spell).into()
}

fn token(word: &str, figure: Option<Quantity>, gap: String, before: Option<&Token>) -> Token {
    // British and American spellings get one stem, as do "RCT" and "RCTs".
    let stem = || {
        let singular = regex!(r"(\p{Lu}{2})s$").replace(word, "$1").to_lowercase();
        let word = regex!(r"(..[^r]|or|ar|er)is(e[sd]?|ing|ation)$").replace(&singular, "${1}iz$2");
        let word = regex!(r"(...)our(s|al|ed|able)?$").replace(&word, "${1}or$2");
        words::term(&word.replace("ae", "e").replace('-', ""))
    };
    let term = figure.as_ref().map_or_else(stem, term);
    let is_marked = word.chars().skip(1).any(|c| c.is_uppercase() || c.is_ascii_digit());
    let opens = before.is_none() || gap.contains([':', '"', '“', '.']);
    let is_capital = !opens && word != "I" && word.starts_with(char::is_uppercase);
    let is_name = figure.is_none() && (is_marked || is_capital);
    let class = match classify(&word.to_lowercase(), &term) {
        // "NO" may be nitric oxide, and "WHO" an agency.
        _ if is_name && word.len() < 4 && word != "NOT" && (is_marked || word.len() == 1) => {
            Class::Content
        }
        // "More likely" compares, and does not doubt. "Falls" are as often an outcome.
        Class::Hedge if word == "likely" && before.is_some_and(|it| it.is("more less as most")) => {
            Class::Content
        }
        _ if figure.is_some() || word == "falls" => Class::Content,
        class => class,
    };
    let joins = gap.contains(',') && word == "and";
    let depth = gap.chars().fold(before.map_or(0, |it| it.depth), |depth, c| match c {
        '(' | '[' => depth + 1,
        ')' | ']' => depth.saturating_sub(1),
        _ => depth,
    });
    let turns = depth == 0 && (gap.contains(';') || words::listed(TURNS, word) || joins);
    let clause = before.map_or(0, |it| it.clause + usize::from(turns));
    Token { text: word.into(), term, class, figure, gap, is_name, clause, depth }
}

/// Gives each figure what the words around it add: a sign, a bound, or its range's unit and scale.
fn complete(tokens: &mut [Token]) {
    for at in (0..tokens.len()).rev() {
        let Some(mut it) = tokens[at].amount().cloned() else { continue };
        let (before, gap, after) = (&tokens[..at], &tokens[at].gap, &tokens[at + 1..]);
        let is_month = |token: &Token| token.figure.as_ref().is_some_and(|it| it.unit == MONTH);
        let is_day = before.last().is_some_and(is_month) && !gap.contains(',')
            || after.first().is_some_and(|it| is_month(it) && it.gap == " ");
        let other_end = match after {
            [next, ..] if matches!(next.gap.trim(), "-" | "–" | "-,") => next.amount(),
            [word, next, ..] if word.is("to and or vs versus") => next.amount(),
            _ => None,
        };
        if it.unit.is_empty() && it.low <= 31.0 && is_day {
            it.unit = DAY.into();
        } else if let Some(end) = other_end.filter(|end| it.unit.is_empty() || it.unit == end.unit)
        {
            let scale = amounts::read(&end.text, 0).and_then(|it| it.scale).unwrap_or(1.0);
            let is_bare = it.text.ends_with(|c: char| c.is_ascii_digit());
            if is_bare && it.low * scale <= end.low * 10.0 {
                (it.low, it.slack) = (it.low * scale, it.slack * scale);
            }
            it.unit.clone_from(&end.unit);
        }
        let is_range = before.last().is_some_and(|it| it.figure.is_some()) && gap.trim().len() == 1;
        if regex!(r"(?:^|[ (:=])[-−]$").is_match(gap) && !is_range && (at == 0 || gap.len() > 1) {
            it.low = -it.low.abs();
        }
        let word = before.iter().rev().find(|it| !it.is("than"));
        let says = |list: &str| word.is_some_and(|it| it.is_in(list));
        let above = (says("above") || gap.contains(['>', '≥'])).then_some(Bound::Above);
        it.bound = above.or((says("below") || gap.contains(['<', '≤'])).then_some(Bound::Below));
        it.slack = match says("roughly") || it.bound.is_some() || gap.contains(['~', '≈']) {
            // Its last zeros only hold places.
            true => {
                let is_place = |step: &f64| (it.low / step).fract() == 0.0;
                let steps = (1..15).map(|power| 10f64.powi(power)).take_while(is_place);
                let step = steps.last().unwrap_or(0.0).max(it.slack * 2.0);
                let reach = if it.bound.is_some() { step } else { step / 2.0 };
                reach.min(it.low.abs() * ROUNDING * 2.0)
            }
            false => it.slack.min(it.low.abs() * ROUNDING),
        };
        it.high = it.low;
        // The "more" of "more than 50" is part of the figure.
        let bound =
            before.iter().rposition(|it| !it.is("than")).filter(|_| says("above") || says("below"));
        if let Some(word) = bound {
            tokens[word].class = Class::Filler;
        }
        (tokens[at].term, tokens[at].figure) = (term(&it), Some(it));
    }
}
