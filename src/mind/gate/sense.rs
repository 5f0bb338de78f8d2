//! Whether each clause keeps the denials, directions and hedges of the quote that it rests on.

use super::certainty::{causation, hedge};
use super::cited::Cited;
use super::clauses::{self, Clause, alike, all_of, carries_meaning, has, nearest};
use super::edits;
use super::tokens::Token;
use super::vocabulary::Class;
use std::collections::BTreeSet;

const SIZES: &str = "larger smaller bigger";

type Rule = fn(&Clause, &[Vec<&Token>]) -> Result<(), String>;

/// The rules that a sentence breaks only by saying the opposite of its quote.
pub const OPPOSITION: &[Rule] = &[denial, direction];
/// The rules that hold whatever the entailment model says.
pub const FIRM: &[Rule] = &[denial, roles, hedge, causation, edits::check];
pub const ALL: &[Rule] = &[denial, direction, lacking, roles, hedge, causation, edits::check];

/// In a `contested` sentence the quotes share a subject, so any of them may be the one meant.
pub fn check(
    tokens: &[Token],
    cited: &[&Cited],
    rules: &[Rule],
    contested: bool,
) -> Result<(), String> {
    for clause in clauses::of(tokens) {
        let shared = |claim: &Cited| -> BTreeSet<&str> {
            clause
                .iter()
                .filter(|it| it.is_topic() && claim.knows(&it.term))
                .map(|it| it.term.as_str())
                .collect()
        };
        let all: Vec<_> = cited.iter().map(|claim| shared(claim)).collect();
        let most = all.iter().map(BTreeSet::len).max().unwrap_or(0);
        let is_meant = |terms: &BTreeSet<&str>| match contested {
            true => terms.len() >= most / 2,
            false => {
                terms.len() * 3 >= most * 2
                    && !all.iter().any(|it| it.len() > terms.len() && it.is_superset(terms))
            }
        };
        let against = |claim: &Cited| {
            let quote: Vec<_> = claim.sentences.iter().flat_map(|it| clauses::of(it)).collect();
            rules.iter().try_for_each(|rule| rule(&clause, &quote))
        };
        let meant = cited.iter().zip(&all).filter(|(_, terms)| is_meant(terms));
        meant.map(|(claim, _)| against(claim)).reduce(|a, b| b.or(a)).unwrap_or(Ok(()))?;
    }
    Ok(())
}

/// Each place where the quote has this word, with its clause.
fn uses<'a, 't>(word: &Token, quote: &'a [Vec<&'t Token>]) -> Vec<(&'t Token, &'a Clause<'t>)> {
    let all = quote.iter().flat_map(|clause| clause.iter().map(move |it| (*it, clause.as_slice())));
    all.filter(|(it, _)| word.is_topic() && it.term == word.term).collect()
}

fn denies(clause: &Clause) -> bool {
    has(clause, Class::Not) || has(clause, Class::Null)
}

/// Whether it has words that can stand in for a denial, as "similar" does for "no different".
fn may_deny(clause: &Clause) -> bool {
    clause.iter().any(|it| it.class == Class::Lacking || it.is("similar comparable equivalent"))
}

