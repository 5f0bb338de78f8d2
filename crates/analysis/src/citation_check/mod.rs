//! The gate between a model's words and the report. No model is trusted: a sentence passes
//! only if the claims that it cites bear it out.

mod against;
mod cited;
mod comparisons;
mod coverage;
mod derived;
mod edits;
mod entailment;
mod figures;
mod heading;
mod injection;
mod judge;
mod labels;
mod locate;
mod names;
mod placement;
mod qualifiers;
mod quantities;
mod references;
mod refusal;
mod scales;
mod series;
mod sides;
#[cfg(test)]
mod tests;
mod tokenizer;
mod tokens;
mod vocabulary;
mod wording;

pub use against::{Quoted, Support, against, against_as};
pub use injection::is_planted;
pub use locate::locate;
pub use references::has_reference;
pub use refusal::{Cause, Refusal};

use cited::Cited;
use inquest_common::text::one_line;
use inquest_core::record::{Claim, ClaimId, Sentence, SentenceKind};
use inquest_core::state::State;
use inquest_inference::Models;
use judge::Judge;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokens::Token;

/// What a model offers. `cites` are claim ids as it wrote them.
#[derive(Debug, Clone)]
pub struct Offer {
    pub kind: SentenceKind,
    pub text: String,
    pub cites: Vec<String>,
}

pub struct Gate {
    claims: BTreeMap<ClaimId, Cited>,
    withdrawn: HashSet<ClaimId>,
    /// What code has worked out, each with the claims that it rests on.
    derived: Vec<(Vec<ClaimId>, Cited)>,
    /// The question and its subquestions.
    question: Vec<Token>,
    /// The question alone, which no model wrote.
    asked: Vec<Token>,
    /// The terms that are only ever names in this run.
    names: HashSet<String>,
    models: Option<Arc<Models>>,
    has_failed: AtomicBool,
}

impl Gate {
    pub fn new(state: &State, models: Option<Arc<Models>>) -> Self {
        let usable =
            |claim: &&Claim| state.stands(claim) && !injection::is_instruction(&claim.quote);
        let (standing, withdrawn): (Vec<_>, Vec<_>) = state.claims.iter().partition(usable);
        let cited = |claim: &&Claim| (claim.id, Cited::of(state, claim));
        let subquestions = state.subquestions().map(|(sub, _)| &sub.topic.text);
        let questions = [&state.start.question].into_iter().chain(subquestions);
        let question = questions.flat_map(|it| tokenizer::read(it)).collect();
        let withdrawn = withdrawn.iter().map(|claim| claim.id).collect();
        let asked = tokenizer::read(state.start.asked());
        let derived = state.derived().into_iter().map(|it| (it.claims, Cited::derived(&it.text)));
        Self {
            withdrawn,
            derived: derived.collect(),
            asked,
            ..Self::over(standing.iter().map(cited).collect(), question, models)
        }
    }

    fn over(
        claims: BTreeMap<ClaimId, Cited>,
        question: Vec<Token>,
        models: Option<Arc<Models>>,
    ) -> Self {
        let all = || claims.values().flat_map(Cited::tokens).chain(&question);
        let plain: HashSet<_> =
            all().filter(|it| it.text.starts_with(char::is_lowercase)).map(|it| &it.term).collect();
        let names = all().filter(|it| it.is_name && !plain.contains(&it.term));
        let names = names.map(|it| it.term.clone()).collect();
        Self {
            claims,
            withdrawn: HashSet::new(),
            derived: Vec::new(),
            asked: question.clone(),
            question,
            names,
            models,
            has_failed: false.into(),
        }
    }

    /// For each offer, the cleaned sentence, or a reason that a model can act on. A blocking call.
    pub fn check(&self, offers: &[Offer]) -> Vec<Result<Sentence, String>> {
        offers.iter().map(|offer| self.admit(offer)).collect()
    }

    /// Whether the entailment model is at hand. Loads it, and blocks.
    pub fn entails(&self) -> bool {
        let works = !self.has_failed.load(Ordering::Relaxed);
        works && self.models.as_ref().is_some_and(|models| models.entailer().is_ok())
    }

    fn admit(&self, offer: &Offer) -> Result<Sentence, String> {
        let (text, inline) = references::clean(&offer.text);
        let claims = self.standing(offer.cites.iter().chain(&inline))?;
        if offer.kind == SentenceKind::Conflict && claims.len() < 2 {
            return Err("a conflict must cite a claim for each side".into());
        }
        if let Some(link) = references::links(&text).next() {
            return Err(format!("{link} is a link; cite claim ids only"));
        }
        let quotes = || claims.iter().filter_map(|id| self.claims.get(id));
        let is_cited = |id: &ClaimId| claims.contains(id);
        let near = || self.derived.iter().filter(|it| it.0.iter().any(is_cited));
        let own = near().filter(|it| it.0.iter().all(is_cited)).map(|it| &it.1);
        let cited = Vec::from_iter(quotes().chain(own));
        let judge = Judge {
            models: self.models.as_deref(),
            has_failed: &self.has_failed,
            names: &self.names,
            question: &self.question,
            asked: &self.asked,
        };
        judge.check(offer.kind, &text, &cited).map_err(|refusal| {
            // A figure that code worked out needs all of its inputs.
            let words = tokenizer::read(&text);
            let has_figures =
                |more: &[&Cited]| figures::check(&words, &[&cited, more].concat()).is_ok();
            match near().find(|it| !has_figures(&[]) && has_figures(&[&it.1])) {
                Some((inputs, _)) => {
                    let ids = Vec::from_iter(inputs.iter().map(ToString::to_string)).join(", ");
                    format!("{}; it was worked out from {ids}, so cite them all", refusal.reason)
                }
                None => refusal.reason,
            }
        })?;
        Ok(Sentence { kind: offer.kind, text, claims })
    }

    fn standing<'a>(
        &self,
        cites: impl Iterator<Item = &'a String>,
    ) -> Result<Vec<ClaimId>, String> {
        let mut claims = Vec::new();
        for cite in cites {
            let unread = || format!("\"{}\" is not a claim id such as c3", one_line(cite));
            for id in references::ids(cite).ok_or_else(unread)? {
                if self.withdrawn.contains(&id) {
                    return Err(format!("claim {id} has been withdrawn"));
                } else if !self.claims.contains_key(&id) {
                    return Err(format!("there is no claim {id}"));
                } else if !claims.contains(&id) {
                    claims.push(id);
                }
            }
        }
        if claims.is_empty() { Err("it cites no claim".into()) } else { Ok(claims) }
    }
}
