//! The one path from a request to a run: `config` checks it, `open` opens what it names, and
//! `start` records it. `resume`, `update` and `follow_up` make a configuration from a stored run.

use crate::workflows::grid::request as grid;

pub mod config;
pub mod custom;
pub mod draft;
pub mod duplicate_list;
pub mod extraction;
pub mod follow_up;
pub mod meaning;
pub mod open;
pub mod policy_file;
pub mod pool_copy;
pub mod preview;
pub mod resume;
mod services;
pub mod start;
pub mod stored;
pub mod update;
