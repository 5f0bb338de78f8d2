//! Everything in a report, an export or a progress line that depends on the kind of run.

use crate::composer::Composer;
use crate::prisma::Flow;
use inquest_core::record::Decision;
use inquest_core::state::State;

pub struct Wording {
    pub title: fn(&mut Composer),
    /// The report between its title and its sources.
    pub body: fn(&mut Composer),
    /// The counts in a round's line of progress.
    pub progress: fn(&State, &Decision) -> String,
    /// What can be said of the relevant sources that were not found.
    pub unseen: fn(&State, &Decision) -> String,
    /// What goes before that in running text, and beside it in `inquest why`.
    pub unseen_prefix: &'static str,
    pub unseen_label: &'static str,
    /// The last line of `inquest why`.
    pub next_step: fn(&State) -> String,
    /// The run's result in a few words, for comparing two stops.
    pub result: fn(&State) -> String,
    /// Whether evidence is for or against. Screening takes a record whichever way it points.
    pub has_sides: bool,
    /// The flow of records, if the run screens a whole collection.
    pub flow: Option<fn(&State) -> Flow>,
    /// The appendix's labels for the records that were not read, read, rejected and accepted.
    pub flow_labels: [&'static str; 4],
    /// The notes on exported references.
    pub accepted_note: &'static str,
    pub rejected_note: &'static str,
    /// The command with which to screen the records, if a person still has to.
    pub screening_command: Option<fn(&State) -> String>,
}
