//! The delegates' reading: batches are judged side by side, each with only what it is given.

use super::Run;
use inquest_analysis::llm::reading::JudgedPassage;
use inquest_analysis::{Batch, Judged, Passage};
use inquest_common::error::Result;
use inquest_core::record::*;
use tokio::task::JoinSet;

/// A judge compares new passages with this many of the best so far.
const EARLIER: usize = 2;

impl Run {
    /// Judges the assigned batches that have no verdicts yet, committing each as it comes.
    pub(super) async fn read(&mut self) -> Result<()> {
        if self.resources.asks_person {
            return self.interview().await;
        }
        // A language model may overrule the mind's own judge, and no other.
        let team = self.team().filter(|_| self.state().start.inputs.judge.is_none());
        let mut pending = Vec::new();
        let mut waiting = self.state().assignments.clone().into_values();
        let mut tasks = JoinSet::new();
        loop {
            while tasks.len() < self.resources.mind.judge.at_once() && !self.must_halt() {
                let Some(assignment) = waiting.next() else { break };
                let Some(batch) = self.batch(&assignment)? else { continue };
                let judge = self.resources.mind.judge.clone();
                tasks.spawn_blocking(move || (judge.judge(&batch), assignment, batch));
            }
            let left: usize = self.state().assignments.values().map(|it| it.readings.len()).sum();
            self.progress
                .working(&format!("Round {}: reading {left} passages", self.state().round));
            let Some((judged, assignment, batch)) = self.next(&mut tasks, None).await? else {
                break;
            };
            let judged = match judged {
                Ok(judged) => judged,
                Err(failure) => {
                    self.progress.say(&failure.message);
                    return self.pause(&failure.message);
                }
            };
            if team.is_none() {
                self.record_verdicts(assignment, judged)?;
                continue;
            }
            judged.notices.into_iter().try_for_each(|text| self.notice(text))?;
            let Assignment { work, subquestion, readings } = assignment;
            let read = readings.into_iter().zip(batch.passages).zip(judged.verdicts);
            pending.extend(read.map(|((assigned, passage), verdict)| JudgedPassage {
                work,
                subquestion,
                assigned,
                passage,
                verdict,
                invented: Vec::new(),
            }));
        }
        pending.sort_by_key(|judged| judged.work);
        match team.filter(|_| !self.state().paused) {
            Some(team) => self.reread(&team, pending).await,
            None => Ok(()),
        }
    }

    pub(super) fn record_verdicts(&mut self, assignment: Assignment, judged: Judged) -> Result<()> {
        let Assignment { work, subquestion, readings } = assignment;
        judged.notices.into_iter().try_for_each(|text| self.notice(text))?;
        for (reading, verdict) in readings.into_iter().zip(judged.verdicts) {
            self.record_judgment((work, subquestion), reading, verdict)?;
        }
        self.journal.commit()
    }

    pub(super) fn record_judgment(
        &mut self,
        (work, subquestion): (WorkId, SubId),
        reading: Reading,
        verdict: Verdict,
    ) -> Result<()> {
        let round = self.state().round;
        self.journal.record(Event::Judgment(Judgment {
            work,
            round,
            subquestion,
            reading,
            verdict,
        }))
    }

    pub(super) fn batch(&mut self, assignment: &Assignment) -> Result<Option<Batch>> {
        let state = self.state();
        let id = assignment.subquestion;
        let Some((sub, branch)) = state.graph.get(id).zip(state.branches.get(&id)) else {
            return Ok(None);
        };
        let (topic, policy) = (sub.topic.clone(), state.policy.clone());
        let direct =
            state.accepted(branch).into_iter().filter(|it| state.lead(it.reading.query).is_none());
        let earlier: Vec<_> =
            direct.take(EARLIER).map(|judgment| judgment.reading.clone()).collect();
        let mut passages = |readings: &[Reading]| {
            readings.iter().map(|reading| self.passage(&topic, reading)).collect::<Result<Vec<_>>>()
        };
        Ok(Some(Batch {
            passages: passages(&assignment.readings)?,
            earlier: passages(&earlier)?,
            topic,
            policy,
        }))
    }

    pub(super) fn passage(&mut self, topic: &Topic, reading: &Reading) -> Result<Passage> {
        let state = self.state();
        let purpose =
            state.query(reading.query).map_or(Purpose::Opening, |query| query.proposal.purpose);
        let lead = state.lead(reading.query).or(topic.raised_by.as_ref()).cloned();
        let is_local = state
            .sources
            .get(&reading.source)
            .is_some_and(|it| it.provider == inquest_search::corpus::NAME);
        let (mut reading, document) = (reading.clone(), self.journal.document(&reading.source)?);
        // The local index picks passages itself; any other provider returns documents whole.
        if !is_local {
            let question = lead.as_ref().map_or(&topic.ask, |lead| &lead.ask);
            reading.passage = inquest_analysis::best_passage(&document, question, topic.form);
        }
        Ok(Passage { reading, document, purpose, lead })
    }
}
