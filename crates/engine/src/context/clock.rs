//! A run's active time. It leaves out the waits for a person, and the time between processes.

use std::time::Instant;

pub struct Clock {
    before: f64,
    since: Instant,
}

impl Clock {
    pub fn at(seconds: f64) -> Self {
        Self { before: seconds, since: Instant::now() }
    }

    /// Leaves out the time since the clock showed this.
    pub fn set(&mut self, seconds: f64) {
        *self = Self::at(seconds);
    }

    pub fn seconds(&self) -> f64 {
        ((self.before + self.since.elapsed().as_secs_f64()) * 1e3).ceil() / 1e3
    }
}
