//! Finds where other settings would have changed a run's work, and not only its end. From there
//! on the record cannot tell what would have been found.
//!
//! Each step that reads a `stop` or `budget` setting has its check here. In doubt, it departs.

use super::departure::{Cause, Departure, Reach};
use crate::policy::Policy;
use crate::record::*;
use crate::state::{Phase, State};
use crate::workflow::Workflow;
use std::collections::{BTreeSet, HashSet};

#[derive(Default)]
pub struct Watch {
    /// The claims and the sources read when the round began.
    claims: usize,
    read: usize,
    reserved: usize,
    relaxed: usize,
    fetched: HashSet<SourceId>,
    assigned: Vec<(SubId, Vec<SourceId>)>,
    /// The branches that would have had a rewording more or less in their queue.
    reworded: BTreeSet<SubId>,
    has_other_plans: bool,
}

impl Watch {
    pub fn see(&mut self, state: &State, trial: &Policy, event: &Event) -> Option<Departure> {
        let (was, now) = (&state.policy.budget, &trial.budget);
        let cause = match event {
            Event::Step(step) => return self.at_step(state, trial, step),
            Event::Decision(_) => return self.in_reading(state, trial),
            Event::Deferral(it) => {
                limit("budget.seconds", was.seconds, now.seconds, state.seconds + it.seconds as f64)
            }
            Event::Reservation(Reservation { cost, .. })
            | Event::Shortfall(Shortfall { cost, .. })
                if state.phase != Phase::Assemble =>
            {
                at_call(state, trial, *cost)
            }
            _ => {
                self.note(state, trial, event);
                None
            }
        };
        cause.map(|cause| self.departure(state.round, cause))
    }

    fn note(&mut self, state: &State, trial: &Policy, event: &Event) {
        match event {
            Event::Query(it) if state.phase == Phase::Search && it.proposal.relaxed > 0 => {
                self.relaxed += 1;
            }
            Event::Fetch(it) => self.fetched.extend([it.source.clone()]),
            Event::Assignment(work) => {
                let sources = work.readings.iter().map(|it| it.source.clone());
                match self.assigned.last_mut().filter(|it| it.0 == work.subquestion) {
                    Some((_, earlier)) => earlier.extend(sources),
                    None => self.assigned.push((work.subquestion, sources.collect())),
                }
            }
            Event::Message(Message { from: Party::Delegate(id), .. })
                if state.phase == Phase::Reflect && state.workflow() != Workflow::Review =>
            {
                self.reworded.extend(rewords_otherwise(state, trial, *id).then_some(*id));
                self.has_other_plans |= plans_otherwise(state, trial, *id);
            }
            _ => {}
        }
    }

    fn departure(&self, round: u32, cause: Cause) -> Departure {
        Departure { round: round.max(1), cause, claims: self.claims, reach: None }
    }

    fn at_step(&mut self, state: &State, trial: &Policy, step: &Step) -> Option<Departure> {
        let (was, now) = (state.policy.budget.seconds, trial.budget.seconds);
        let mut cause = None;
        if step.step == StepKind::Search {
            let reworded = std::mem::take(&mut self.reworded);
            let (claims, read) = (state.claims.len(), state.read.len());
            *self = Self { claims, read, reworded, ..Self::default() };
            if let Some(departure) = self.in_schedule(state, trial, step.round) {
                return Some(departure);
            }
        } else if state.phase == Phase::Search {
            cause = self.in_relaxing(state, trial);
        }
        let cause = cause.or(limit("budget.seconds", was, now, step.seconds))?;
        Some(self.departure(step.round, cause))
    }

    fn in_schedule(&mut self, state: &State, trial: &Policy, round: u32) -> Option<Departure> {
        let (was, now) = (&state.policy, trial);
        let [recorded, tried] = [was, now].map(|policy| state.schedule(policy));
        self.reserved = recorded.iter().map(|it| it.1.len()).sum();
        if recorded == tried {
            return None;
        }
        let made = Vec::from_iter(tried.into_iter().flat_map(|it| it.1));
        let is_cut = state.usage.queries + made.len() >= now.budget.queries;
        let was_cut = state.usage.queries + self.reserved >= was.budget.queries;
        let cause = match () {
            () if is_cut && made.len() < self.reserved => Cause::Tighter("budget.queries"),
            () if was_cut && now.budget.queries > was.budget.queries => {
                Cause::Looser("budget.queries")
            }
            () => Cause::Searches,
        };
        let found = || state.found.iter().map(|it| it.0.clone()).collect();
        let reach = (is_cut && is_predictable(state)).then(|| Reach { sources: found(), made });
        Some(Departure { reach, ..self.departure(round, cause) })
    }

    /// A search that returned little is tried in looser words, with up to half of the budget.
    fn in_relaxing(&self, state: &State, trial: &Policy) -> Option<Cause> {
        let (was, now) = (state.policy.budget.queries, trial.budget.queries);
        if was == now {
            return None;
        }
        let proposals = || state.searches.values().map(|it| &it.query.proposal);
        let tries = proposals().filter(|it| it.relaxed > 0).count();
        let needed = (state.usage.queries + self.reserved + self.relaxed).max(2 * tries);
        if now < was {
            return (self.relaxed > 0 && needed > now).then_some(Cause::Searches);
        }
        let was_spent =
            state.usage.queries + self.reserved + self.relaxed >= was || tries >= was / 2;
        let may_relax = proposals().any(|it| !it.concepts.is_empty());
        (was_spent && may_relax).then_some(Cause::Looser("budget.queries"))
    }

