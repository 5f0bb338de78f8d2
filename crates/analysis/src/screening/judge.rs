//! A review's judge: another judge's verdicts, filtered by the review's criteria.

use super::eligibility::Criteria;
use crate::llm::reading::Strategy;
use crate::read::verdicts;
use crate::studies::record;
use crate::{Batch, Judge, Judged};
use inquest_core::record::{Failure, Purpose, Verdict};
use std::sync::Arc;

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
        let Judged { verdicts, notices } = self.0.judge(batch)?;
        let criteria = Criteria::new(&batch.policy.review);
        let held = |(verdict, passage): (Verdict, &crate::Passage)| {
            let objection =
                criteria.objection(&passage.document, &record::profile(&passage.document));
            match objection {
                Some(reason) => Verdict { relevant: false, score: 0.0, reason, ..verdict },
                None => verdict,
            }
        };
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
