//! A delegate's investigation in one round. The model sees all of its open subquestions with
//! their shared evidence, and replies with quotes, actions and answers. Code checks each of them.

mod actions;
mod answers;
mod calculation;
mod closing;
mod combining;
mod figures;
mod opening;
mod reply;
mod shared_evidence;
mod stances;
mod turn;

pub use closing::Closed;
pub use combining::{combine, withhold};
pub use reply::Reply;
pub use shared_evidence::{Material, SharedEvidence};