fn denial(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    let near = nearest(clause, quote);
    if denies(clause) {
        let affirms = |other: &Clause| !denies(other) && !may_deny(other);
        let denied: Vec<_> =
            clause.iter().filter(|it| it.denied).flat_map(|it| uses(it, quote)).collect();
        let is_added = match denied.is_empty() {
            true => all_of(&near, |it| affirms(it)) || quote.iter().all(|it| affirms(it)),
            false => {
                let is_affirmed =
                    |word: &&Token| word.denied && all_of(&uses(word, quote), |it| affirms(it.1));
                denied.iter().all(|it| affirms(it.1))
                    || all_of(&near, |it| affirms(it)) && clause.iter().any(is_affirmed)
            }
        };
        return match is_added {
            true => Err(format!("\"{}\" denies what the quote does not", clauses::text(clause))),
            false => Ok(()),
        };
    }
    // A clause may restate just what comes before the denial.
    let stops_short = |other: &Clause| {
        let is_before = |word: &&Token| other.iter().any(|it| !it.denied && alike(it, word));
        // Or it may take just the details after a colon, and add words from another quote.
        let has_details = other.iter().skip_while(|it| !it.denied).any(|it| it.gap.contains(": "));
        let is_added = |word: &&Token| has_details && !other.iter().any(|it| alike(it, word));
        let mut words = clause.iter().filter(|it| carries_meaning(it));
        !has(other, Class::Null) && words.all(|it| is_before(it) || is_added(it))
    };
    let by_clause = all_of(&near, |it| denies(it) && !stops_short(it)).then(|| near[0]);
    let by_word = || {
        let each = clause.iter().map(|word| uses(word, quote));
        each.filter(|uses| all_of(uses, |it| it.0.denied)).map(|uses| uses[0].1).next()
    };
    match by_clause.or_else(by_word).filter(|_| !may_deny(clause)) {
        Some(other) => Err(format!("it drops the denial in \"{}\"", clauses::text(other))),
        None => Ok(()),
    }
}

/// "With diabetes" for "without diabetes", or the reverse.
fn lacking(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    let lacks = |word: &Token, clause: &Clause| {
        let before = clause.iter().take_while(|it| !std::ptr::eq(**it, word));
        before
            .filter(|it| it.class != Class::Small)
            .last()
            .is_some_and(|it| it.class == Class::Lacking)
    };
    // "Without folate fortification" is also without fortification.
    let may_lack = |word: &Token, clause: &Clause| {
        let phrase = clause.iter().rev().skip_while(|it| !std::ptr::eq(**it, word));
        phrase.take_while(|it| it.is_word()).any(|it| lacks(it, clause))
    };
    let is_wanting = |clause: &Clause| {
        denies(clause) || clause.iter().any(|it| it.is("free deficient deficiency"))
    };
    for word in clause {
        let mine = lacks(word, clause);
        let follows_with =
            clause.windows(2).any(|it| it[0].is("with") && std::ptr::eq(it[1], *word));
        let differs = |(other, around): &(&Token, &Clause)| match mine {
            true => !lacks(other, around) && !may_lack(other, around) && !is_wanting(around),
            false => {
                (lacks(other, around) || follows_with && may_lack(other, around))
                    && !may_lack(word, clause)
                    && !is_wanting(clause)
            }
        };
        if all_of(&uses(word, quote), differs) {
            return Err(format!("it and the quote differ on whether there is \"{}\"", word.text));
        }
    }
    Ok(())
}

/// How much the words near one place are those near another. What follows a verb counts
/// for more, since two verbs often share a subject.
fn affinity(clause: &Clause, at: usize, other: &Clause, other_at: usize) -> f64 {
    let distance = |clause: &Clause, a: usize, b: usize| {
        1 + clause[a.min(b) + 1..a.max(b)].iter().filter(|it| carries_meaning(it)).count()
    };
    let weight = |mine: usize| {
        let same =
            (0..other.len()).filter(|&it| it != other_at && other[it].term == clause[mine].term);
        let weights = same.map(|theirs| {
            let after = if mine > at && theirs > other_at { 1.5 } else { 1.0 };
            after / (distance(clause, at, mine) * distance(other, other_at, theirs)) as f64
        });
        weights.fold(0.0, f64::max)
    };
    (0..clause.len()).filter(|&it| it != at && carries_meaning(clause[it])).map(weight).sum()
}

/// The term that a direction word stands before, as in "low folate".
fn qualified<'t>(clause: &Clause<'t>, at: usize) -> Option<&'t str> {
    clause.get(at + 1).filter(|it| it.is_word()).map(|it| it.term.as_str())
}

