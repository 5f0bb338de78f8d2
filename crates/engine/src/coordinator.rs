//! The coordinator plans, hands out work in subquestion order, and alone adds to the graph.

use super::{Run, debrief};
use crate::llm_round::RoundReview;
use inquest_analysis::Draft;
use inquest_analysis::llm::planning::{self, Plan};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Branch, Search, State};
use std::collections::HashSet;

impl Run {
    /// The rules split the question, and the lead adds to that.
    pub(super) async fn plan(&mut self) -> Result<()> {
        let mut drafts = self.drafts_by_rules();
        if self.team().is_some() && !self.state().policy.review.screen {
            // The lead's angles replace the policy's stock ones.
            let mut own = drafts.clone();
            own.retain(|draft| draft.topic.role != Role::Perspective);
            let job = planning::plan(self.state(), &own);
            if let Some(plan) = self.consult::<Plan>(vec![job]).await?.pop().flatten() {
                plan.add_to(self.state(), &mut own);
                drafts = own;
            }
        }
        self.adopt(drafts)
    }

    pub(super) fn drafts_by_rules(&self) -> Vec<Draft> {
        self.resources.mind.planner.plan(&self.state().start.question, &self.state().policy)
    }

    pub(super) fn adopt(&mut self, mut drafts: Vec<Draft>) -> Result<()> {
        self.begin(StepKind::Plan, 0)?;
        let State { start, policy, .. } = self.state();
        if !policy.review.screen {
            inquest_analysis::assign_specialists(&mut drafts, &start.question, policy);
        }
        self.add_drafts(drafts, None)
    }

    /// Adds planned subquestions; the first becomes a part of `parent`.
    pub(super) fn add_drafts(&mut self, drafts: Vec<Draft>, parent: Option<SubId>) -> Result<()> {
        if self.state().policy.review.screen && parent.is_some() && !drafts.is_empty() {
            return self
                .notice("A subquestion was not added: a review screens for one question.".into());
        }
        let mut ids: Vec<Option<SubId>> = Vec::new();
        for Draft { topic, part_of, depends_on, searches } in drafts {
            let id = |at: usize| ids.get(at).copied().flatten();
            let (text, depends_on) =
                (topic.text.clone(), depends_on.into_iter().filter_map(id).collect());
            let added = self.add_subquestion(topic, part_of.and_then(id).or(parent), depends_on)?;
            ids.push(added);
            match added {
                Some(id) => searches.iter().try_for_each(|proposal| self.propose(id, proposal))?,
                None => self.notice(format!("“{text}” was not investigated: the run has as many subquestions as plan.max_subquestions allows."))?,
            }
        }
        Ok(())
    }

    fn add_subquestion(
        &mut self,
        topic: Topic,
        part_of: Option<SubId>,
        depends_on: Vec<SubId>,
    ) -> Result<Option<SubId>> {
        let state = self.state();
        // The limit is on what a run adds. What was asked always has its place.
        let is_extra = matches!(topic.role, Role::Perspective | Role::Lead);
        if is_extra && state.graph.len() >= state.policy.plan.max_subquestions {
            return Ok(None);
        }
        let id = SubId(state.graph.len() + 1);
        let opening = (topic.role != Role::Heading)
            .then(|| self.resources.mind.planner.opening(&topic, &state.policy));
        self.journal.record(Event::Subquestion(Subquestion { id, topic, part_of, depends_on }))?;
        if let Some(opening) = opening {
            opening.iter().try_for_each(|proposal| self.propose(id, proposal))?;
            self.state()
                .start
                .inputs
                .urls
                .clone()
                .iter()
                .try_for_each(|url| self.propose_page(id, url))?;
        }
        Ok(Some(id))
    }

    /// Opens a round: a COMMAND for each open subquestion whose dependencies have reported.
    pub(super) fn command(&mut self) -> Result<()> {
        self.begin(StepKind::Search, self.state().round.saturating_add(1))?;
        for (id, command) in commands(self.state()) {
            self.send(Party::Coordinator, Party::Delegate(id), Body::Command(command))?;
        }
        Ok(())
    }

    /// Merges what is one work, and shares out the reading within the budget.
    pub(super) fn assign(&mut self) -> Result<()> {
        if self.state().paused {
            return Ok(());
        }
        self.begin(StepKind::Read, self.state().round)?;
        self.merge_new_sources()?;
        let state = self.state();
        let mut queues: Vec<_> = commanded(state)
            .map(|(sub, branch)| (sub.id, state.unread(branch), Vec::new()))
            .collect();
        // Turn by turn, so that a tight budget still reaches each subquestion's best results.
        let mut new_sources = HashSet::new();
        for turn in 0..queues.iter().map(|queue| queue.1.len()).max().unwrap_or(0) {
            for (_, unread, taken) in &mut queues {
                let Some(reading) = unread.get(turn) else { continue };
                let has_room = state.read.len() + new_sources.len() < state.policy.budget.sources;
                let is_paid =
                    state.was_read(&reading.source) || new_sources.contains(&reading.source);
                if is_paid || has_room && new_sources.insert(reading.source.clone()) {
                    taken.push(reading.clone());
                }
            }
        }
        for (subquestion, _, taken) in queues {
            for readings in taken.chunks(self.resources.batch_size()) {
                let work = WorkId(self.state().works + 1);
                self.journal.record(Event::Assignment(Assignment {
                    work,
                    subquestion,
                    readings: readings.into(),
                }))?;
            }
        }
        Ok(())
    }

