//! Whether a sentence is made of its quotes' words.

use super::cited::Cited;
use super::names;
use super::refusal::{Checked, unsupported};
use super::tokens::{Token, clauses, has};
use super::vocabulary::{Class, is_heading_word};
use inquest_document::lexicon::LEXICON;

fn is_quoted(word: &Token, cited: &[&Cited]) -> bool {
    let quoted = || cited.iter().flat_map(|it| it.tokens());
    let stands_for = |it: &Token| match word.class {
        Class::Content => LEXICON.synonyms(&word.term).any(|s| *s == it.term),
        Class::Link => matches!(it.class, Class::Link | Class::Cause | Class::Pole(..)),
        class => class == it.class,
    };
    quoted().any(stands_for)
        || names::is_known(word, cited)
        || word.is_in("people") && !quoted().any(|it| it.is_in("laboratory"))
}

/// The words that neither the quotes nor their records have. Figures have their own check.
pub fn foreign<'a>(words: &'a [Token], cited: &[&Cited]) -> Vec<&'a Token> {
    words
        .iter()
        .filter(|it| it.has_meaning() && it.figure.is_none() && !is_quoted(it, cited))
        .collect()
}

pub fn share(words: &[Token], cited: &[&Cited]) -> f64 {
    let all = words.iter().filter(|it| it.has_meaning()).count();
    1.0 - foreign(words, cited).len() as f64 / all.max(1) as f64
}

fn require(foreign: &[&Token]) -> Checked {
    let words =
        Vec::from_iter(foreign.iter().take(6).map(|it| format!("\"{}\"", it.text))).join(", ");
    match foreign {
        [] => Ok(()),
        _ => {
            unsupported(format!("the cited quotes do not say {words}; keep closer to their words"))
        }
    }
}

/// "Cures" claims so much that a quote must have it too. So must a figure's measure, since the
/// model takes income for revenue.
pub fn check_strong(words: &[Token], cited: &[&Cited]) -> Checked {
    let has_amount = words.iter().any(|it| it.amount().is_some());
    let is_strong = |it: &&Token| it.is_in("strong") || has_amount && it.is_in("measures");
    require(&Vec::from_iter(foreign(words, cited).into_iter().filter(is_strong)))
}

/// Two facts that a quote only puts side by side may not become cause and effect.
pub fn check_cause(words: &[Token], cited: &[&Cited]) -> Checked {
    let infers = |it: &&Token| it.is("because") || it.is("so") && it.gap.contains(',');
    let mut quoted = cited.iter().flat_map(|it| it.tokens());
    let has_cause = quoted.any(|it| infers(&it) || it.class == Class::Cause || it.is_in("reasons"));
    require(&Vec::from_iter(words.iter().filter(|it| infers(it) && !has_cause)))
}

/// The model half accepts a direction or a cause that the quotes lack.
pub fn check_directions(words: &[Token], cited: &[&Cited]) -> Checked {
    let is_telling = |it: &&Token| {
        matches!(it.class, Class::Pole(..) | Class::Cause) && !it.is_in("rose") && !it.is_in("fell")
    };
    require(&Vec::from_iter(foreign(words, cited).into_iter().filter(is_telling)))
}

/// With no model to read a new word, there may be none.
pub fn check_strictly(words: &[Token], cited: &[&Cited]) -> Checked {
    require(&foreign(words, cited))?;
    let is_in_quote =
        |word: &Token| cited.iter().any(|it| it.sentences.iter().any(|it| has(it, &word.term)));
    if !words.iter().any(|it| it.has_meaning() && is_in_quote(it)) {
        return unsupported("it has nothing in common with the cited quotes");
    }
    check_splicing(words, cited)
}

/// A clause may not give one source's finding to another's subject. It may draw on two
/// sources only where a name ties them together.
pub fn check_splicing(words: &[Token], cited: &[&Cited]) -> Checked {
    for clause in clauses(words) {
        let lacks =
            |claims: &[&Cited]| foreign(clause, claims).iter().filter(|it| it.is_word()).count();
        let covers = |claim: &&Cited| {
            let is_tied = |other: &&Cited| {
                other.source == claim.source
                    || other.is_derived
                    || claim.tokens().any(|it| it.is_name && it.is_word() && other.knows(&it.term))
            };
            lacks(&Vec::from_iter(cited.iter().copied().filter(is_tied))) == lacks(cited)
        };
        if !cited.iter().any(covers) {
            return unsupported(
                "it mixes the words of different sources in one clause; give each its own",
            );
        }
    }
    Ok(())
}

/// A remark may use its own words, about the subject of its quotes or about them as evidence.
pub fn check_subject(
    words: &[Token],
    cited: &[&Cited],
    question: &[Token],
    weighs: bool,
) -> Checked {
    let topics = || words.iter().filter(|it| it.class == Class::Content);
    let shared = topics().filter(|it| is_quoted(it, cited) || has(question, &it.term)).count();
    let is_about_evidence = |it: &Token| it.is_in("sources") || is_heading_word(&it.term);
    match shared > 0 && shared * 8 >= topics().count()
        || weighs && words.iter().any(is_about_evidence)
    {
        true => Ok(()),
        false => unsupported("it is not about the subject of the cited quotes"),
    }
}
