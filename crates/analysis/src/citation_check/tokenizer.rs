//! Splits a sentence into words and amounts, and marks their clauses.

use super::amounts::{self, Amount, DAY, MONTH};
use super::clauses;
use super::tokens::Token;
use super::vocabulary::{Class, classify};
use inquest_common::regex;
use inquest_document::{months, words};

pub fn read(sentence: &str) -> Vec<Token> {
    let text = plain(sentence);
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut gap) = (0, String::new());
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_stop = c == '.' && text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let may_count = !is_stop && (c.is_alphanumeric() || ".$€£¥".contains(c));
        let amount = may_count.then(|| amounts::read(rest)).flatten();
        let length = amount.map_or_else(|| word_length(rest), |it| it.1);
        let Some(word) = rest.get(..length).filter(|word| !word.is_empty()) else {
            gap.push(c);
            at += c.len_utf8();
            continue;
        };
        tokens.push(token(
            word,
            amount.map(|it| it.0),
            std::mem::take(&mut gap),
            tokens.is_empty(),
        ));
        at += length;
    }
    join_amounts(&mut tokens);
    clauses::mark(&mut tokens);
    tokens
}

/// Normalises contractions, set phrases and ISO dates, so that no rule has to know them.
fn plain(sentence: &str) -> String {
    let text = sentence
        .replace('’', "'")
        .replace(['‐', '‑'], "-")
        .replace("U.S.", "US")
        .replace("U.K.", "UK");
    let text = text.replace("can't", "cannot").replace("won't", "will not").replace("n't", " not");
    let text = regex!(r"(?i)\bnot (?:only|just)\b|\b(?:or not|no doubt)\b|'s\b|\bNo\. ")
        .replace_all(&text, "");
    let text =
        regex!(r"(?i)\b(?:lead(?:ing)? to|result(?:s|ed|ing)? in)\b").replace_all(&text, "caused");
    let text = regex!(r"(?i)\b(follow|set|make|made)[ -]up\b").replace_all(&text, "$1");
    let text = regex!(r"(?i)\bnot all\b").replace_all(&text, "some");
    let date = regex!(r"\b([0-9]{4})-(0[1-9]|1[0-2])(?:-([0-3][0-9]))?\b");
    let spell = |found: &regex::Captures| {
        let month = found[2].parse().ok().and_then(months::name).unwrap_or_default();
        format!("{} {month} {}", found.get(3).map_or("", |day| day.as_str()), &found[1])
    };
    date.replace_all(&text, spell).into()
}

/// A name keeps its digits, as in "IL-6" and "PM2.5".
fn word_length(text: &str) -> usize {
    if text.starts_with(words::is_unspaced) {
        return text.ceil_char_boundary(1);
    }
    let word = regex!(
        r"^(?:\p{L}*\p{Lu}-[0-9]{1,3}\b|[\p{L}\p{N}][\p{L}\p{M}]*(?:[0-9]+(?:\.[0-9]+)?\p{L}*)*)"
    );
    word.find(text).map_or(0, |found| found.end())
}

fn token(word: &str, amount: Option<Amount>, gap: String, is_first: bool) -> Token {
    let lower = word.to_lowercase();
    // British and American spellings get one stem, as do "RCT" and "RCTs".
    let american = || {
        let singular = regex!(r"(\p{Lu}{2})s$").replace(word, "$1").to_lowercase();
        let word = regex!(r"(..[^r]|or|ar|er)is(e[sd]?|ing|ation)$").replace(&singular, "${1}iz$2");
        let word = regex!(r"(...)our(s|al|ed|able)?$").replace(&word, "${1}or$2");
        word.replace("ae", "e").replace('-', "")
    };
    let term = amount.map_or_else(|| words::term(&american()), |it| it.term());
    let is_marked = word.chars().skip(1).any(|c| c.is_uppercase() || c.is_ascii_digit());
    let opens = is_first || gap.contains([':', '"', '“', '.']);
    let is_capital = !opens && word != "I" && word.starts_with(char::is_uppercase);
    let is_name = amount.is_none() && (is_marked || is_capital);
    let class = match classify(&lower, &term) {
        _ if amount.is_some() => Class::Content,
        // "NO" may be nitric oxide, and "WHO" an agency.
        Class::Small | Class::Not | Class::Hedge
            if is_name && (word.len() < 4 && word != "NOT") && (is_marked || word.len() == 1) =>
        {
            Class::Content
        }
        class => class,
    };
    let (clause, depth, denied, hedged) = (0, 0, false, false);
    Token {
        text: word.into(),
        lower,
        term,
        class,
        amount,
        gap,
        is_name,
        clause,
        depth,
        denied,
        hedged,
    }
}

/// The ends of a range share a unit, and a small number beside a month is its day.
fn join_amounts(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let Some(mut amount) = tokens[at].amount.filter(|it| it.scale == 1.0 && !it.is_date())
        else {
            continue;
        };
        let is_month = |it: &Token| it.amount.is_some_and(|it| it.unit == MONTH);
        let follows_month = at > 0 && is_month(&tokens[at - 1]) && !tokens[at].gap.contains(',');
        let other_end = match &tokens[at + 1..] {
            [next, ..] if matches!(next.gap.trim(), "-" | "–") => next.amount,
            [word, next, ..] if word.is("to and or vs versus") && word.gap == " " => next.amount,
            _ => None,
        };
        if amount.unit.is_empty()
            && amount.value <= 31.0
            && (follows_month || tokens.get(at + 1).is_some_and(is_month))
        {
            amount.unit = DAY;
        } else if let Some(end) = other_end.filter(|end| {
            !amount.is_like_year() && !end.is_date() && ["", end.unit].contains(&amount.unit)
        }) {
            if amount.value * end.scale <= end.value {
                amount.value *= end.scale;
            }
            if amount.unit.is_empty() {
                amount.unit = end.unit;
            }
        }
        (tokens[at].amount, tokens[at].term) = (Some(amount), amount.term());
    }
}