    /// Hears each delegate, and acts on what it says.
    pub(super) fn reflect(&mut self, mut conference: RoundReview) -> Result<()> {
        self.take_notes(&mut conference)?;
        let state = self.state();
        let planner = &*self.resources.mind.planner;
        let messages: Vec<_> = commanded(state)
            .map(|(sub, branch)| {
                (
                    sub.id,
                    debrief::messages(
                        state,
                        sub,
                        branch,
                        planner,
                        conference.outlooks.remove(&sub.id),
                    ),
                )
            })
            .collect();
        for (id, bodies) in messages {
            for body in bodies {
                self.send(Party::Delegate(id), Party::Coordinator, body.clone())?;
                match body {
                    Body::Question(Question { proposes: Some(topic), .. }) => {
                        self.consider(id, topic)?
                    }
                    Body::Status(status) => {
                        status.blocker.iter().try_for_each(|blocker| self.rescope(blocker))?;
                        status.next.iter().try_for_each(|proposal| self.propose(id, proposal))?;
                    }
                    _ => {}
                }
            }
        }
        self.carry_out(conference)?;
        self.collect_reports(
            |state, sub, branch| !state.has_work(sub, branch, &state.policy),
            "nothing is left to try",
        )
    }

    /// With no room for another subquestion, its lead is still followed where it arose.
    fn consider(&mut self, asker: SubId, topic: Topic) -> Result<()> {
        if self.add_subquestion(topic.clone(), Some(asker), Vec::new())?.is_none() {
            let opening = self.resources.mind.planner.opening(&topic, &self.state().policy);
            opening.iter().try_for_each(|proposal| self.propose(asker, proposal))?;
        }
        Ok(())
    }

    /// Has each branch that is `due`, and has not reported, report what it has.
    pub(super) fn collect_reports(
        &mut self,
        due: impl Fn(&State, &Subquestion, &Branch) -> bool,
        why: &str,
    ) -> Result<()> {
        let state = self.state();
        let silent = state
            .searched()
            .filter(|(sub, branch)| branch.report.is_none() && due(state, sub, branch));
        let reports: Vec<_> =
            silent.map(|(sub, branch)| (sub.id, debrief::findings(state, sub, branch))).collect();
        for (id, findings) in reports {
            let command = Command::new(format!("Report what you have: {why}."), "REPORT");
            self.send(Party::Coordinator, Party::Delegate(id), Body::Command(command))?;
            self.send(Party::Delegate(id), Party::Coordinator, Body::Report(findings))?;
        }
        Ok(())
    }
}

/// The branches that have a command for this round.
pub(super) fn commanded(state: &State) -> impl Iterator<Item = (&Subquestion, &Branch)> {
    state.searched().filter(|(_, branch)| {
        branch.command.as_ref().is_some_and(|(round, _)| *round == state.round)
    })
}

/// The searches that this round's commands reserve.
pub(super) fn ordered(state: &State) -> impl Iterator<Item = &Search> {
    let commands = commanded(state).flat_map(|(_, branch)| &branch.command);
    commands.flat_map(|(_, command)| &command.queries).filter_map(|id| state.searches.get(id))
}

fn commands(state: &State) -> Vec<(SubId, Command)> {
    let policy = &state.policy;
    let is_open = |id: SubId| {
        state.searched().any(|(sub, branch)| sub.id == id && state.has_work(sub, branch, policy))
    };
    let ready = state.searched().filter(|(sub, _)| {
        is_open(sub.id) && !state.graph.dependencies(sub.id).iter().any(|it| is_open(it.id))
    });
    let mut queues: Vec<_> = ready
        .map(|(sub, branch)| (sub, state.queued(branch).collect::<Vec<_>>(), Vec::new()))
        .collect();
    for (_, queue, _) in &mut queues {
        queue.sort_by_key(|query| (!query.proposal.purpose.is_due(), query.id));
    }
    // Turn by turn, so that a tight budget is shared.
    let mut budget = policy.budget.queries.saturating_sub(state.usage.queries);
    for turn in
        0..queues.iter().map(|queue| queue.1.len()).max().unwrap_or(0).min(policy.search.per_round)
    {
        for (_, queue, reserved) in &mut queues {
            if let Some(query) = queue.get(turn).filter(|_| budget > 0) {
                reserved.push(query.id);
                budget -= 1;
            }
        }
    }
    let command = |(sub, _, queries): (&Subquestion, _, _)| {
        let command = Command {
            instructions: format!("Search, read and quote for: {}", sub.topic.text),
            queries,
            dependencies: sub.depends_on.clone(),
            deliverable: format!(
                "quotes from {} independent origins, or the gap",
                State::origins_needed(sub, policy)
            ),
        };
        (sub.id, command)
    };
    queues.into_iter().map(command).collect()
}
