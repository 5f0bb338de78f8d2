//! Stop rules and recall estimates: state in, decision out. No I/O.

mod calibration;
mod curve;
mod decide;
mod departure;
mod method;
mod replay;
mod rules;
mod trial;
mod watch;

pub use decide::{because, correction, decide, label, measures, recall};
pub use departure::{Cause, Departure};
pub use replay::Replay;
pub use trial::{Ending, Trial};
