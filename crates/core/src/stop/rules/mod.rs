//! The stop rules, one a file.
//!
//! Replay looks a recorded check's method up by name, so its arithmetic must never change.
//! New arithmetic gets a new version, listed just above the old one, which stays.

use inquest_common::register;

register! {
    /// In the order that decides when several fire. Of one rule's methods, the first that
    /// applies is used.
    pub const METHODS: [super::method::Method] = each METHOD;
    mod human;
    mod blocked;
    mod first_look;
    mod hypergeometric;
    mod hypergeometric_2;
    mod hypergeometric_1;
    mod answered;
    mod coverage;
    mod coverage_1;
    mod duplicates;
    mod draft;
    mod grid;
    mod exhausted;
    mod budget;
}
