//! The builder. It only collects; `drive.rs` checks and runs.

use super::{Delegate, Judge, Provider};
use inquest_core::record::GridRequest;
use inquest_engine::RunRequest;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// An investigation to be run, with the defaults of `inquest run`.
///
/// Only what is named is searched: any of [`corpus`](Self::corpus), [`source`](Self::source),
/// [`url`](Self::url) and [`provider`](Self::provider). With none of them, the question goes
/// to the policy's public services. Nothing is checked until [`run`](Self::run).
#[derive(Clone)]
#[must_use = "an investigation does nothing until it is run"]
pub struct Investigation {
    pub(super) request: RunRequest,
    pub(super) ledger: PathBuf,
    pub(super) today: Option<String>,
    pub(super) follows: Option<String>,
    pub(super) providers: Vec<Arc<dyn Provider>>,
    pub(super) judge: Option<Arc<dyn Judge>>,
    pub(super) delegates: Vec<Delegate>,
    pub(super) listener: Listener,
}

impl Investigation {
    /// Begins with the question, which may have several parts.
    pub fn new(question: impl Into<String>) -> Self {
        let ledger = std::env::var_os("INQUEST_LEDGER").filter(|path| !path.is_empty());
        Self {
            request: RunRequest { question: question.into(), ..RunRequest::default() },
            ledger: ledger.map_or("inquest.db".into(), PathBuf::from),
            today: None,
            follows: None,
            providers: Vec::new(),
            judge: None,
            delegates: Vec::new(),
            listener: Arc::new(|_| ()),
        }
    }

    /// Makes the question a follow-up to a run in the ledger, as `inquest ask --run` does. What
    /// is searched, and how, comes from that run: beside this, only `ledger`, `set`, `trust`,
    /// `today`, `on_progress` and, for files that have moved, `corpus` may be used.
    pub fn follows(mut self, run_id: impl Into<String>) -> Self {
        self.follows = Some(run_id.into());
        self
    }

    /// Makes it a grid, as `inquest table` does, and adds a column: a question, or a few words
    /// such as `net margin`. The question becomes the grid's topic, and may be empty.
    pub fn column(mut self, ask: impl Into<String>) -> Self {
        self.grid().columns.push(ask.into());
        self
    }

    /// A row of a grid, such as a company. With none, each source that is relevant to the topic
    /// is a row, or every source if the topic is empty.
    pub fn row(mut self, name: impl Into<String>) -> Self {
        self.grid().rows.push(name.into());
        self
    }

    fn grid(&mut self) -> &mut GridRequest {
        let topic = Some(self.request.question.clone()).filter(|it| !it.is_empty());
        self.request.grid.get_or_insert(GridRequest { topic, ..GridRequest::default() })
    }

    /// A file or folder to search. May be repeated.
    pub fn corpus(mut self, path: impl AsRef<Path>) -> Self {
        self.request.corpus.push(path.as_ref().into());
        self
    }

    /// A built-in service to search, such as `openalex`, or `web` or `news`. May be repeated.
    pub fn source(mut self, name: impl Into<String>) -> Self {
        self.request.sources.push(name.into());
        self
    }

    /// A page to read, by its http or https address. May be repeated.
    pub fn url(mut self, url: impl Into<String>) -> Self {
        self.request.urls.push(url.into());
        self
    }

    /// A built-in policy, such as `claim`, `literature` or `review`, or the path of a TOML file.
    pub fn policy(mut self, name_or_file: impl Into<String>) -> Self {
        self.request.policy = Some(name_or_file.into());
        self
    }

    /// Allows what the policy file asks for, such as a program or an address, and remembers
    /// that, as `--trust` does. Without it such a file is refused until it has been trusted.
    pub fn trust(mut self) -> Self {
        self.request.trust = true;
        self
    }

    /// Overrides one setting of the policy, as in `set("budget.rounds", 4)`. May be repeated.
    /// The value is read as TOML, and text needs no quotes.
    pub fn set(mut self, key: &str, value: impl fmt::Display) -> Self {
        self.request.set.push(format!("{key}={value}"));
        self
    }

    /// `local`, the default, reads with small models that are fetched when first needed.
    /// `lexical` uses word rules only.
    pub fn mind(mut self, name: impl Into<String>) -> Self {
        self.request.mind = Some(name.into());
        self
    }

    /// The language model that leads and writes, as `PROVIDER/NAME`. It overrides `llm.model`.
    pub fn model(mut self, model: impl Into<String>) -> Self {
        self.request.model = Some(model.into());
        self
    }

    /// The SQLite file to record the run in, which is made if need be. The default is the
    /// one that `INQUEST_LEDGER` names, or else `./inquest.db`.
    pub fn ledger(mut self, path: impl AsRef<Path>) -> Self {
        self.ledger = path.as_ref().into();
        self
    }

    /// The date to record as today's, as `YYYY-MM-DD`.
    pub fn today(mut self, date: impl Into<String>) -> Self {
        self.today = Some(date.into());
        self
    }

    /// A place of your own to search. May be repeated.
    pub fn provider(mut self, provider: impl Provider) -> Self {
        self.providers.push(Arc::new(provider));
        self
    }

    /// Your own judge of relevance, in place of the mind's. A later call replaces it.
    pub fn judge(mut self, judge: impl Judge) -> Self {
        self.judge = Some(Arc::new(judge));
        self
    }

    /// A specialist to add to those of the policy. May be repeated.
    pub fn delegate(mut self, delegate: Delegate) -> Self {
        self.delegates.push(delegate);
        self
    }

    /// Hears each round's summary and each notice, as a line for people to read. It is called
    /// on the run's threads and should return soon. A later call replaces it.
    pub fn on_progress(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Arc::new(listener);
        self
    }
}

impl fmt::Debug for Investigation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Investigation")
            .field("question", &self.request.question)
            .field("ledger", &self.ledger)
            .finish_non_exhaustive()
    }
}
