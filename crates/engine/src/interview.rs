//! A person as the judge: one record at a time, each answer committed before the next.

use super::Run;
use inquest_analysis::read::verdicts;
use inquest_analysis::{Batch, Judged};
use inquest_common::error::Result;
use inquest_common::progress::{Answer, Card};
use inquest_core::record::*;

pub const HUMAN: &str = "human";

impl Run {
    pub(super) async fn interview(&mut self) -> Result<()> {
        // How many answers the person has gone back.
        let mut back = 0;
        while let Some(assignment) = self.state().assignments.values().next().cloned() {
            self.journal.catch_up()?;
            let Some(batch) = self.batch(&assignment)?.filter(|_| !self.must_halt()) else { break };
            let Some(passage) = batch.passages.first() else { break };
            if passage.purpose == Purpose::Known {
                self.take_answer(assignment, batch, verdicts::known()).await?;
                continue;
            }
            let undone = self.answer_before(back).cloned();
            let (subquestion, reading) =
                undone.as_ref().map_or((assignment.subquestion, &passage.reading), |it| {
                    (it.subquestion, &it.reading)
                });
            let mut card = self.card(subquestion, reading)?;
            card.earlier = undone.as_ref().map(|it| self.stands_as(it));
            card.can_undo = self.answer_before(back + 1).is_some();
            let (earlier, can_undo) = (card.earlier, card.can_undo);
            match self.ask_person(move |person| person.ask(&card)).await.unwrap_or(Answer::Leave) {
                Answer::Leave => return self.pause("the person judging left"),
                Answer::Undo => back += usize::from(can_undo),
                Answer::Verdict { relevant, reason } if earlier.is_some() => {
                    if earlier != Some(relevant) || reason.is_some() {
                        let reason = reason.unwrap_or("the first answer was undone".into());
                        let source = reading.source.clone();
                        let overruling = Overruling { subquestion, source, relevant, reason };
                        self.journal.record(Event::Overruling(overruling))?;
                        self.quote_finding(subquestion, &reading.source)?;
                        self.journal.commit()?;
                    }
                    back -= 1;
                }
                Answer::Verdict { relevant, reason } => {
                    let verdict = verdicts::given(
                        HUMAN,
                        relevant,
                        reason.unwrap_or("no reason given".into()),
                    );
                    self.take_answer(assignment, batch, verdict).await?;
                }
            }
        }
        Ok(())
    }

    /// The answer that was given this many answers ago.
    fn answer_before(&self, back: usize) -> Option<&Judgment> {
        let known = self.state().known();
        let judgments = self.state().judgments_so_far().rev();
        judgments.filter(|it| !known.contains(&it.reading.source)).nth(back.checked_sub(1)?)
    }

    fn stands_as(&self, judgment: &Judgment) -> bool {
        let branch = self.state().branches.get(&judgment.subquestion);
        let overruling = branch.and_then(|it| it.overruled.get(&judgment.reading.source));
        overruling.map_or(judgment.verdict.relevant, |it| it.relevant)
    }

    fn card(&mut self, subquestion: SubId, reading: &Reading) -> Result<Card> {
        let document = self.journal.document(&reading.source)?;
        let state = self.state();
        let review = &state.policy.review;
        let recall = state.decisions.last().and_then(|it| it.recall.as_ref());
        let mut text = reading.passage.of(&document.text).to_string();
        if reading.passage.end < document.text.len() {
            text += " …";
        }
        Ok(Card {
            question: state
                .graph
                .get(subquestion)
                .map(|it| it.topic.text.clone())
                .unwrap_or_default(),
            include: review.include.clone(),
            exclude: review.exclude.clone(),
            key: document.meta.key.clone(),
            title: document.meta.title.clone(),
            published: document.meta.published.clone(),
            text,
            judged: state.judgments_so_far().count(),
            included: state.judgments_so_far().filter(|it| self.stands_as(it)).count(),
            pool: review.screen.then(|| state.read.len() + state.unscreened()),
            recall: recall
                .filter(|_| review.screen)
                .map(|it| (it.low, state.policy.stop.recall.target)),
            earlier: None,
            can_undo: false,
        })
    }

    async fn take_answer(
        &mut self,
        work: Assignment,
        batch: Batch,
        verdict: Verdict,
    ) -> Result<()> {
        let (reader, bare) = (self.resources.mind.judge.clone(), vec![verdict.clone()]);
        let quoting = tokio::task::spawn_blocking(move || reader.add_quotes(&batch, bare));
        // A person's answer is kept even if no quote can be picked for it.
        let judged =
            quoting.await.map_err(Failure::passing).flatten().unwrap_or_else(|failure| Judged {
                verdicts: vec![verdict],
                notices: vec![format!("An accepted passage could not be quoted: {failure}.")],
            });
        self.record_verdicts(work, judged)
    }
}
