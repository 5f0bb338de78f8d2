//! The events of a run, its policy, the state that the events fold into, and the stop rules.

pub mod arithmetic;
pub mod export_metadata;
pub mod measures;
pub mod policy;
pub mod record;
pub mod state;
pub mod stop;
mod workflow;

pub use workflow::Workflow;
