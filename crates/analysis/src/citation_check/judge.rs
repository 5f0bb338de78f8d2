//! The order of the checks: first what code is sure of, then entailment.

use super::cited::Cited;
use super::comparisons::{self, Compared};
use super::refusal::{Checked, unsupported};
use super::tokens::Token;
use super::wording::{self, DOUBTFUL, FIRM, NEAR_COPY};
use super::{coverage, edits, entailment, figures, injection, names, placement, references};
use super::{qualifiers, scales, sides, tokenizer};
use inquest_common::failure::Failure;
use inquest_core::record::SentenceKind;
use inquest_document::sentences;
use inquest_inference::{Entailer, Models};
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_BYTES: usize = 3000;
/// With this share of its words from the quotes, a remark restates them.
const RESTATES: f64 = 0.9;

pub struct Judge<'a> {
    pub models: Option<&'a Models>,
    pub has_failed: &'a AtomicBool,
    /// The terms that are only ever names in the run.
    pub names: &'a HashSet<String>,
    /// The question and its subquestions.
    pub question: &'a [Token],
    /// The question alone, which no model wrote.
    pub asked: &'a [Token],
}

impl Judge<'_> {
    pub fn check(&self, kind: SentenceKind, text: &str, cited: &[&Cited]) -> Checked {
        if text.len() > MAX_BYTES {
            return unsupported("it is too long; offer one sentence at a time");
        } else if !text.contains(char::is_alphanumeric) {
            return unsupported("it has no words");
        } else if injection::is_instruction(text) {
            return unsupported("it repeats an instruction aimed at a model");
        }
        references::check(text, cited)?;
        if cited.iter().any(|it| it.quote == text) {
            return Ok(());
        }
        sentences::all(text).iter().try_for_each(|it| self.sentence(kind, it.of(text), cited))
    }

    fn sentence(&self, kind: SentenceKind, text: &str, cited: &[&Cited]) -> Checked {
        let mut words = tokenizer::read(text);
        if let Some(scale) = scales::noted(text) {
            scales::apply(&mut words, scale);
        }
        // Advice is for someone whom the question names, and the quotes may not.
        let asked = if kind == SentenceKind::Advice { self.asked } else { &[] };
        let is_restated = |text: &str| cited.iter().any(|it| it.is_restated_by(text));
        if is_restated(text) {
            return Ok(());
        }
        names::check(&words, cited, self.names, asked)?;
        figures::check(&words, cited)?;
        if is_restated(entailment::statement(text, cited)) {
            return Ok(());
        }
        placement::check(&words, cited)?;
        let compared = comparisons::check(&words, cited)?;
        let quoted = Vec::from_iter(cited.iter().flat_map(|it| &it.sentences).map(Vec::as_slice));
        sides::check(&words, &quoted)?;
        if !matches!(kind, SentenceKind::Fact | SentenceKind::Conflict) {
            coverage::check_subject(
                &words,
                cited,
                self.question,
                kind == SentenceKind::Confidence,
            )?;
            // A label must not let a reversed finding through.
            let restates =
                kind == SentenceKind::Interpretation && coverage::share(&words, cited) >= RESTATES;
            if restates && compared != Compared::Confirmed {
                wording::check(&words, &quoted, DOUBTFUL, NEAR_COPY)?;
            }
            return self.remark(text, cited, compared);
        }
        edits::check(&words, &quoted)?;
        wording::check(&words, &quoted, FIRM, NEAR_COPY)?;
        qualifiers::check(&words, cited, self.asked)?;
        coverage::check_strong(&words, cited)?;
        coverage::check_cause(&words, cited)?;
        if compared == Compared::Confirmed {
            // The numbers bear out the word that compares them, which no quote need have.
            let rest =
                Vec::from_iter(words.iter().filter(|it| !comparisons::compares(it)).cloned());
            if strictly(&rest, cited, &quoted).is_ok() {
                return Ok(());
            }
        }
        let doubt = wording::check(&words, &quoted, DOUBTFUL, NEAR_COPY)
            .and_then(|()| settled(compared))
            .and_then(|()| match compared {
                Compared::Confirmed => Ok(()),
                _ => coverage::check_directions(&words, cited),
            });
        let is_conflict = kind == SentenceKind::Conflict;
        match self.ask(|model| entailment::check(model, text, cited, is_conflict, doubt.is_err())) {
            Some(Err(refusal)) if !refusal.is_contradiction() => doubt.and(Err(refusal)),
            Some(judged) => judged,
            None => doubt.and_then(|()| strictly(&words, cited, &quoted)),
        }
    }

    /// An opinion need not follow from its quotes, unless it says who is ahead.
    fn remark(&self, text: &str, cited: &[&Cited], compared: Compared) -> Checked {
        match compared {
            Compared::Confirmed => Ok(()),
            Compared::Nothing => {
                self.ask(|it| entailment::check_remark(it, text, cited)).unwrap_or(Ok(()))
            }
            Compared::Unsettled => {
                match self.ask(|it| entailment::check(it, text, cited, false, true)) {
                    Some(Ok(())) => Ok(()),
                    _ => settled(compared),
                }
            }
        }
    }

    /// The entailment model's answer. Once it has failed, the strict word rules take over.
    fn ask(
        &self,
        question: impl FnOnce(&dyn Entailer) -> Result<Checked, Failure>,
    ) -> Option<Checked> {
        let models = self.models.filter(|_| !self.has_failed.load(Ordering::Relaxed))?;
        let answer = question(models.entailer().ok()?).ok();
        self.has_failed.fetch_or(answer.is_none(), Ordering::Relaxed);
        answer
    }
}

/// With no model, a sentence has only the quotes' words, in the sense of the nearest clause.
fn strictly(words: &[Token], cited: &[&Cited], quoted: &[&[Token]]) -> Checked {
    coverage::check_strictly(words, cited)?;
    wording::check(words, quoted, &[DOUBTFUL, FIRM].concat(), 0.0)
}

fn settled(compared: Compared) -> Checked {
    match compared {
        Compared::Unsettled => unsupported(
            "no cited figures show this comparison; calculate or cite both sides, and say which is higher",
        ),
        _ => Ok(()),
    }
}