    pub fn in_reading(&mut self, state: &State, trial: &Policy) -> Option<Departure> {
        const KEY: &str = "budget.sources";
        let (was, now) = (state.policy.budget.sources, trial.budget.sources);
        if was == now || state.phase == Phase::Command {
            return None;
        }
        // In the order in which the budget is shared out: turn by turn.
        let assigned = std::mem::take(&mut self.assigned);
        let turns = 0..assigned.iter().map(|it| it.1.len()).max().unwrap_or(0);
        let all = turns.flat_map(|turn| assigned.iter().filter_map(move |it| it.1.get(turn)));
        let earlier = state.read.iter().take(self.read);
        let mut listed = HashSet::new();
        let order = Vec::from_iter(earlier.chain(all).filter(|it| listed.insert(*it)));
        let used = order.len().max(state.read.len()).max(self.read + self.fetched.len());
        if now < was {
            let is_known = is_predictable(state) && self.fetched.is_empty() && order.len() > now;
            let reach = is_known.then(|| Reach {
                sources: order.into_iter().take(now).cloned().collect(),
                made: Vec::new(),
            });
            let departure = Departure { reach, ..self.departure(state.round, Cause::Tighter(KEY)) };
            return (used > now).then_some(departure);
        }
        let unread = || state.searched().flat_map(|(_, branch)| state.unread(branch));
        let was_cut = !assigned.is_empty() && used >= was;
        (was_cut && (!self.fetched.is_empty() || unread().any(|it| !state.was_read(&it.source))))
            .then(|| self.departure(state.round, Cause::Looser(KEY)))
    }

    /// Whether the trial's decision rests on a queue that would have been another.
    pub fn after_round(
        &self,
        state: &State,
        trial: &Policy,
        decision: &Decision,
        recorded: &Decision,
    ) -> Option<Departure> {
        let stops_by = |rules: &[Rule]| decision.stop.is_some_and(|it| rules.contains(&it));
        if stops_by(&[Rule::HUMAN, Rule::BLOCKED]) {
            return None;
        }
        let is_given_up_otherwise = |name: &String| {
            state.is_given_up(name, trial) != state.is_given_up(name, &state.policy)
        };
        let would_search = |(sub, branch): (&Subquestion, _)| {
            self.reworded.contains(&sub.id) && state.wants_work(sub, branch, trial)
        };
        // A rewording is no promising search, so these rules do not wait for it.
        let ignores_rewordings = stops_by(&[Rule::ANSWERED, Rule::COVERAGE, Rule::DUPLICATES]);
        let awaits_service = decision.stop != recorded.stop
            && decision.stop.is_some_and(|it| it != Rule::BUDGET)
            && state.deferred().next().is_some();
        let cause = if self.has_other_plans
            || state.health.keys().any(is_given_up_otherwise)
            || !ignores_rewordings && state.searched().any(would_search)
        {
            Cause::Searches
        } else if awaits_service || recorded.stop.is_none() && state.must_settle_before(decision) {
            Cause::Waits
        } else {
            return None;
        };
        let round = state.round.saturating_add(1);
        Some(Departure { round, cause, claims: state.claims.len(), reach: None })
    }
}

/// The cause, if the lower of two limits is reached.
fn limit(key: &'static str, was: f64, now: f64, used: f64) -> Option<Cause> {
    let cause = if now < was { Cause::Tighter(key) } else { Cause::Looser(key) };
    (was != now && used >= was.min(now)).then_some(cause)
}

fn at_call(state: &State, trial: &Policy, cost: Cost) -> Option<Cause> {
    let (was, now) = (&state.policy.budget, &trial.budget);
    let (due, share) = (state.calls.spent() + cost, 1.0 - trial.llm.report_share);
    // A model is told how each subquestion stands.
    let stands_otherwise =
        |(sub, _)| state.standing(sub, trial) != state.standing(sub, &state.policy);
    limit("budget.tokens", was.tokens as f64, now.tokens as f64, due.tokens as f64 / share)
        .or(limit("budget.usd", was.dollar_ceiling(), now.dollar_ceiling(), due.usd / share)
            .filter(|_| due.usd > 0.0))
        .or_else(|| state.searched().any(stands_otherwise).then_some(Cause::Searches))
}

/// Whether only the rules choose what is read, and every search is answered in its round.
fn is_predictable(state: &State) -> bool {
    !state.policy.has_model()
        && state.setup.judge != "human"
        && state.deferrals.is_empty()
        && state.grid().is_none()
}

/// A branch with too few origins is searched once more in other words.
fn rewords_otherwise(state: &State, trial: &Policy, id: SubId) -> bool {
    let Some((sub, branch)) = state.graph.get(id).zip(state.branches.get(&id)) else {
        return false;
    };
    let [was, now] = [&state.policy, trial].map(|it| State::origins_needed(sub, it));
    was != now
        && (was.min(now)..was.max(now)).contains(&state.tally(state.claims_of(branch)).origins)
        && state.searches_of(branch).all(|it| it.query.proposal.purpose != Purpose::Rephrase)
}

/// A sure answer gets no further searches, and a specialist short of searches gets more.
fn plans_otherwise(state: &State, trial: &Policy, id: SubId) -> bool {
    let (was, now) = (&state.policy.stop, &trial.stop);
    let is_sure_otherwise = |id: SubId| {
        let confidence = state.answer(id).map(|it| it.confidence);
        confidence
            .is_some_and(|it| (it >= was.answered.confidence) != (it >= now.answered.confidence))
    };
    let whole =
        state.graph.get(id).filter(|it| it.topic.role == Role::Side).and_then(|it| it.part_of);
    let [owed, owes] =
        [was, now].map(|it| (it.coverage.specialist_searches, it.coverage.min_searches));
    is_sure_otherwise(id)
        || whole.is_some_and(is_sure_otherwise)
        || owed != owes && owed.0 + owes.0 > 0
}
