//! Finds sources: in the index of a user's files, through search services, and on web pages.

pub mod bot_pages;
pub mod corpus;
pub mod identity;
pub mod issuers;
pub mod pages;
mod provider;
pub mod services;
mod terms;

pub use provider::{Found, Provider, Reply, Selection, Unavailable};
pub use terms::{Terms, filters_by, syntax};

use inquest_common::error::Result;
use inquest_common::files::Disk;
use inquest_core::policy::{self, Policy};
use services::{SERVICES, Service};

/// The text of the default policy, with every service's table.
pub fn default_policy() -> String {
    policy::DEFAULT.to_string() + &String::from_iter(SERVICES.iter().map(Service::default_table))
}

/// A built-in policy or a file, with `KEY=VALUE` overrides.
pub fn load_policy(name: &str, overrides: &[String]) -> Result<Policy> {
    Policy::load(&default_policy(), name, &Disk)?.0.with(overrides)
}
