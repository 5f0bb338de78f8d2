//! Stop rules and recall estimates: state in, decision out. No I/O.

mod calibration;
mod curve;
mod decide;
mod method;
mod replay;
mod rules;

pub use decide::{because, correction, decide, label, measures, recall};
pub use replay::Replay;
