//! What language models have been asked, and what that cost.

use crate::record::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(Default)]
pub struct Calls {
    reserved: usize,
    /// What the calls of earlier steps cost.
    paid: Cost,
    /// Each of this step's calls, at its greatest cost while no exchange is recorded.
    costs: BTreeMap<CallId, Cost>,
    pub exchanges: BTreeMap<CallId, ModelCall>,
    by_prompt: HashMap<String, CallId>,
    /// Why a server would not serve, since the run last started or resumed.
    pub failure: Option<String>,
    /// The call that the budget had no room for in this round.
    pub shortfall: Option<Cost>,
    /// The windows that servers have said they have. This and the fields below change only
    /// between steps, so that no prompt depends on which call finished first.
    pub windows: BTreeMap<String, usize>,
    pub unusable_in_a_row: usize,
    pub tasks_done: BTreeSet<String>,
    arrived: BTreeSet<CallId>,
}

impl Calls {
    pub fn next_id(&self) -> CallId {
        CallId(self.reserved + 1)
    }

    pub fn spent(&self) -> Cost {
        self.costs.values().fold(self.paid, |sum, cost| sum + *cost)
    }

    /// The exchange in which a server answered the prompt with this hash.
    pub fn answer_to(&self, prompt: &str) -> Option<&ModelCall> {
        self.exchanges.get(self.by_prompt.get(prompt)?)
    }

    pub(super) fn reserve(&mut self, reservation: &Reservation) {
        self.reserved += 1;
        self.costs.insert(reservation.id, reservation.cost);
    }

    pub(super) fn take(&mut self, exchange: &ModelCall) {
        let tokens = exchange.input_tokens.saturating_add(exchange.output_tokens);
        self.costs.insert(exchange.id, Cost { tokens, usd: exchange.usd });
        match exchange.fault.as_ref().filter(|fault| fault.kind == ModelFaultKind::Failed) {
            Some(fault) => self.failure = Some(format!("{}: {}", exchange.model, fault.message)),
            None => {
                self.by_prompt.insert(exchange.prompt.clone(), exchange.id);
                self.arrived.insert(exchange.id);
            }
        }
        self.exchanges.insert(exchange.id, exchange.clone());
    }

    pub(super) fn settle(&mut self) {
        self.paid = self.spent();
        self.costs.clear();
        for id in std::mem::take(&mut self.arrived) {
            let Some(ModelCall { task, model, fault, .. }) = self.exchanges.get(&id) else {
                continue;
            };
            self.tasks_done.insert(task.clone());
            self.unusable_in_a_row = if fault.is_some() { self.unusable_in_a_row + 1 } else { 0 };
            self.windows.extend(fault.iter().filter_map(|it| Some((model.clone(), it.window?))));
        }
    }
}
