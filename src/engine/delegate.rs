//! A delegate's work: search, read, and say how it went. Delegates run in parallel, each
//! with only what its command gives it.

use super::Run;
use super::coordinator::commanded;
use crate::error::Result;
use crate::mind::llm::reading::Sheet;
use crate::mind::screen::Lesson;
use crate::mind::{Batch, Judged, Passage};
use crate::record::*;
use crate::search::{Reply, pages};
use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// A judge compares new passages with this many of the best so far.
const EARLIER: usize = 2;

impl Run {
    /// Makes the commanded searches that have no outcome yet, committing each as it comes.
    pub(super) async fn search(&mut self) -> Result<()> {
        let state = self.state();
        let ordered = commanded(state)
            .flat_map(|(_, branch)| &branch.command)
            .flat_map(|(_, command)| &command.queries);
        let pending = ordered
            .filter_map(|id| state.searches.get(id))
            .filter(|search| search.outcome.is_none());
        let mut tasks = JoinSet::new();
        let mut waiting: BTreeMap<_, _> =
            pending.map(|it| (it.query.id, it.query.clone())).collect();
        for query in waiting.values().filter(|_| !self.must_halt()).cloned() {
            if let Some(pool) =
                self.outfit.pool.clone().filter(|_| query.proposal.purpose.screens())
            {
                let lesson = Lesson::new(state, &query.proposal);
                tasks.spawn_blocking(move || {
                    let reply = pool.search(&query.proposal, &lesson);
                    (query, reply)
                });
                continue;
            }
            let provider = self.outfit.provider(&query.provider);
            tasks.spawn(async move {
                let reply = match provider {
                    Some(provider) => provider.search(&query.proposal).await,
                    None => Reply {
                        sent: String::new(),
                        found: Err(Failure::lasting("the provider is not set up")),
                    },
                };
                (query, reply)
            });
        }
        self.progress.working(&format!("Round {}: searching", state.round));
        let patience = Duration::from_secs_f64(state.policy.net.patience_seconds);
        let mut answering = HashSet::new();
        loop {
            // A provider that is still silent when the others are done does not hold the round up.
            let is_held_up = !answering.is_empty()
                && waiting.values().all(|it| !answering.contains(&it.provider));
            let Some((query, reply)) =
                self.next(&mut tasks, is_held_up.then(|| Instant::now() + patience)).await?
            else {
                break;
            };
            answering.extend(
                reply
                    .found
                    .is_ok()
                    .then(|| query.provider.clone())
                    .filter(|name| name != pages::NAMED),
            );
            waiting.remove(&query.id);
            self.record_reply(&query, reply)?;
        }
        if self.must_halt() || self.state().paused {
            return Ok(());
        }
        for query in waiting.into_values() {
            let found = Err(Failure::passing(
                "no answer within net.patience_seconds of the other providers",
            ));
            self.record_reply(&query, Reply { sent: query.proposal.text.clone(), found })?;
        }
        Ok(())
    }

    fn record_reply(&mut self, query: &Query, Reply { sent, found }: Reply) -> Result<()> {
        let mut outcome = Outcome {
            query: query.id,
            round: self.state().round,
            sent,
            hits: Vec::new(),
            failure: found.as_ref().err().cloned(),
        };
        for found in found.into_iter().flatten() {
            let source = self.journal.add_source(&query.provider, found.document)?;
            outcome.hits.push(Hit { source, passage: found.passage, score: found.score });
        }
        tracing::info!(query = %query.id, text = query.proposal.text, hits = outcome.hits.len(), "searched");
        self.journal.record(Event::Outcome(outcome))?;
        self.journal.commit()
    }

    /// Judges the assigned batches that have no verdicts yet, committing each as it comes.
    pub(super) async fn read(&mut self) -> Result<()> {
        if self.outfit.asks_person {
            return self.interview().await;
        }
        let team = self.team().filter(|_| self.outfit.mind.judge.is_own());
        let mut sheets = Vec::new();
        let mut waiting = self.state().assignments.clone().into_values();
        let mut tasks = JoinSet::new();
        loop {
            while tasks.len() < self.outfit.mind.judge.at_once() && !self.must_halt() {
                let Some(assignment) = waiting.next() else { break };
                let Some(batch) = self.batch(&assignment)? else { continue };
                let judge = self.outfit.mind.judge.clone();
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
            sheets.extend(read.map(|((assigned, passage), verdict)| Sheet {
                work,
                subquestion,
                assigned,
                passage,
                verdict,
                invented: Vec::new(),
            }));
        }
        sheets.sort_by_key(|sheet| sheet.work);
        match team.filter(|_| !self.state().paused) {
            Some(team) => self.reread(&team, sheets).await,
            None => Ok(()),
        }
    }

    pub(super) fn record_verdicts(&mut self, assignment: Assignment, judged: Judged) -> Result<()> {
        let Assignment { work, subquestion, readings } = assignment;
        judged.notices.into_iter().try_for_each(|text| self.notice(text))?;
        for (reading, verdict) in readings.into_iter().zip(judged.verdicts) {
            let round = self.state().round;
            self.journal.record(Event::Judgment(Judgment {
                work,
                round,
                subquestion,
                reading,
                verdict,
            }))?;
        }
        self.journal.commit()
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
            .is_some_and(|it| it.provider == crate::search::corpus::NAME);
        let (mut reading, document) = (reading.clone(), self.journal.document(&reading.source)?);
        // The local index picks passages itself; any other provider returns documents whole.
        if !is_local {
            let question = lead.as_ref().map_or(&topic.ask, |lead| &lead.ask);
            reading.passage = crate::mind::best_passage(&document, question, topic.form);
        }
        Ok(Passage { reading, document, purpose, lead })
    }
}