/// Whether the clause repeats a phrase of the quote, such as "low folate", away from `at`.
fn is_repeated(clause: &Clause, at: usize, other: &Clause, other_at: usize) -> bool {
    let thing = qualified(other, other_at);
    let repeats =
        |it: usize| clause[it].lower == other[other_at].lower && qualified(clause, it) == thing;
    thing.is_some() && thing != qualified(clause, at) && (0..clause.len()).any(repeats)
}

fn direction(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    for (at, word) in clause.iter().enumerate() {
        let Class::Pole(pair, end) = word.class else { continue };
        // In "inhibits growth", the second word only names what is changed.
        if at > 0 && matches!(clause[at - 1].class, Class::Pole(..)) && word.is("growth loss gain")
        {
            continue;
        }
        let poles = |end: bool| {
            let all = quote.iter().flat_map(|other| (0..other.len()).map(move |it| (other, it)));
            all.filter(move |(other, it)| other[*it].class == Class::Pole(pair, end))
        };
        // "Low folate" is the quote's own phrase, unless the quote has "high folate" too.
        let thing = qualified(clause, at).filter(|_| word.is("high low"));
        let has_phrase = |end| poles(end).any(|(other, it)| qualified(other, it) == thing);
        if thing.is_some() && has_phrase(end) && !has_phrase(!end) {
            continue;
        }
        // In "the effect of the reduction was larger", the finding is "larger".
        let compares_size = word.is(SIZES)
            && quote
                .iter()
                .flat_map(|it| it.windows(2))
                .any(|it| it[0].is("is are was were") && it[1].is(SIZES));
        let best = |side: bool| {
            poles(side)
                .filter(|(other, it)| side == end || !is_repeated(clause, at, other, *it))
                .filter(|(other, it)| !compares_size || other[*it].is(SIZES))
                .map(|(other, it)| (affinity(clause, at, other, it), other[it]))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let Some((against, opposite)) = best(!end)
            && against > best(end).map_or(0.0, |it| it.0)
        {
            return Err(format!(
                "it says \"{}\" where the quote says \"{}\"",
                word.text, opposite.text
            ));
        }
    }
    Ok(())
}

/// "B bought A" for "A bought B", and "in men than in women" turned round.
fn roles(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    fn sides<'t>(clause: &Clause<'t>, at: usize) -> [BTreeSet<&'t str>; 2] {
        let words = |side: &mut dyn Iterator<Item = &&'t Token>| {
            let run = side.skip_while(|it| !it.is_word()).take_while(|it| it.is_word());
            run.take(3).map(|it| it.term.as_str()).collect::<BTreeSet<_>>()
        };
        let (left, right) =
            (words(&mut clause[..at].iter().rev()), words(&mut clause[at + 1..].iter()));
        [&left - &right, &right - &left]
    }
    // "By" or "of" after the word turns its sides round without changing the sense.
    let voice = |clause: &Clause, at: usize| clause.get(at + 1).is_some_and(|it| it.is("by of in"));
    for (at, word) in clause.iter().enumerate() {
        let is_verb = word.lower.ends_with("ed")
            || word.lower.ends_with('s')
            || word.is("bought sold beat won");
        if !(word.is("than compared versus vs")
            || is_verb && carries_meaning(word) && word.class != Class::Link)
        {
            continue;
        }
        let [left, right] = sides(clause, at);
        let all = quote.iter().flat_map(|other| (0..other.len()).map(move |it| (other, it)));
        let same: Vec<_> = all.filter(|(other, it)| other[*it].lower == word.lower).collect();
        let is_turned = |(other, it): &(&Vec<&Token>, usize)| {
            let [before, after] = sides(other, *it);
            let is_crossed = !left.is_disjoint(&after) && !right.is_disjoint(&before);
            is_crossed && (word.is("than") || voice(clause, at) == voice(other, *it))
        };
        if all_of(&same, is_turned) {
            return Err(format!(
                "the two sides of \"{}\" are the other way round in the quote",
                word.text
            ));
        }
    }
    Ok(())
}
