//! How slow work tells a front end what it is doing, and asks things of it. Nothing here is recorded.

use crate::card::{Answer, Card};

pub trait Progress: Send + Sync {
    /// A line worth keeping on the screen.
    fn say(&self, _line: &str) {}
    /// What is going on now; the next call replaces it.
    fn working(&self, _line: &str) {}
    /// Bytes received of a download.
    fn download(&self, _name: &str, _done: u64, _total: u64) {}
    /// Has a person judge a search's result, and blocks until they have.
    fn ask(&self, _card: &Card) -> Answer {
        Answer::Leave
    }
    /// Whether people can screen through this front end. If not, a review pauses for them.
    fn has_screeners(&self) -> bool {
        false
    }
    /// Whether a person is there to answer the lead's questions.
    fn is_interactive(&self) -> bool {
        false
    }
    /// Asks the person, and blocks until they answer or skip.
    fn inquire(&self, _question: &str) -> Option<String> {
        None
    }
}

pub struct Quiet;

impl Progress for Quiet {}
