//! The judge of the `lexical` and `local` minds. They read alike; `local` also has the
//! models' scores to go on.

use super::judge::{Batch, Judge, Judged, Passage};
use super::rules::leads;
use super::view::View;
use super::{amounts, quotes, relevance, rerank};
use crate::companies::market;
use crate::question::ParsedQuestion;
use inquest_core::record::{Failure, Form, Operation, Role, Topic, Verdict};
use inquest_inference::Models;
use std::sync::Arc;

pub struct Reader {
    models: Option<Arc<Models>>,
}

impl Reader {
    pub fn new(models: Option<Arc<Models>>) -> Self {
        Self { models }
    }
}

impl Judge for Reader {
    fn name(&self) -> String {
        if self.models.is_some() { "local" } else { "lexical" }.into()
    }

    fn batch_size(&self) -> usize {
        64
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let ask = ParsedQuestion::with_form(&batch.topic.ask, batch.topic.form);
        let passages = || batch.passages.iter().chain(&batch.earlier);
        let lead_asks: Vec<_> = passages()
            .map(|it| it.lead.as_ref().map(|lead| ParsedQuestion::with_form(&lead.ask, Form::Fact)))
            // A foreign name does not change the language of the question.
            .map(|own| own.map(|own| ParsedQuestion { foreign: ask.foreign, ..own }))
            .collect();
        let mut views: Vec<_> = passages()
            .zip(&lead_asks)
            .map(|(it, own)| View::new(it, own.as_ref().unwrap_or(&ask)))
            .collect();
        // A figure is sought in the whole of each filing, and a comparison in its sides' passages.
        if batch.topic.is_calculated() || is_compared(&batch.topic) && !batch.policy.figures.check {
            let verdicts = relevance::judge(batch, &ask, &views);
            return Ok(Judged { verdicts, notices: Vec::new() });
        }
        // A lead's result that never mentions the name is not worth the model's time.
        let mut worthy: Vec<_> = views
            .iter_mut()
            .filter(|view| view.foreign.is_none() && !relevance::misses_lead(view))
            .filter(|view| !market::is_read_by_section(batch, view.passage))
            .collect();
        if let Some(models) = &self.models {
            rerank::passages(models.reranker(), &mut worthy)?;
        }

        let mut verdicts = relevance::judge(batch, &ask, &views);
        let views = &views[..verdicts.len()];
        for (view, verdict) in views.iter().zip(&mut verdicts) {
            if market::is_read_by_section(batch, view.passage) {
                verdict.relevant = false;
                verdict.reason = "an annual report is read by its sections".into();
            }
        }
        let mut notices = quotes::pick(self.models.as_deref(), batch, views, &mut verdicts)?;
        amounts::add_quotes(batch, &mut verdicts);
        market::harvest(batch, &mut verdicts);
        let foreign_text = views
            .iter()
            .find_map(|view| view.foreign)
            .map(|name| format!("Some sources are not in English ({name})"));
        let foreign = ask
            .foreign
            .map(|name| format!("The question is not in English ({name})"))
            .or(foreign_text);
        notices.extend(foreign.map(|what| format!("{what}. The models and word rules are, so such text was matched by its words alone: it was not translated, and its stance was not checked.")));
        // A question of two words and no name describes nothing that a source could name.
        let describes = !ask.names.is_empty() || ask.needs.len() > 2;
        if batch.topic.form == Form::Fact && describes && batch.policy.search.leads > 0 {
            leads::find(views, &mut verdicts);
        }
        Ok(Judged { verdicts, notices })
    }

    /// Picks quotes and leads from the accepted passages, as if it had accepted them itself.
    fn add_quotes(&self, batch: &Batch, mut verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        let judged = verdicts.iter_mut().zip(batch.passages.iter().cloned());
        let (accepted, passages): (Vec<_>, Vec<Passage>) =
            judged.filter(|it| it.0.relevant).unzip();
        if passages.is_empty() {
            return Ok(Judged { verdicts, notices: Vec::new() });
        }
        let mut policy = batch.policy.clone();
        (policy.judge.threshold, policy.judge.checks) = (0.0, false);
        let (topic, earlier) = (batch.topic.clone(), batch.earlier.clone());
        let read = self.judge(&Batch { topic, passages, earlier, policy })?;
        for (verdict, own) in accepted.into_iter().zip(read.verdicts) {
            // The reader's score still orders what was accepted.
            verdict.score = (1.0 + own.score) / 2.0;
            (verdict.quotes, verdict.leads) = (own.quotes, own.leads);
        }
        Ok(Judged { verdicts, notices: read.notices })
    }
}

fn is_compared(topic: &Topic) -> bool {
    use Operation::{All, Choose, Least, Most, Same};
    let operation = topic.question.as_ref().map(|it| it.operation);
    topic.role != Role::Side && matches!(operation, Some(Least | Most | Same | All | Choose))
}
