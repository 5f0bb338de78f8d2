//! Judges a grid's passages, and spends a model only where its score can change a cell.

use super::columns::StudyColumn;
use super::criteria::Criteria;
use super::rows;
use crate::companies::names::Names;
use crate::read::{Batch, Judge, Judged, Passage, Reader, verdicts};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_document::{Filing, words};
use inquest_inference::Models;
use std::sync::Arc;

pub struct GridJudge {
    pub inner: Arc<dyn Judge>,
    pub models: Option<Arc<Models>>,
    pub request: GridRequest,
}

impl GridJudge {
    fn verdict(&self, relevant: bool, reason: &str) -> Verdict {
        verdicts::given(&self.name(), relevant, reason)
    }

    /// Says which sources get a row.
    fn judge_rows(&self, batch: &Batch) -> Result<Judged, Failure> {
        if self.request.takes_every_source() {
            let verdicts = vec![self.verdict(true, "every source has a row"); batch.passages.len()];
            return Ok(Judged { verdicts, notices: Vec::new() });
        }
        let are_filings = batch.passages.iter().all(|it| filing(it).is_some());
        let Some(criteria) = Criteria::of(&self.request).filter(|_| !are_filings) else {
            return self.inner.judge(batch);
        };
        let (mut verdicts, mut notices) = (Vec::new(), Vec::new());
        for Passage { document, .. } in &batch.passages {
            let objection = rows::objection(self.models.as_deref(), &criteria, document);
            let objection = objection.or_else(|failure| {
                notices = vec![format!(
                    "No model could match studies to the topic ({failure}), so only its own words were looked for."
                )];
                rows::objection(None, &criteria, document)
            })?;
            let reason = objection.as_deref().unwrap_or("its record matches the topic");
            verdicts.push(self.verdict(objection.is_none(), reason));
        }
        Ok(Judged { verdicts, notices })
    }
}

impl Judge for GridJudge {
    fn name(&self) -> String {
        self.inner.name()
    }

    fn batch_size(&self) -> usize {
        self.inner.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let Some(cell) = &batch.topic.cell else { return self.judge_rows(batch) };
        // A column that was added since the judge was opened is known only by its question.
        let is_added = cell.column >= self.request.columns.len();
        let is_built_in = is_added && StudyColumn::is_question(&batch.topic.ask);
        let is_of_record = |it: &Passage| {
            let meta = &it.document.meta;
            cell.source.as_ref() == Some(&it.reading.source)
                && (is_built_in && meta.filing.is_none()
                    || StudyColumn::of(&self.request, cell, meta).is_some())
        };
        if batch.passages.iter().all(is_of_record) {
            let verdicts = vec![self.verdict(true, "its record is read"); batch.passages.len()];
            return Ok(Judged { verdicts, notices: Vec::new() });
        }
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
            own.unwrap_or_else(|| self.verdict(false, &format!("is not about {}", cell.row)))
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
