//! The `llm` mind: a team of language models, none of which is trusted. Each task has a
//! function that builds its prompt from the state, and one that validates the reply. The engine
//! makes the calls.

pub mod cells;
pub mod chapters;
pub mod exhibits;
pub mod filling;
pub mod investigation;
pub mod planning;
pub mod prompt;
pub mod reading;
pub mod revising;
pub mod studies;
#[cfg(test)]
mod tests;
pub mod understanding;
pub mod writing;

pub use inquest_inference::llm::server_address;

use inquest_common::error::{Error, Result};
use inquest_common::files::Disk;
use inquest_core::policy::Policy;
use inquest_core::record::{Layer, Topic};
use inquest_core::state::State;
use inquest_inference::Generator;
use inquest_inference::llm::Server;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// No call may take more than this share of a budget, so that a small one still buys a report.
const BUDGET_SHARE: f64 = 0.25;
const SMALLEST_WINDOW: usize = 2048;

pub struct Team {
    handles: BTreeMap<String, ModelHandle>,
    /// The prompts as they were loaded, for a run that has stored none.
    pub layers: Vec<Layer>,
}

struct ModelHandle {
    server: Arc<dyn Generator>,
    window: OnceLock<usize>,
}

impl Team {
    /// Contacts nothing.
    pub fn open(policy: &Policy, has_layers: bool) -> Result<Self> {
        let specialists = policy.team.specialists.iter().map(|it| &it.model);
        let models = [&policy.llm.model, &policy.llm.delegate_model].into_iter().chain(specialists);
        let mut handles = BTreeMap::new();
        for model in models.filter(|model| !model.is_empty()) {
            let assume_price = policy.budget.has_default_dollars();
            let server = Arc::new(Server::open(model, &policy.llm, &policy.net, assume_price)?);
            let is_own_limit = policy.budget.dollars().is_some() && !assume_price;
            if is_own_limit && server.usd(1, 1).is_none() {
                return Err(Error::new(
                    format!("budget.usd cannot be kept: the price of {model} is not known"),
                    format!(
                        "Give its dollars for a million tokens, as in --set 'llm.prices=[{{model=\"{model}\",input=1,output=5}}]', or limit budget.tokens instead."
                    ),
                ));
            }
            handles.insert(model.clone(), ModelHandle { server, window: OnceLock::new() });
        }
        Ok(Self {
            handles,
            layers: if has_layers { Vec::new() } else { policy.team.layers(&Disk)? },
        })
    }

    /// Says which costs in the report are estimates.
    pub fn price_notices(&self) -> impl Iterator<Item = String> {
        self.handles.iter().filter_map(|(model, handle)| {
            let (input, output) = handle.server.assumed_price()?;
            Some(format!(
                "The price of {model} is not known, so its cost is counted at {input} and {output} dollars for a million tokens in and out. Give the real price in llm.prices."
            ))
        })
    }

    pub fn models(&self) -> impl Iterator<Item = &str> {
        self.handles.keys().map(String::as_str)
    }

    pub fn server(&self, model: &str) -> Option<&Arc<dyn Generator>> {
        self.handles.get(model).map(|handle| &handle.server)
    }

    /// Learns each model's window.
    pub async fn measure(&self) {
        for handle in self.handles.values().filter(|handle| handle.window.get().is_none()) {
            let window = handle.server.window().await;
            handle.window.get_or_init(|| window);
        }
    }

    /// The tokens that one call may fill, prompt and reply together.
    pub fn window(&self, state: &State, model: &str) -> usize {
        let Some(handle) = self.handles.get(model) else { return 0 };
        let budget = &state.policy.budget;
        // A reply takes up to a quarter of the window.
        let per_token = handle.server.usd(3, 1).map(|usd| usd / 4.0).filter(|usd| *usd > 0.0);
        let paid = budget.dollars().zip(per_token).map_or(f64::INFINITY, |(usd, each)| usd / each);
        let affordable = (paid.min(budget.tokens as f64) * BUDGET_SHARE) as usize;
        let told = state.calls.windows.get(model);
        let known = handle.window.get().into_iter().chain(told).min();
        affordable.max(SMALLEST_WINDOW).min(known.copied().unwrap_or(SMALLEST_WINDOW))
    }
}

/// The model that works on a subquestion.
fn delegate_model<'a>(state: &'a State, topic: &Topic) -> &'a str {
    let own = state.specialist(topic).map(|it| &it.model);
    let llm = &state.policy.llm;
    own.into_iter().chain([&llm.delegate_model]).find(|it| !it.is_empty()).unwrap_or(&llm.model)
}
