//! The gate between a model's words and the report. No model is trusted: a sentence passes
//! only if the claims that it cites bear it out.

mod amounts;
mod certainty;
mod cited;
mod clause_rules;
mod clauses;
mod coverage;
mod denial;
mod edits;
mod entailment;
mod figures;
mod groups;
mod heading;
mod injection;
mod locate;
mod names;
mod occurrences;
mod references;
mod reversal;
#[cfg(test)]
mod tests;
mod tokenizer;
mod tokens;
mod vocabulary;

pub use injection::is_planted;
pub use locate::locate;
pub use references::has_reference;

use cited::Cited;
use inquest_common::text::one_line;
use inquest_core::record::{Claim, ClaimId, Sentence, SentenceKind};
use inquest_core::state::State;
use inquest_document::sentences;
use inquest_inference::{Entailer, Models};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokens::Token;

const MAX_BYTES: usize = 3000;
/// With this share of its words from the quotes, a remark restates them.
const RESTATES: f64 = 0.9;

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
        Self {
            withdrawn,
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
        let plain: HashSet<_> = all().filter(|it| !it.has_capital()).map(|it| &it.term).collect();
        let names = all().filter(|it| it.is_name && !plain.contains(&it.term));
        let names = names.map(|it| it.term.clone()).collect();
        Self {
            claims,
            withdrawn: HashSet::new(),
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
        if offer.text.len() > MAX_BYTES {
            return Err("it is too long; offer one sentence at a time".into());
        }
        let (text, inline) = references::clean(&offer.text);
        if !text.contains(char::is_alphanumeric) {
            return Err("it has no words".into());
        }
        let claims = self.standing(offer.cites.iter().chain(&inline))?;
        let cited: Vec<_> = claims.iter().filter_map(|id| self.claims.get(id)).collect();
        if offer.kind == SentenceKind::Conflict && cited.len() < 2 {
            return Err("a conflict must cite a claim for each side".into());
        }
        if injection::is_instruction(&text) {
            return Err("it repeats an instruction aimed at a model".into());
        }
        references::check(&text, &cited)?;
        for span in sentences::all(&text) {
            self.check_sentence(offer.kind, span.of(&text), &cited)?;
        }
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

    fn check_sentence(
        &self,
        kind: SentenceKind,
        text: &str,
        cited: &[&Cited],
    ) -> Result<(), String> {
        if cited.iter().any(|it| it.is_restated_by(text)) {
            return Ok(());
        }
        let words = tokenizer::read(text);
        let doubt = figures::check(text, &words, cited)?;
        // Advice is for someone whom the question names, and the quotes may not.
        let asked = if kind == SentenceKind::Advice { &self.asked[..] } else { &[] };
        names::check(&words, cited, &self.names, asked)?;
        match kind {
            SentenceKind::Fact => self.check_fact(text, &words, cited, false, doubt),
            SentenceKind::Conflict => self.check_fact(text, &words, cited, true, doubt),
            _ => doubt.map_or_else(|| self.check_remark(kind, text, &words, cited), Err),
        }
    }

    fn check_fact(
        &self,
        text: &str,
        words: &[Token],
        cited: &[&Cited],
        contested: bool,
        doubt: Option<String>,
    ) -> Result<(), String> {
        if cited.iter().any(|it| it.is_restated_by(entailment::statement(text, cited))) {
            return Ok(());
        }
        let objection = clause_rules::check(words, cited, clause_rules::ALL, contested).err();
        let is_firm = objection.is_some()
            && clause_rules::check(words, cited, clause_rules::FIRM, contested).is_err();
        let loose = coverage::check_loosely(words, cited);
        let unsupported =
            |least| self.ask(|model| entailment::unsupported(model, text, cited, contested, least));
        // A doubt about a place, a direction or a "without" gives way to clear entailment.
        if let Some(reason) = doubt.or(objection) {
            let is_cleared =
                !is_firm && loose.is_ok() && unsupported(entailment::CLEARLY) == Some(None);
            return if is_cleared { Ok(()) } else { Err(reason) };
        }
        loose?;
        match unsupported(entailment::ENTAILED) {
            Some(Some(part)) => Err(format!("the cited quotes do not entail \"{part}\"")),
            Some(None) => Ok(()),
            None if contested => coverage::check_strictly(words, cited),
            None => coverage::check_strictly(words, cited)
                .and_then(|()| coverage::check_splicing(words, cited)),
        }
    }

    fn check_remark(
        &self,
        kind: SentenceKind,
        text: &str,
        words: &[Token],
        cited: &[&Cited],
    ) -> Result<(), String> {
        coverage::check_subject(words, cited, &self.question, kind == SentenceKind::Confidence)?;
        // A label must not let a reversed finding through.
        if kind == SentenceKind::Interpretation && coverage::share(words, cited) >= RESTATES {
            clause_rules::check(words, cited, clause_rules::OPPOSITION, true)?;
        }
        match self.ask(|model| entailment::is_contradicted(model, text, cited)) {
            Some(true) => Err("every cited quote contradicts it".into()),
            _ => Ok(()),
        }
    }

    /// The entailment model's answer. Once it has failed, the strict word rules take over.
    fn ask<T, E>(&self, question: impl FnOnce(&dyn Entailer) -> Result<T, E>) -> Option<T> {
        let answer =
            question(self.models.as_ref().filter(|_| self.entails())?.entailer().ok()?).ok();
        self.has_failed.fetch_or(answer.is_none(), Ordering::Relaxed);
        answer
    }
}
