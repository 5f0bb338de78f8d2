//! How slow work tells a front end what it is doing. Nothing here is recorded.

pub trait Progress: Send + Sync {
    /// A line worth keeping on the screen.
    fn say(&self, _line: &str) {}
    /// What is going on now; the next call replaces it.
    fn working(&self, _line: &str) {}
    /// Bytes received of a download.
    fn download(&self, _name: &str, _done: u64, _total: u64) {}
}

pub struct Quiet;

impl Progress for Quiet {}
