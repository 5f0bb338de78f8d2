//! Follows a record under other settings, to where they would have stopped it or left it.

use super::decide::decide;
use super::departure::Departure;
use super::watch::Watch;
use crate::policy::Policy;
use crate::record::{Decision, Event, EventId, Rule};
use crate::state::State;
use inquest_common::error::{Error, Result};

/// What a run with other settings would have come to. `At` says where it would have stopped.
pub enum Ending<At> {
    Stop(At, Decision),
    /// It would have done other work than the record holds.
    Departure(Departure),
    /// It would have done all that the record holds, and gone on.
    PastRecord,
}

/// Called with each event just before the fold applies it.
pub struct Trial {
    /// The record's policy at this point, with the trial's limits and stop settings.
    policy: Option<Policy>,
    settings: Policy,
    watch: Watch,
    ending: Ending<EventId>,
    /// Whether the record stops where the trial does, so that a person may have taken it further.
    may_reopen: bool,
    is_steered: bool,
}

impl Trial {
    /// Every round is tried with the run's latest settings and the overrides, whatever it was run
    /// with. Refuses settings that are wrong, or that a record cannot answer for.
    pub fn new(latest: &Policy, overrides: &[String]) -> Result<Self> {
        let settings = latest.with(overrides)?;
        let mut keys = overrides.iter().filter_map(|pair| pair.split('=').next()).map(str::trim);
        if let Some(key) = keys.find(|key| !key.starts_with("stop.") && !key.starts_with("budget."))
        {
            return Err(Error::new(
                format!(
                    "replay cannot change `{key}`: it would have changed the searches themselves"
                ),
                "Replay takes stop.* and budget.* settings. For any other, start a new run.",
            ));
        }
        let (watch, ending) = (Watch::default(), Ending::PastRecord);
        Ok(Self { policy: None, settings, watch, ending, may_reopen: false, is_steered: false })
    }

    /// Whether no later event can change the ending.
    pub fn is_over(&self) -> bool {
        !matches!(self.ending, Ending::PastRecord) && !self.may_reopen
    }

    pub fn see(&mut self, state: &State, id: EventId, event: &Event) {
        if self.is_over() {
            return;
        }
        let policy = self.policy.take().unwrap_or_else(|| self.policy_in(state));
        if self.may_reopen {
            self.after_stop(event);
        }
        if matches!(self.ending, Ending::PastRecord) {
            self.ending = self.follow(state, &policy, id, event);
        }
        let changes_policy = matches!(event, Event::Resume(_) | Event::Extension(_));
        self.policy = Some(policy).filter(|_| !changes_policy);
    }

    /// `state` is the fold of all that was seen.
    pub fn ending(mut self, state: &State) -> Ending<EventId> {
        let policy = self.policy_in(state);
        match self.ending {
            // The record may end inside a round.
            Ending::PastRecord => {
                self.watch.in_reading(state, &policy).map_or(Ending::PastRecord, Ending::Departure)
            }
            ending => ending,
        }
    }

    fn policy_in(&self, state: &State) -> Policy {
        let Policy { stop, budget, .. } = &self.settings;
        Policy { stop: stop.clone(), budget: budget.clone(), ..state.policy.clone() }
    }

    /// What a person did after a stop that both runs share is done in the trial too.
    fn after_stop(&mut self, event: &Event) {
        match event {
            Event::Applied(_) | Event::Vote(_) | Event::Deduplication(_) => self.is_steered = true,
            Event::Resume(it) if it.changes.iter().any(|it| !is_tried(it)) => {
                self.is_steered = true
            }
            Event::Decision(_) if self.is_steered => {
                (self.ending, self.may_reopen) = (Ending::PastRecord, false);
            }
            Event::Decision(recorded) => self.may_reopen = recorded.stop.is_some(),
            _ => {}
        }
    }

    fn follow(
        &mut self,
        state: &State,
        policy: &Policy,
        id: EventId,
        event: &Event,
    ) -> Ending<EventId> {
        if let Some(departure) = self.watch.see(state, policy, event) {
            return Ending::Departure(departure);
        }
        let Event::Decision(recorded) = event else { return Ending::PastRecord };
        let decision = decide(state, policy);
        if let Some(departure) = self.watch.after_round(state, policy, &decision, recorded) {
            return Ending::Departure(departure);
        }
        let Some(rule) = decision.stop else { return Ending::PastRecord };
        self.may_reopen = recorded.stop.is_some();
        // Resuming is all that it takes to lift these.
        self.is_steered = matches!(rule, Rule::HUMAN | Rule::BLOCKED);
        Ending::Stop(id, decision)
    }
}

/// Whether a change at a resumption is to a setting that the trial replaces.
fn is_tried(change: &str) -> bool {
    change.starts_with("stop.") || change.starts_with("budget.")
}
