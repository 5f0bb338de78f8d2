//! A clause that is made of a quote's words must keep their sense.

use super::refusal::{Cause, Checked, refused, unsupported};
use super::tokens::{Token, clauses, has};
use super::vocabulary::Class;

/// With this share of its words from one quoted sentence, a clause is a near copy of it.
pub const NEAR_COPY: f64 = 0.8;

/// Compares a clause with a quoted clause, and the sentence that holds that.
type Rule = fn(&[Token], &[Token], &[Token]) -> Checked;

/// What clear entailment may overrule, since a clause's reach is only guessed.
pub const DOUBTFUL: &[Rule] = &[denial, direction];
/// What entailment lets through.
pub const FIRM: &[Rule] = &[certainty];

/// Applies the rules to each clause that has the `least` share of its words from one sentence.
pub fn check(words: &[Token], quoted: &[&[Token]], rules: &[Rule], least: f64) -> Checked {
    let outer = |text: &[Token]| Vec::from_iter(text.iter().filter(|it| it.depth == 0).cloned());
    let quoted = Vec::from_iter(quoted.iter().map(|it| outer(it)));
    for clause in clauses(&outer(words)) {
        let meant = Vec::from_iter(clause.iter().filter(|it| it.class == Class::Content));
        let shared = |text: &[Token]| meant.iter().filter(|it| has(text, &it.term)).count();
        let near = quoted.iter().filter(|it| is_copy(clause, it, least));
        let places = near.flat_map(|text| clauses(text).map(move |it| (it, &text[..])));
        let places = Vec::from_iter(places.map(|(it, text)| (shared(it), it, text)));
        let best = places.iter().map(|it| it.0).max();
        let nearest = places.iter().filter(|it| Some(it.0) == best);
        let each = nearest.map(|it| rules.iter().try_for_each(|rule| rule(clause, it.1, it.2)));
        let is_stated = meant.len() > 1
            || clause.iter().any(|it| it.class == Class::Not || it.amount().is_some());
        each.filter(|_| is_stated).reduce(|a, b| b.or(a)).unwrap_or(Ok(()))?;
    }
    Ok(())
}

fn is_copy(words: &[Token], quote: &[Token], least: f64) -> bool {
    let meant = || words.iter().filter(|it| it.is_word());
    meant().filter(|it| has(quote, &it.term)).count() as f64 >= meant().count() as f64 * least
}

fn find(clause: &[Token], class: Class) -> Option<usize> {
    clause.iter().position(|it| it.class == class)
}

/// The quote's word of this class, if the clause repeats what follows it.
fn covering<'a>(clause: &[Token], quote: &'a [Token], class: Class) -> Option<&'a Token> {
    let (before, after) = quote.split_at(find(quote, class)?);
    let mut covered = after.iter().take_while(|it| !it.gap.contains(": ") || it.class == class);
    let is_repeated =
        |it: &Token| it.has_meaning() && has(clause, &it.term) && !has(before, &it.term);
    covered.any(is_repeated).then_some(&after[0])
}

