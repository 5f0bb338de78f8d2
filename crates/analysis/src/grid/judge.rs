//! Judges a grid's passages, and spends a model only where its score can change a cell.

use crate::companies::names::Names;
use crate::read::{Batch, Judge, Judged, Passage, Reader};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_document::{Filing, words};
use std::sync::Arc;

pub struct GridJudge {
    pub inner: Arc<dyn Judge>,
    /// Whether every source gets a row.
    pub takes_every_source: bool,
}

impl Judge for GridJudge {
    fn name(&self) -> String {
        self.inner.name()
    }

    fn batch_size(&self) -> usize {
        self.inner.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let verdict = |relevant: bool, reason: &str| Verdict {
            relevant,
            score: f64::from(relevant),
            reason: reason.into(),
            judge: self.name(),
            ..Verdict::default()
        };
        let Some(cell) = &batch.topic.cell else {
            if !self.takes_every_source {
                return self.inner.judge(batch);
            }
            let verdicts = vec![verdict(true, "every source has a row"); batch.passages.len()];
            return Ok(Judged { verdicts, notices: Vec::new() });
        };
        let is_own = of_row(cell, &Vec::from_iter(&batch.passages), &batch.policy);
        let own = batch.passages.iter().zip(&is_own).filter(|it| *it.1).map(|it| it.0.clone());
        let own = Batch {
            topic: batch.topic.clone(),
            passages: own.collect(),
            earlier: batch.earlier.clone(),
            policy: batch.policy.clone(),
        };
        // A fact is sought in all of a filing or of a row's one source, whichever passage is best.
        let is_read_whole =
            |it: &Passage| cell.source.is_some() || filing(it).is_some_and(Filing::is_form);
        let Judged { verdicts, notices } =
            match own.topic.form == Form::Fact && own.passages.iter().all(is_read_whole) {
                true => Reader::new(None).judge(&own)?,
                false => self.inner.judge(&own)?,
            };
        let mut verdicts = verdicts.into_iter();
        let merged = is_own.into_iter().map(|is_own| {
            let own = is_own.then(|| verdicts.next()).flatten();
            own.unwrap_or_else(|| verdict(false, &format!("is not about {}", cell.row)))
        });
        Ok(Judged { verdicts: merged.collect(), notices })
    }

    fn add_quotes(&self, batch: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        self.inner.add_quotes(batch, verdicts)
    }
}

/// Which of these passages a cell may rest on. Every filing answers "Who is the auditor?", so
/// another company's counts only if the row has none, and the passage names the row.
pub fn of_row(cell: &GridCell, passages: &[&Passage], policy: &Policy) -> Vec<bool> {
    if let Some(source) = &cell.source {
        return passages.iter().map(|it| it.reading.source == *source).collect();
    }
    let names = Names::new(policy);
    let named = names.find(&cell.row, passages.iter().filter_map(|it| filing(it)));
    let is_own = |filing: &Filing| {
        named.iter().any(|it| it.owns(filing))
            || names.is_same(&cell.row, &filing.company)
            || filing.ticker.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&cell.row))
    };
    let has_own = passages.iter().any(|it| filing(it).is_some_and(is_own));
    let name = words::terms(&cell.row);
    let counts = |passage: &&Passage| {
        filing(passage).is_none_or(|filing| {
            is_own(filing)
                || !has_own && words::find_phrase(&words::terms(passage.text()), &name).is_some()
        })
    };
    passages.iter().map(counts).collect()
}

fn filing(passage: &Passage) -> Option<&Filing> {
    passage.document.meta.filing.as_ref().filter(|it| !it.company.is_empty())
}
