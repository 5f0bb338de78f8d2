//! Turns what a model said in a round into verdicts and answers.

use super::shared_evidence::{Entry, SharedEvidence, Status};
use super::stances;
use crate::Passage;
use crate::llm::reading::{FOR_EVIDENCE, JudgedPassage};
use inquest_core::record::*;
use inquest_inference::Models;
use std::collections::HashSet;

/// All that is to be recorded of a delegate's round.
pub struct Closed {
    pub judged: Vec<JudgedPassage>,
    pub rejections: Vec<Rejection>,
    pub actions: Vec<Action>,
    pub inquiries: Vec<Inquiry>,
}

impl SharedEvidence {
    /// Passages that no search assigned are judged under `work`. Blocks while stances are checked.
    pub fn close(mut self, models: Option<&Models>, work: WorkId) -> Closed {
        let (mut rejections, related) = (Vec::new(), self.related());
        for at in 0..self.entries.len() {
            self.add_holders(at, work);
            for holder in self.entries[at].holders.clone() {
                rejections.extend(self.overrule(models, &related, at, holder));
            }
        }
        for (id, said) in std::mem::take(&mut self.answers) {
            let Some(sub) = self.subs.iter().find(|sub| sub.id == id) else { continue };
            match self.ground(sub, &said) {
                Ok(answer) => self.inquiry(id).answer = answer.map(Box::new),
                Err(why) => {
                    self.note(ActionKind::Answer, &format!("{id}: {}", said.text), Err(why))
                }
            }
        }
        self.mark_figures();
        let context = self.context;
        Closed {
            judged: self.pending,
            rejections,
            actions: self.actions.split_off(self.earlier_actions),
            inquiries: self.inquiries.into_values().map(|it| Inquiry { context, ..it }).collect(),
        }
    }

    /// The sources that are on the subject of any subquestion: by the local judge's verdicts or by
    /// their words, so that the model has no say in it.
    fn related(&self) -> HashSet<SourceId> {
        let judged = self.pending.iter().filter(|it| it.verdict.relevant).map(|it| &it.passage);
        let is_on_topic = |it: &&Passage| {
            self.subs.iter().any(|sub| stances::is_on_topic(&sub.topic.ask, it.text()))
        };
        let passages = judged.chain(self.passages().filter(is_on_topic));
        passages.map(|it| it.reading.source.clone()).collect()
    }

    /// A quote that holds a figure in use says which, so that a report can point it out.
    fn mark_figures(&mut self) {
        let answers = self.inquiries.values().flat_map(|it| &it.answer).flat_map(|it| &it.cites);
        let calculated = self.calculations.values().flat_map(Computation::cites);
        let used = calculated.chain(answers).chain(&self.inputs);
        for CitedQuote { reading, quote } in used.filter(|it| it.quote.value.is_some()) {
            let judged = self.pending.iter_mut().filter(|it| it.assigned.source == reading.source);
            let quotes = judged.flat_map(|it| &mut it.verdict.quotes);
            quotes
                .filter(|it| it.span == quote.span)
                .for_each(|it| it.value.clone_from(&quote.value));
        }
    }

    /// A passage that the model quotes for another subquestion is judged for that one too.
    fn add_holders(&mut self, at: usize, work: WorkId) {
        let entry = &mut self.entries[at];
        for &subquestion in entry.quotes.keys().filter(|_| entry.status != Status::Earlier) {
            let is_held =
                entry.holders.iter().any(|&it| self.pending[it].subquestion == subquestion);
            if is_held || entry.status == Status::Claim && entry.subquestions.contains(&subquestion)
            {
                continue;
            }
            let held = entry.holders.first().map(|&it| &self.pending[it]);
            let held = held.filter(|it| it.passage.reading == entry.passage.reading);
            let assigned = held.map_or(&entry.passage.reading, |it| &it.assigned).clone();
            entry.holders.push(self.pending.len());
            self.pending.push(JudgedPassage {
                work,
                subquestion,
                assigned,
                passage: entry.passage.clone(),
                verdict: Verdict { score: self.policy.judge.threshold, ..Verdict::default() },
                invented: Vec::new(),
            });
        }
    }

    /// A passage that the model passes over keeps the local verdict.
    fn overrule(
        &mut self,
        models: Option<&Models>,
        related: &HashSet<SourceId>,
        at: usize,
        holder: usize,
    ) -> Vec<Rejection> {
        let (entry, judged): (&Entry, _) = (&self.entries[at], &mut self.pending[holder]);
        let sub = self.subs.iter().find(|sub| sub.id == judged.subquestion);
        let offers = entry.quotes.get(&judged.subquestion);
        let Some(sub) = sub.filter(|_| offers.is_some() || entry.is_irrelevant) else {
            return Vec::new();
        };
        let is_copy = entry.status == Status::Earlier
            || entry.passage.reading.source != judged.passage.reading.source;
        let reason = match offers {
            _ if is_copy => "it repeats a passage that the model read",
            Some(_) => "the model found it relevant",
            None => "the model found nothing in it",
        };
        let local = judged.verdict.clone();
        let is_related = related.contains(&judged.passage.reading.source);
        judged.overrule(FOR_EVIDENCE, &sub.topic, &self.model, reason, offers.map(Vec::as_slice));
        // A model that cannot quote a passage has not shown that the local judge was wrong.
        if !local.relevant && judged.verdict.quotes.is_empty() && !judged.invented.is_empty() {
            judged.verdict.relevant = false;
        }
        judged.invented.retain(|_| !is_copy);
        let place = (&*judged.passage.document, judged.passage.reading.passage);
        let own = judged.verdict.quotes.iter_mut().filter(|it| !local.quotes.contains(it));
        let mut rejections = Vec::new();
        for quote in own.filter(|it| it.stance.is_direct()) {
            if !stances::holds(models, &sub.topic, place, quote, &local, is_related) {
                rejections.push(Rejection {
                    subquestion: sub.id,
                    source: judged.assigned.source.clone(),
                    quote: quote.span.of(&place.0.text).into(),
                    reason: format!(
                        "does not show {}, and is kept as nearby",
                        name_of(quote.stance)
                    ),
                });
                quote.stance = Stance::Nearby;
            }
        }
        rejections
    }
}
