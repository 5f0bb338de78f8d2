//! The kinds of investigation. To add one, write a file that implements [`Workflow`] and give it
//! an entry in `implementation`.

mod brief;
mod draft;
pub mod grid;
mod interface;
pub mod review;
mod search;

pub use interface::Workflow;

use inquest_core::Workflow as Kind;
use inquest_core::policy::Policy;
use inquest_core::record::Inputs;
use inquest_core::state::State;

fn implementation(kind: Kind) -> &'static dyn Workflow {
    match kind {
        Kind::Search => &search::Search,
        Kind::Review => &review::Review,
        Kind::Brief => &brief::Brief,
        Kind::Grid => &grid::Grid,
        Kind::Draft => &draft::Draft,
    }
}

pub fn of(policy: &Policy, inputs: &Inputs) -> &'static dyn Workflow {
    implementation(policy.workflow_for(inputs))
}

/// A run that was planned as a brief stays one, whatever is set when it is resumed.
pub fn of_run(state: &State) -> &'static dyn Workflow {
    match state.workflow() {
        Kind::Search => of(&state.policy, &state.start.inputs),
        kind => implementation(kind),
    }
}
