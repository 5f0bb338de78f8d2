//! What one paper found for one comparison and outcome.
//!
//! The question is put into the paper's terms (`query`). Each clause (`prose`) and table row
//! (`rows`) that states a result becomes a `Statement`, and the statements vote (`model`).

mod allocation;
mod arms;
mod attribution;
mod by_arm;
mod clause;
mod condition;
mod describe;
mod labels;
mod meaning;
mod model;
mod other_arms;
mod outcome;
mod paper;
mod phrase;
mod prose;
mod query;
mod registered;
mod rows;
mod sentence;
mod statement;
mod synonyms;
mod timing;
mod tokens;
mod vocabulary;
mod word_weights;
mod wording;

pub use condition::{is_condition, is_of};
pub use describe::FoundEffect;
pub use registered::{is_trial_of, trial_search};
pub use statement::Statement;
pub use synonyms::{Synonyms, further_names, other_names, reworded};

use super::record;
use inquest_core::record::{Document, Exclusion, Failure, Pico, Span};
use inquest_inference::Models;
use paper::{Paper, Part};
use query::Query;
use vocabulary::WORDS;

/// A statement that matches the outcome less well is of another.
const LEAST_FIT: f64 = 0.42;

/// The paper's result for the question, or why it has none. With no comparator it is against the
/// paper's control, and with no particular outcome it is the main result. Blocks.
pub fn read(
    models: Option<&Models>,
    document: &Document,
    asked: &Pico,
) -> Result<Result<FoundEffect, Exclusion>, Failure> {
    let paper = Paper::new(document);
    let query = Query::new(asked, &paper);
    let covers = query.arm_covers();
    if let Some(exclusion) = query.exclusion(covers) {
        return Ok(Err(exclusion));
    }
    let statements = fitting(models, &paper, &query, asked)?;
    Ok(statements.and_then(|statements| {
        let decision =
            model::decide(&statements, query.outcome.is_empty()).ok_or(Exclusion::NoResult)?;
        let arms_fit = covers[0].min(covers[1]).sqrt();
        Ok(describe::found(&paper, &query, decision, arms_fit))
    }))
}

/// How much of an outcome's name a sentence of this paper has, in any words, from 0 to 1.
pub fn outcome_cover(outcome: &str, sentence: &str, document: &Document) -> f64 {
    let paper = Paper::new(document);
    let outcome = phrase::Phrase::new(outcome, &paper);
    let hits = outcome.hits(&tokens::split(sentence));
    match () {
        () if outcome.is_empty() => 1.0,
        () if outcome::is_only_of_people(&outcome, &Vec::from_iter(&hits), &paper) => 0.0,
        () => outcome.cover(&hits),
    }
}

/// Whether the paper is a trial of something else, whose arms may all have taken the intervention.
pub fn is_trial_of_another(asked: &Pico, document: &Document) -> bool {
    let paper = Paper::new(document);
    !paper.is_whole
        && asked.comparator.is_empty()
        && allocation::is_of_another(&paper, &phrase::Phrase::new(&asked.intervention, &paper))
}

/// Whether a sentence of this paper names a drug that the question does not.
pub fn names_a_rival(asked: &Pico, sentence: &str, document: &Document) -> bool {
    let Pico { intervention, comparator, outcome, population, .. } = asked;
    let all = format!("{intervention}, {comparator}, {outcome}, {population}");
    let words = tokens::split(sentence);
    let own = phrase::Phrase::new(&all, &Paper::new(document)).hits(&words);
    (0..words.len())
        .any(|at| synonyms::is_drug(&words[at]) && own.iter().all(|it| !it.at.contains(&at)))
}

/// The statements that `read` weighs, for fitting its models. Blocks.
pub fn statements(
    models: Option<&Models>,
    document: &Document,
    asked: &Pico,
) -> Result<Vec<Statement>, Failure> {
    let paper = Paper::new(document);
    Ok(fitting(models, &paper, &Query::new(asked, &paper), asked)?.unwrap_or_default())
}

fn fitting(
    models: Option<&Models>,
    paper: &Paper,
    query: &Query,
    asked: &Pico,
) -> Result<Result<Vec<Statement>, Exclusion>, Failure> {
    let mut statements = prose::read(paper, query);
    statements.extend(rows::read(paper, query));
    // An abstract spells its results out, so what only has numbers in it is something else.
    statements.retain(|it| paper.is_whole || it.is_stated());
    if statements.is_empty() {
        return Ok(Err(Exclusion::NoResult));
    }
    if let Some(models) = models {
        meaning::add(models, paper, &asked.outcome, &mut statements)?;
    }
    statements.retain(|it| it.fit >= LEAST_FIT);
    // A change within an arm, or a subgroup's result, counts only for want of the comparison.
    let comparisons =
        statements.iter().filter(|it| it.has("between_arms") && !it.is_aside() && it.has_verdict());
    let best = comparisons.map(|it| it.fit).fold(0.0, f64::max);
    statements.retain(|it| !it.is_aside() || it.fit > best);
    Ok(if statements.is_empty() { Err(Exclusion::OtherOutcome) } else { Ok(statements) })
}

/// A paper's main result, with its arms and outcome named. Blocks.
pub fn main(models: Option<&Models>, document: &Document) -> Result<Option<FoundEffect>, Failure> {
    let record = record::read(document);
    let [intervention, comparator] = [record.intervention, record.comparator]
        .map(|it| it.map(|it| it.value).unwrap_or_default());
    let (paper, asked) =
        (Paper::new(document), Pico { intervention, comparator, ..Pico::default() });
    let query = Query::new(&asked, &paper);
    let mut statements = fitting(models, &paper, &query, &asked)?.unwrap_or_default();
    let is_of_harms = WORDS.harms.is_in(&paper.title);
    statements.retain(|it| {
        // Two of these show that a sentence reports an effect.
        let signs = [it.has("tested"), it.has("between_arms"), !asked.intervention.is_empty()];
        it.has_verdict()
            && signs.iter().filter(|it| **it).count() > 1
            && (is_of_harms || !it.has("of_harms"))
    });
    let best =
        statements.iter().max_by(|a, b| model::score(a).total_cmp(&model::score(b))).cloned();
    let Some(best) = best else { return Ok(None) };
    statements.retain(|it| {
        it.details.outcome.eq_ignore_ascii_case(&best.details.outcome)
            && (it.span == best.span
                || it.details.time.is_empty() && !it.details.outcome.is_empty())
    });
    Ok(model::decide(&statements, false).map(|decision| {
        let mut found = describe::found(&paper, &query, decision, 1.0);
        let effect = &mut found.effect;
        for (name, known) in [
            (&mut effect.intervention, &asked.intervention),
            (&mut effect.comparator, &asked.comparator),
        ] {
            if !known.is_empty() {
                name.clone_from(known);
            }
        }
        found
    }))
}

/// The sentence that says most about the harms that a paper saw.
pub fn harms(document: &Document) -> Option<Span> {
    let paper = Paper::new(document);
    let reports =
        paper.lines.iter().filter(|it| matches!(it.part, Part::Result | Part::Conclusion));
    let of_harms = reports.filter(|it| it.tokens.len() > 4 && WORDS.harms.is_in(&it.tokens));
    let best = of_harms.rev().max_by_key(|line| {
        let is_named = line.tokens.iter().any(|it| it.is_any(&["adverse", "side", "toxicity"]));
        let has_figures = line.tokens.iter().any(|it| it.number.is_some());
        (line.in_abstract, is_named, has_figures, line.part == Part::Result)
    });
    best.map(|it| it.span)
}
