//! Whether a sentence is made of its quotes' words.

use super::cited::Cited;
use super::tokens::{self, Token};
use super::vocabulary::{Class, are_synonyms, is_heading_word};
use super::{clauses, names};
use inquest_common::regex;
use inquest_document::lexicon::LEXICON;

/// The share of a fact's words that must be in the evidence, without the model and with it.
const STRICT: f64 = 0.85;
const LOOSE: f64 = 0.4;
/// Words that start with this many of the same letters are forms of one word.
const ROOT: usize = 6;
/// Words for those studied need no quote, unless the study was not of people.
const PEOPLE: &str = "people participants patients individuals subjects";
const NOT_PEOPLE: &str =
    "mice mouse murine rat rats animal animals cell cells vitro zebrafish drosophila yeast";

fn counts(token: &Token) -> bool {
    token.is_word() || matches!(token.class, Class::Pole(..) | Class::Cause | Class::Link)
}

fn stands_for(word: &Token, other: &Token) -> bool {
    let is_same_class = word.class == other.class && !word.is_topic();
    let is_weaker =
        word.class == Class::Link && matches!(other.class, Class::Cause | Class::Pole(..));
    let shares_root = || {
        let (short, long) =
            if word.term.len() < other.term.len() { (word, other) } else { (other, word) };
        short.term.len() >= ROOT && long.term.starts_with(&short.term)
    };
    word.term == other.term
        || is_same_class
        || is_weaker
        || shares_root()
        || are_synonyms(&word.term, &other.term)
}

fn is_quoted(word: &Token, cited: &[&Cited]) -> bool {
    let is_about_people =
        || !cited.iter().flat_map(|it| it.texts()).flatten().any(|it| it.is(NOT_PEOPLE));
    let is_synonym = |term: &String| cited.iter().any(|it| it.says(term));
    cited.iter().flat_map(|it| it.tokens()).any(|it| stands_for(word, it))
        || LEXICON.synonyms(&word.term).any(is_synonym)
        || word.is(PEOPLE) && is_about_people()
}

/// The words that neither the quotes nor their records have.
pub fn foreign<'a>(tokens: &'a [Token], cited: &[&Cited]) -> Vec<&'a Token> {
    tokens
        .iter()
        .filter(|it| counts(it) && !is_quoted(it, cited) && !names::is_known(it, cited))
        .collect()
}

pub fn share(tokens: &[Token], cited: &[&Cited]) -> f64 {
    let all = tokens.iter().filter(|it| counts(it)).count();
    1.0 - foreign(tokens, cited).len() as f64 / all.max(1) as f64
}

fn refusal(words: &[&Token]) -> Result<(), String> {
    let words: Vec<_> = words.iter().take(6).map(|it| format!("\"{}\"", it.text)).collect();
    Err(format!("the cited quotes do not say {}; keep closer to their words", words.join(", ")))
}

pub fn check_loosely(tokens: &[Token], cited: &[&Cited]) -> Result<(), String> {
    let foreign = foreign(tokens, cited);
    if let Some(strong) = foreign.iter().find(|it| it.class == Class::Strong) {
        return refusal(&[strong]);
    }
    let is_in_quote = |it: &Token| it.is_topic() && !it.is(PEOPLE) && is_quoted(it, cited);
    if !tokens.iter().any(is_in_quote) {
        return Err("it has nothing in common with the cited quotes".into());
    }
    if share(tokens, cited) < LOOSE { refusal(&foreign) } else { Ok(()) }
}

/// With no model to read a new word, it may be only an odd one that replaces nothing.
pub fn check_strictly(tokens: &[Token], cited: &[&Cited]) -> Result<(), String> {
    let foreign = foreign(tokens, cited);
    let is_foreign = |word: &Token| foreign.iter().any(|it| std::ptr::eq(*it, word));
    let is_invented = |clause: &Vec<&Token>| {
        let new = clause.iter().filter(|it| is_foreign(it)).count();
        new > 1 || new == 1 && clause.iter().filter(|it| counts(it) || it.is_topic()).count() < 3
    };
    let replaces_word = |at: usize| {
        let term = |tokens: &'_ [Token], at: Option<usize>| {
            at.and_then(|at| tokens.get(at)).map(|it| it.term.clone())
        };
        let around = |tokens: &[Token], at: usize| {
            (term(tokens, at.checked_sub(1)), term(tokens, Some(at + 1)))
        };
        cited.iter().flat_map(|it| &it.sentences).any(|quote| {
            (0..quote.len()).any(|it| counts(&quote[it]) && around(quote, it) == around(tokens, at))
        })
    };
    // A new subject, verb or negative prefix can turn the whole sentence round.
    let changes_sense = |(at, word): (usize, &Token)| {
        let is_subject = at == 0 && !word.lower.ends_with("ly");
        let is_telling =
            regex!("^(?:un|in|im|ir|dis|non|anti)|(?:[^s]s|ed|less)$").is_match(&word.lower);
        is_foreign(word) && (!word.is_topic() || is_subject || is_telling || replaces_word(at))
    };
    if share(tokens, cited) < STRICT
        || clauses::of(tokens).iter().any(is_invented)
        || tokens.iter().enumerate().any(changes_sense)
    {
        return refusal(&foreign);
    }
    // A title is context: the finding must come from the quote.
    let (quoted, other): (Vec<_>, Vec<_>) =
        tokens.iter().filter(|it| counts(it) && !it.is_name).partition(|it| is_quoted(it, cited));
    if other.len() > quoted.len() + 2 { refusal(&other) } else { Ok(()) }
}

/// A clause may not give one source's finding to another's subject. It may draw on two
/// sources only where a name ties them together.
pub fn check_splicing(tokens: &[Token], cited: &[&Cited]) -> Result<(), String> {
    for clause in clauses::of(tokens) {
        let is_in = |word: &Token, claims: &[&Cited]| {
            is_quoted(word, claims) || names::is_known(word, claims)
        };
        let words: Vec<_> =
            clause.into_iter().filter(|it| it.is_word() && is_in(it, cited)).collect();
        let covers = |claim: &&Cited| {
            let is_tied = |other: &&Cited| {
                other.source == claim.source
                    || claim.tokens().any(|it| it.is_name && it.is_word() && other.knows(&it.term))
            };
            let tied: Vec<_> = cited.iter().copied().filter(is_tied).collect();
            words.iter().all(|word| is_in(word, &tied))
        };
        if !cited.iter().any(covers) {
            return Err(
                "it mixes the words of different sources in one clause; give each its own".into()
            );
        }
    }
    Ok(())
}

/// A remark may use its own words, about the subject of its quotes or about them as evidence.
pub fn check_subject(
    tokens: &[Token],
    cited: &[&Cited],
    question: &[Token],
    is_about_evidence: bool,
) -> Result<(), String> {
    let words: Vec<_> = tokens.iter().filter(|it| it.is_topic()).collect();
    let is_shared = |it: &Token| {
        is_quoted(it, cited) || names::is_known(it, cited) || tokens::has(question, &it.term)
    };
    let shared = words.iter().filter(|it| is_shared(it)).count();
    let weighs = |it: &Token| {
        it.is("study studies trial trials source sources") || is_heading_word(&it.term)
    };
    match shared > 0 && shared * 8 >= words.len() || is_about_evidence && tokens.iter().any(weighs)
    {
        true => Ok(()),
        false => Err("it is not about the subject of the cited quotes".into()),
    }
}
