//! The steps of a round, as functions of the run's context. None knows which workflow calls it.

pub mod admit;
pub mod answer;
pub mod assemble;
pub mod assign;
mod batch;
mod changes;
pub mod command;
mod compare;
mod debrief;
pub mod disclose;
pub mod fact_check;
pub mod fetch;
pub mod filings;
mod freshness;
pub mod judgments;
mod merge;
mod origins;
mod overrule;
pub mod person;
pub mod plan;
pub mod read;
pub mod reflect;
pub mod routing;
pub mod search;
pub mod steer;
pub mod wording;
mod written_answer;
