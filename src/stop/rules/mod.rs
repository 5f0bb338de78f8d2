//! The stop rules, one a file.
//!
//! Replay looks a recorded check's method up by name, so its arithmetic must never change.
//! New arithmetic gets a new version, listed just above the old one, which stays.

mod blocked;
mod budget;
mod coverage;
mod duplicates;
mod exhausted;
mod human;
mod urn;

/// In the order that decides when several fire. Of one rule's methods, the first that applies
/// is used.
pub const METHODS: &[super::Method] = &[
    human::METHOD,
    blocked::METHOD,
    urn::METHOD,
    coverage::METHOD,
    duplicates::METHOD,
    exhausted::METHOD,
    budget::METHOD,
];