fn denial(clause: &[Token], quote: &[Token], sentence: &[Token]) -> Checked {
    let denies = |text: &[Token]| {
        let is_denial = |it: &Token| matches!(it.class, Class::Not | Class::Lacking);
        text.iter().any(|it| is_denial(it) || it.is("similar comparable equivalent"))
    };
    if let Some(at) = find(clause, Class::Not).filter(|_| !denies(quote)) {
        let is_elliptic = !clause.iter().any(Token::is_word) && denies(sentence);
        if !is_elliptic {
            return unsupported(format!(
                "its \"{}\" denies what the quote does not",
                clause[at].text
            ));
        }
    }
    // In "no effect was seen: 12 died, and 9 relapsed", the denial is in a clause of its own.
    let summary = &sentence[..sentence.iter().position(|it| it.gap.contains(": ")).unwrap_or(0)];
    let dropped =
        covering(clause, quote, Class::Not).or_else(|| covering(clause, summary, Class::Not));
    if let Some(word) = dropped.filter(|_| !denies(clause)) {
        return refused(
            Cause::DroppedDenial,
            format!("it drops the denial in the quote's \"{}\"", word.text),
        );
    }
    let is_lacked = |text: &[Token], at: usize| {
        let before = text[..at].iter().rev().skip_while(|it| it.is_word());
        before
            .map(|it| (it.is("of a an the"), it.class))
            .find(|it| !it.0)
            .is_some_and(|it| it.1 == Class::Lacking)
    };
    for (at, word) in clause.iter().enumerate().filter(|(_, it)| it.is_word()) {
        let follows_with = at > 0 && clause[at - 1].is("with without a");
        let mut uses = (0..sentence.len()).filter(|&it| sentence[it].term == word.term).peekable();
        let differs = |it| is_lacked(sentence, it) != is_lacked(clause, at);
        if follows_with && uses.peek().is_some() && uses.all(differs) {
            return unsupported(format!(
                "it and the quote differ on whether there is \"{}\"",
                word.text
            ));
        }
    }
    Ok(())
}

fn direction(clause: &[Token], quote: &[Token], sentence: &[Token]) -> Checked {
    for (at, word) in clause.iter().enumerate() {
        let Class::Pole(pair, end) = word.class else { continue };
        // Where the quote has both directions, the word that follows shows which is meant.
        let next = clause.get(at + 1).filter(|it| it.is_word()).map(|it| &it.term);
        let before_next = |class: Class| {
            sentence.windows(2).find(|it| it[0].class == class && Some(&it[1].term) == next)
        };
        let opposite = Class::Pole(pair, !end);
        let alone = find(quote, opposite)
            .filter(|_| find(quote, word.class).is_none())
            .map(|at| &quote[at]);
        let beside = before_next(opposite).filter(|_| before_next(word.class).is_none());
        if let Some(Token { text: other, .. }) = alone.or(beside.map(|it| &it[0])) {
            return unsupported(format!(
                "it says \"{}\" where the quote says \"{other}\"",
                word.text
            ));
        }
    }
    Ok(())
}

/// A word for an effect, as in "lowers the risk", but not in "had lower risk".
fn effect(clause: &[Token]) -> Option<&Token> {
    let acts = |it: &&[Token]| {
        let is_verb = it[1].text.ends_with('s') || it[1].text.ends_with("ed") || it[1].is("cut");
        let is_effect = matches!(it[1].class, Class::Pole(0 | 1, _)) && is_verb;
        (is_effect && (it[2].is_word() || it[2].is("the")) || it[1].class == Class::Cause)
            && (it[0].is_word() || it[0].is("can to it use"))
    };
    clause.windows(3).find(acts).map(|it| &it[1])
}

fn certainty(clause: &[Token], quote: &[Token], _: &[Token]) -> Checked {
    let is_hedged =
        clause.iter().any(|it| it.class == Class::Hedge || it.is("can potential guidance outlook"));
    // "These results suggest that" is only how authors state a finding.
    let stated = quote
        .iter()
        .position(|it| it.is("that"))
        .filter(|&at| at > 0 && quote[at - 1].text.starts_with("suggest"));
    let doubt = covering(clause, &quote[stated.unwrap_or(0)..], Class::Hedge);
    // What "will" happen may have happened since, but a forecast figure is no result.
    let has_amount = clause.iter().any(|it| it.amount().is_some());
    if let Some(word) = doubt.filter(|it| !is_hedged && (has_amount || !it.is("will would"))) {
        return unsupported(format!("it drops the quote's \"{}\"", word.text));
    }
    let only_links = find(quote, Class::Link).is_some_and(|at| {
        effect(&quote[..at]).is_none()
            && quote.get(at + 1).is_some_and(|it| it.is("with to between"))
    });
    match effect(clause).filter(|_| only_links && find(clause, Class::Link).is_none()) {
        Some(word) => unsupported(format!(
            "\"{}\" claims a cause where the quote reports an association",
            word.text
        )),
        None => Ok(()),
    }
}
