//! A comparison, a change or a claim of significance must agree with the cited numbers.

use super::cited::Cited;
use super::labels::{self, Labelled};
use super::quantities::states;
use super::refusal::{Checked, contradicted};
use super::tokens::{Token, clauses, has};
use super::vocabulary::Class;
use inquest_document::{Bound, Quantity};

pub const SIGNIFICANCE: f64 = 0.05;
const DOSES: [&str; 4] = ["mg", "mcg", "µg", "IU"];

/// What the numbers say of a sentence that they do not contradict. The later outweighs the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compared {
    Nothing,
    Confirmed,
    /// It ranks named things that have figures, on a measure that has none.
    Unsettled,
}

pub fn compares(word: &Token) -> bool {
    ["larger", "smaller", "rose", "fell"].iter().any(|list| word.is_in(list))
}

pub fn check(words: &[Token], cited: &[&Cited]) -> Checked<Compared> {
    let quoted = labels::quoted(cited);
    significance(words)?;

    let mut outcome = Compared::Nothing;
    for clause in clauses(words) {
        change(clause)?;
        for part in clause.chunk_by(|_, next| !next.is("so because since")) {
            let is_pivot = |at: &usize| {
                let next = part[at + 1..].iter().find(|it| !it.is("than"));
                (compares(&part[*at]) || part[*at].is_in("better"))
                    && next.is_none_or(|it| it.amount().is_none() && !it.is("to"))
            };
            let pivots = Vec::from_iter((0..part.len()).filter(is_pivot));
            let Some(&at) = pivots.first() else { continue };
            let is_denied = part[..at].iter().any(|it| it.class == Class::Not);
            // "Better" need not mean more, and of two such words one may belong to a measure.
            let is_plain = pivots.len() == 1 && compares(&part[at]) && !is_denied;
            outcome = outcome.max(match ranking(words, part, at, &quoted) {
                ranked if is_plain => ranked?,
                Ok(Compared::Confirmed) if is_denied => Compared::Unsettled,
                Err(_) | Ok(Compared::Unsettled) if !is_denied => Compared::Unsettled,
                _ => Compared::Nothing,
            });
        }
    }
    Ok(outcome)
}

/// "Significant (p = 0.11)", where the sentence gives one p-value.
fn significance(words: &[Token]) -> Checked {
    let p = words.windows(2).filter(|it| it[0].is("p")).filter_map(|it| it[1].amount());
    let claims = (0..words.len()).filter(|&at| words[at].is("significant significantly"));
    let ([p], [at]) = (&Vec::from_iter(p)[..], &Vec::from_iter(claims)[..]) else {
        return Ok(());
    };
    let is_denied = words[..*at].iter().any(|it| it.class == Class::Not || it.is("non almost"));
    if !is_denied && p.low > SIGNIFICANCE && p.bound != Some(Bound::Below) && p.low <= 1.0 {
        return contradicted(format!("p = {} is not significant", p.text));
    }
    Ok(())
}

fn disagree<T>(word: &Token, a: &Quantity, b: &Quantity) -> Checked<T> {
    let side = if a.low > b.low { "more" } else { "less" };
    contradicted(format!(
        "it says \"{}\", but the cited {} is {side} than {}",
        word.text, a.text, b.text
    ))
}

/// "Rose from 34% to 31%" and "was $5m, up from $6m".
fn change(clause: &[Token]) -> Checked {
    for (at, pair) in clause.windows(2).enumerate().filter(|(_, it)| it[0].is("from")) {
        let Some(old) = pair[1].amount().filter(|it| it.low > 0.0) else { continue };
        let Some(verb) = clause[..at].iter().rfind(|it| it.is_in("rose") || it.is_in("fell"))
        else {
            continue;
        };
        let is_peer = |it: &&Quantity| it.unit == old.unit && it.low > 0.0;
        let ends = clause.windows(2).filter(|it| it[0].is("to")).filter_map(|it| it[1].amount());
        let level = clause[..at].iter().filter_map(Token::amount).filter(|_| verb.is("up down"));
        if let [new] = Vec::from_iter(ends.chain(level).filter(is_peer))[..]
            && clause.iter().filter(|it| it.is("from")).count() == 1
            && new.low != old.low
            && (new.low > old.low) != verb.is_in("rose")
        {
            return disagree(verb, new, old);
        }
    }
    Ok(())
}

