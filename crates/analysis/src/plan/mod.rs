//! Splits a question into subquestions, and proposes their searches.

mod brief;
mod concepts;
pub(crate) mod effect;
mod figure;
mod parts;
mod planner;
mod queries;
mod reflect;
mod rule_planner;
mod searches;
mod sides;
mod specialists;
mod split;

pub use concepts::{Wording, wordings};
pub use figure::plan as plan_figure;
pub use planner::{Draft, Planner, Reflection};
pub use rule_planner::RulePlanner;
pub use specialists::assign_specialists;
