//! A clause may not add a "not" or a "without" to its quote, or drop one.

use super::clauses::{self, Clause, alike, all_of, carries_meaning, has, nearest};
use super::tokens::Token;
use super::vocabulary::Class;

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

pub fn denial(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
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
pub fn lacking(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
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
