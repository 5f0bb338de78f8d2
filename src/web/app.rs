//! What every request shares.

use super::guard::Guard;
use super::runs::Runs;
use inquest_engine::RunManager;

pub struct App {
    pub guard: Guard,
    pub manager: RunManager,
    pub runs: Runs,
}