/// "A had a higher margin than B", "A's margin was the higher" and "the margin rose in 2024".
fn ranking(words: &[Token], clause: &[Token], at: usize, quoted: &[Labelled]) -> Checked<Compared> {
    let word = &clause[at];
    let is_change = word.is_in("rose") || word.is_in("fell");
    let than = clause.iter().position(|it| it.is("than compared versus vs against"));
    let has_object = clause[at + 1..].iter().any(|it| it.is_name || it.is_year());
    let takes_object =
        has_object && !is_change && !word.text.ends_with("er") && !word.text.ends_with("est");
    let split = than.or(takes_object.then_some(at)).filter(|&it| it >= at);
    let (left, right) = clause.split_at(split.unwrap_or(clause.len()));
    // The measure's last word: "higher profit margin", or else "profit margin was higher".
    let is_noun = |it: &&Token| it.is_word() && !it.is_name;

    let after = clause[at + 1..].iter().take_while(|it| is_noun(it) && !is_change).last();
    let on = right.iter().skip_while(|it| !it.is("on in")).skip(1).take_while(is_noun).last();
    let measure = after.or(on).or_else(|| clause[..at].iter().rfind(is_noun));

    let is_holder =
        |it: &&Token| labels::is_name(it) || it.is_year() || split.is_some() && it.is_word();
    let names = |side: &[Token], a: &Labelled, b: &Labelled| {
        Vec::from_iter(
            side.iter().filter(is_holder).filter(|it| a.has(it) && !b.has(it)).map(Token::is_year),
        )
    };
    let is_said = |it: &Labelled| {
        words.iter().filter_map(Token::amount).any(|said| states(said, it.figure, &[&said.unit]))
    };
    let (mut pairs, mut has_rivals) = (Vec::new(), false);
    // The "10 mg" of "zorvatin 10 mg" names an arm, and is not what is compared.
    let compares_doses = clause.iter().any(|it| it.is("dose doses dosage"));
    let is_dose = |it: &Labelled| !compares_doses && DOSES.contains(&it.figure.unit.as_str());
    let usable =
        || quoted.iter().filter(|it| !it.is_operand && it.figure.low > 0.0 && !is_dose(it));
    for (a, b) in usable().flat_map(|a| usable().map(move |b| (a, b))).filter(|(a, b)| a.rivals(b))
    {
        let year =
            |it: &Labelled| it.labels.iter().find(|it| it.is_year()).map(|it| it.term.clone());
        let (mine, theirs) = (names(left, a, b), names(right, b, a));
        let is_crossed = !names(left, b, a).is_empty() || !names(right, a, b).is_empty();
        let is_by_year = mine.contains(&true) && std::ptr::eq(a.sentence, b.sentence);
        let is_year_before = || {
            let [a, b] = [a, b].map(|it| year(it).and_then(|it| it.parse::<i32>().ok()));
            a.zip(b).is_some_and(|(a, b)| a == b + 1)
        };
        let is_other = match split {
            Some(_) => !theirs.is_empty() && (is_by_year || year(a) == year(b)),
            None if is_change => is_by_year && is_year_before(),
            None => year(a) == year(b) && b.labels.iter().any(|it| it.is_name && !a.has(it)),
        };
        if mine.is_empty() || is_crossed || !is_other {
            continue;
        }
        has_rivals |=
            a.labels.iter().any(|it| labels::is_name(it) && has(left, &it.term) && !b.has(it));
        let is_measured = |it: &Labelled| measure.is_some_and(|word| has(it.sentence, &word.term));
        let are_said = is_said(a) && is_said(b);
        if are_said && !is_change || is_measured(a) && is_measured(b) {
            let shared =
                clause.iter().filter(|it| has(a.sentence, &it.term) && has(b.sentence, &it.term));
            let fit =
                (are_said, shared.filter(|it| it.is_word()).count(), mine.len() + theirs.len());
            pairs.push((fit, a.figure, b.figure));
        }
    }
    let best = pairs.iter().map(|it| it.0).max();
    pairs.retain(|it| Some(it.0) == best);
    let is_larger = ["larger", "better", "rose"].iter().any(|list| word.is_in(list));
    let agreeing = pairs.iter().filter(|(_, a, b)| (a.low > b.low) == is_larger).count();
    match pairs.first() {
        Some((_, a, b)) if agreeing == 0 => disagree(word, a, b),
        Some(_) if agreeing == pairs.len() => Ok(Compared::Confirmed),
        _ if has_rivals && !is_change => Ok(Compared::Unsettled),
        _ => Ok(Compared::Nothing),
    }
}
