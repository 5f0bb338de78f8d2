//! A review's judge: another judge's verdicts, filtered by the review's criteria.

use crate::llm::reading::Strategy;
use crate::read::verdicts;
use crate::{Batch, Judge, Judged};
use inquest_common::regex;
use inquest_core::policy::Review;
use inquest_core::record::{Failure, Purpose, Verdict};
use inquest_document::{sentences, words};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Words that a criterion uses of any record, and that tell none apart.
const GENERIC: &str = "study paper article record report publication only must include exclude";

/// A language model judges every record that a review draws, and does not choose the quote.
pub const LLM_READING: Strategy = Strategy {
    shortlist: |_, _| {},
    quotes: |_, topic, _, judged| vec![verdicts::finding(&judged.passage.document, &topic.ask)],
};

pub struct Screener(pub Arc<dyn Judge>);

impl Judge for Screener {
    fn name(&self) -> String {
        self.0.name()
    }

    fn batch_size(&self) -> usize {
        self.0.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let Judged { verdicts, mut notices } = self.0.judge(batch)?;
        let review = &batch.policy.review;
        let held = |(verdict, passage): (Verdict, &crate::Passage)| {
            let text = format!("{}.\n\n{}", passage.document.meta.title, passage.text());
            match failed_criterion(review, &text).filter(|_| verdict.relevant) {
                Some(reason) => Verdict { relevant: false, score: 0.0, reason, ..verdict },
                None => verdict,
            }
        };
        if !review.include.is_empty() || !review.exclude.is_empty() {
            notices.push("The criteria were applied by their words, not by their meaning.".into());
        }
        let held = verdicts.into_iter().zip(&batch.passages).map(held).collect();
        Ok(Judged { notices, ..self.add_quotes(batch, held)? })
    }

    /// A review quotes each included study's finding.
    fn add_quotes(&self, batch: &Batch, mut verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        for (verdict, passage) in verdicts.iter_mut().zip(&batch.passages) {
            if passage.purpose == Purpose::Known {
                *verdict = verdicts::known();
            }
            let finding = || verdicts::finding(&passage.document, &batch.topic.ask);
            verdict.quotes = Vec::from_iter(verdict.relevant.then(finding));
        }
        Ok(Judged { verdicts, notices: Vec::new() })
    }
}

/// The terms of each alternative in a criterion such as "children or adolescents".
fn alternatives(criterion: &str) -> Vec<BTreeSet<String>> {
    let generic = words::term_set(GENERIC);
    let terms = |part| &words::content_terms(part).into_iter().collect::<BTreeSet<_>>() - &generic;
    regex!(r"(?i)\bor\b|[,;]").split(criterion).map(terms).filter(|it| !it.is_empty()).collect()
}

/// The criterion that rules a text out, if any. It leans to inclusion: half of an inclusion's
/// words meet it, and an exclusion needs all of its words in one sentence.
fn failed_criterion(review: &Review, text: &str) -> Option<String> {
    let sentences: Vec<_> =
        sentences::all(text).into_iter().map(|span| words::term_set(span.of(text))).collect();
    let is_said = |term: &&String| sentences.iter().any(|sentence| sentence.contains(*term));
    let bars = |criterion: &&String| {
        alternatives(criterion).iter().any(|terms| sentences.iter().any(|it| terms.is_subset(it)))
    };
    let is_unmet = |criterion: &&String| {
        let ways = alternatives(criterion);
        !ways.is_empty() && ways.iter().all(|it| 2 * it.iter().filter(is_said).count() < it.len())
    };
    let barred = review.exclude.iter().find(bars).map(|it| format!("meets the exclusion “{it}”"));
    barred.or_else(|| {
        review.include.iter().find(is_unmet).map(|it| format!("does not meet the criterion “{it}”"))
    })
}
