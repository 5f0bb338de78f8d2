//! How slow work tells a front end what it is doing, and asks things of it. Nothing here is recorded.

pub trait Progress: Send + Sync {
    /// A line worth keeping on the screen.
    fn say(&self, _line: &str) {}
    /// What is going on now; the next call replaces it.
    fn working(&self, _line: &str) {}
    /// Bytes received of a download.
    fn download(&self, _name: &str, _done: u64, _total: u64) {}
    /// Has a person judge a record, and blocks until they have.
    fn ask(&self, _card: &Card) -> Answer {
        Answer::Leave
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

/// What a person needs to judge one record.
#[derive(Clone)]
pub struct Card {
    pub question: String,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub key: String,
    pub title: String,
    pub published: Option<String>,
    pub text: String,
    pub judged: usize,
    pub included: usize,
    /// In a review: the works in all, and the lower bound of recall with its target.
    pub pool: Option<usize>,
    pub recall: Option<(f64, f64)>,
    /// The verdict that stands, when the person has gone back to a record.
    pub earlier: Option<bool>,
    pub can_undo: bool,
}

pub enum Answer {
    Verdict { relevant: bool, reason: Option<String> },
    Undo,
    Leave,
}

pub struct Quiet;

impl Progress for Quiet {}
