//! Keeps a run's state and its ledger in step.

use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::retractions;
use inquest_ledger::Ledger;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// Wakes this process's drivers when a vote is appended, so that they need not poll for it.
pub static APPENDED: LazyLock<watch::Sender<()>> = LazyLock::new(|| watch::Sender::new(()));

/// Events take effect on the state at once, and reach the ledger together at `commit`.
/// If that fails the run ends, so the two are never used apart.
pub struct Journal {
    pub ledger: Ledger,
    pub state: State,
    /// The last event that the state includes, and its hash.
    seq: usize,
    pub head: String,
    events: Vec<Event>,
    texts: Vec<String>,
    documents: HashMap<SourceId, Arc<Document>>,
    /// The time that `events` took to fold, for the trace.
    folding: Duration,
}

/// Folds a run, showing `see` each event before it is applied. `see` may end the fold there.
pub fn load(
    ledger: &Ledger,
    run: &str,
    mut see: impl FnMut(&State, &Entry) -> Result<ControlFlow<()>>,
) -> Result<State> {
    let damaged = || {
        Error::new(
            format!("run {run} has lost its first event"),
            "Run `inquest verify` to see what is damaged.",
        )
    };
    let mut state: Option<State> = None;
    let mut is_over = false;
    ledger.scan(run, 0, |entry| {
        if let (None, Event::Start(start)) = (&state, &entry.event) {
            state = Some(State::new(run, start.clone())?);
        }
        let state = state.as_mut().ok_or_else(damaged)?;
        is_over = is_over || see(state, &entry)?.is_break();
        if is_over { Ok(()) } else { state.apply(&entry.event) }
    })?;
    state.ok_or_else(damaged)
}

impl Journal {
    pub fn start(ledger: Ledger, run: &str, start: Start) -> Result<Self> {
        let mut journal = Self::new(ledger, State::new(run, start.clone())?, 0, String::new());
        journal.events.push(Event::Start(start));
        Ok(journal)
    }

    pub fn open(ledger: Ledger, run: &str) -> Result<Self> {
        let (mut seq, mut head) = (0, String::new());
        let state = load(&ledger, run, |_, entry| {
            (seq, head) = (entry.id.0, entry.hash.clone());
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Self::new(ledger, state, seq, head))
    }

    fn new(ledger: Ledger, state: State, seq: usize, head: String) -> Self {
        Self {
            ledger,
            state,
            seq,
            head,
            events: Vec::new(),
            texts: Vec::new(),
            documents: HashMap::new(),
            folding: Duration::ZERO,
        }
    }

    pub fn record(&mut self, event: Event) -> Result<()> {
        tracing::trace!(?event, "record");
        let began = Instant::now();
        self.state.apply(&event)?;
        self.folding += began.elapsed();
        if let Event::RetractionCheck(check) = &event {
            // Readers go by a document's own flag.
            for work in check.works.iter().filter(|it| it.retracted == Some(true)) {
                if let Some(document) = self.documents.get_mut(&work.source) {
                    Arc::make_mut(document).meta.retracted = true;
                }
            }
        }
        self.events.push(event);
        Ok(())
    }

    /// Stores a text with the next commit, and returns its hash.
    pub fn store(&mut self, text: String) -> String {
        let hash = sha256(&text);
        self.texts.push(text);
        hash
    }

    /// Records a document as a source, unless the run has it already.
    pub fn add_source(&mut self, provider: &str, mut document: Arc<Document>) -> Result<SourceId> {
        if !document.meta.retracted && retractions::is_declared(&document) {
            Arc::make_mut(&mut document).meta.retracted = true;
        }
        let source = Source::new(provider, &document);
        let id = source.id.clone();
        if !self.state.sources.contains_key(&id) {
            self.texts.push(document.text.clone());
            self.documents.insert(id.clone(), document);
            self.record(Event::Source(source))?;
        }
        Ok(id)
    }

    pub fn document(&mut self, id: &SourceId) -> Result<Arc<Document>> {
        if let Some(document) = self.documents.get(id) {
            return Ok(document.clone());
        }
        let missing = || {
            Error::new(
                format!("the run lacks its source {id}"),
                "Run `inquest verify` to see what is damaged.",
            )
        };
        let source = self.state.sources.get(id).ok_or_else(missing)?;
        let document = Arc::new(source.document(self.ledger.text(&source.text)?));
        self.documents.insert(id.clone(), document.clone());
        Ok(document)
    }

    pub fn commit(&mut self) -> Result<()> {
        if self.events.is_empty() {
            return Ok(());
        }
        let (events, texts) = (std::mem::take(&mut self.events), std::mem::take(&mut self.texts));
        let (fold, began) = (std::mem::take(&mut self.folding).as_secs_f64(), Instant::now());
        let appended = self.ledger.append(&self.state.run, &events, &texts)?;
        let (round, ledger) = (self.state.round, began.elapsed().as_secs_f64());
        tracing::debug!(round, events = events.len(), fold, ledger, "committed");
        if appended.after > self.seq {
            self.take_requests(appended.after)?;
        }
        (self.seq, self.head) = (appended.after + events.len(), appended.hash);
        Ok(())
    }

    /// Commits and folds events that rest on the state as it is. False, with nothing written, if
    /// another process has appended since the last `catch_up`.
    pub fn commit_if_current(&mut self, events: Vec<Event>, texts: &[String]) -> Result<bool> {
        debug_assert!(self.events.is_empty(), "recorded events are committed first");
        let appended = self.ledger.append_after(&self.state.run, self.seq, &events, texts)?;
        let Some(appended) = appended else { return Ok(false) };
        events.iter().try_for_each(|event| self.state.apply(event))?;
        (self.seq, self.head) = (appended.after + events.len(), appended.hash);
        APPENDED.send_replace(());
        Ok(true)
    }

    /// Takes in the requests and votes that other processes have appended.
    pub fn catch_up(&mut self) -> Result<()> {
        self.take_requests(usize::MAX)
    }

    /// A request only joins a queue, and a vote's place matters only to a decision, so either may
    /// be folded a little out of its order.
    fn take_requests(&mut self, until: usize) -> Result<()> {
        self.ledger.scan(&self.state.run.clone(), self.seq, |entry| {
            if entry.id.0 > until {
                return Ok(());
            }
            (self.seq, self.head) = (entry.id.0, entry.hash);
            self.state.apply(&entry.event)
        })
    }
}
