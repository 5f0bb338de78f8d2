//! Divides a sentence into clauses, and finds what its denials and hedges cover.

use super::tokens::Token;
use super::vocabulary::Class;

pub type Clause<'a> = [&'a Token];

const OPENINGS: &str = "in among across after for with at according compared during on";
const TURNS: &str = "but whereas while although though however yet despite which who whose";
const AUXILIARIES: &str =
    "is are was were be been has have had do does did can found showed said saw";

fn is_verb(token: &Token) -> bool {
    let is_marked = match token.class {
        Class::Pole(..) => !token.lower.ends_with("er") && !token.is("high low more less"),
        class => matches!(class, Class::Not | Class::Hedge | Class::Cause),
    };
    is_marked || token.is(AUXILIARIES) || token.lower.len() > 4 && token.lower.ends_with("ed")
}

fn is_pause(token: &Token) -> bool {
    token.gap.contains([',', ';']) || token.is("and") || token.is(TURNS)
}

/// What stands in brackets is a clause of its own, and the outer one goes on after it.
pub fn mark(tokens: &mut [Token]) {
    let (mut outer, mut last, mut depth) = (0, 0, 0usize);
    let (mut has_verb, mut in_between) = (false, false);
    let mut in_opening = tokens.first().is_some_and(|it| it.is(OPENINGS));
    for at in 0..tokens.len() {
        let token = &tokens[at];
        for c in token.gap.chars() {
            match c {
                '(' | '[' => (depth, last) = (depth + 1, last + 1),
                ')' | ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        if depth > 0 {
            (tokens[at].clause, tokens[at].depth) = (last, depth);
            continue;
        }
        // "In those treated early, …" only sets the scene for its clause.
        if in_opening && token.gap.contains(',') {
            (in_opening, has_verb) = (false, false);
        }
        let ahead = tokens[at + 1..].iter().take_while(|it| !is_pause(it));
        let joins = token.is("or nor") || token.is("and") && std::mem::take(&mut in_between);
        let starts_another =
            is_pause(token) && !joins && has_verb && ahead.chain([token]).any(is_verb);
        let follows_denial = at > 0 && tokens[at - 1].class == Class::Not;
        if token.gap.contains([';', '—']) || token.is(TURNS) && !follows_denial || starts_another
        {
            last += 1;
            (outer, has_verb) = (last, false);
        }
        has_verb |= is_verb(token);
        in_between |= token.is("between both");
        tokens[at].clause = outer;
    }
    cover(tokens);
}

fn cover(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        // "More likely" compares, and does not doubt.
        if at > 0 && tokens[at].is("likely") && tokens[at - 1].is("more less as most") {
            tokens[at].class = Class::Content;
        }
        if tokens[at].lower.starts_with("fail") && !tokens.get(at + 1).is_some_and(|it| it.is("to"))
        {
            tokens[at].class = Class::Content;
        }
        let (class, clause) = (tokens[at].class, tokens[at].clause);
        let mut denies = class == Class::Not;
        for later in tokens[at + 1..].iter_mut().filter(|it| it.clause == clause) {
            // In "no effect was seen: there were 12 strokes", the strokes are not denied.
            denies &= !later.gap.contains(": ");
            later.denied |= denies;
            later.hedged |= class == Class::Hedge;
        }
    }
}

/// The tokens of each clause.
pub fn of(tokens: &[Token]) -> Vec<Vec<&Token>> {
    let mut clauses = vec![Vec::new(); tokens.iter().map(|it| it.clause + 1).max().unwrap_or(0)];
    tokens.iter().for_each(|token| clauses[token.clause].push(token));
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

pub fn text(clause: &Clause) -> String {
    let words = clause
        .iter()
        .enumerate()
        .map(|(at, it)| format!("{}{}", if at > 0 { &it.gap } else { "" }, it.text));
    words.collect()
}

pub fn has(clause: &Clause, class: Class) -> bool {
    clause.iter().any(|it| it.class == class)
}

pub fn alike(a: &Token, b: &Token) -> bool {
    a.term == b.term
        || a.class == b.class && matches!(a.class, Class::Pole(..) | Class::Link | Class::Cause)
}

pub fn carries_meaning(token: &Token) -> bool {
    token.is_topic() || matches!(token.class, Class::Pole(..) | Class::Link | Class::Cause)
}

/// The quote's clauses that have most in common with this one.
pub fn nearest<'a, 't>(clause: &Clause, quote: &'a [Vec<&'t Token>]) -> Vec<&'a Clause<'t>> {
    let score = |other: &Clause| -> usize {
        let shared = clause
            .iter()
            .filter(|it| carries_meaning(it) && other.iter().any(|other| alike(it, other)));
        shared.map(|it| 1 + usize::from(it.is_topic())).sum()
    };
    let best = quote.iter().map(|it| score(it)).max().unwrap_or(0);
    quote.iter().map(Vec::as_slice).filter(|it| best > 0 && score(it) == best).collect()
}

pub fn all_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    !items.is_empty() && items.iter().all(test)
}
