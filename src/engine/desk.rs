//! Drives runs in the background, for front ends that must answer at once.

use super::{Order, Run, absolute, session};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::policy::Specialist;
use crate::progress::{Answer, Card, Progress};
use crate::record::{Inputs, Request};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

const STACK_BYTES: usize = 8 << 20;
const KEPT_LINES: usize = 200;

/// What to investigate, as a form or a tool call gives it.
#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Wish {
    pub question: String,
    /// Local files or folders to search.
    pub corpus: Vec<String>,
    /// Services to search, such as openalex, web or news. With no corpus, source or url, the policy's default services are used.
    pub sources: Vec<String>,
    /// Pages to read.
    pub urls: Vec<String>,
    /// default, claim, literature, review, market, or a TOML file.
    pub policy: Option<String>,
    /// Settings, each as KEY=VALUE.
    pub set: Vec<String>,
    /// local (the default) or lexical.
    pub mind: Option<String>,
    /// A language model, as PROVIDER/NAME.
    pub model: Option<String>,
    /// Specialists, each as "NAME: BRIEF".
    pub delegates: Vec<String>,
    /// Whether a person judges relevance, which needs a front end that can ask them.
    #[serde(skip)]
    pub by_person: bool,
}

impl Wish {
    fn order(self) -> Result<Order> {
        let mut policy =
            crate::policy::load(self.policy.as_deref().unwrap_or("default"), &self.set)?;
        policy.llm.model = self.model.unwrap_or(policy.llm.model);
        for text in &self.delegates {
            policy.team.specialists.push(Specialist::parse(text)?);
        }
        let mind = self.mind.unwrap_or("local".into());
        if !crate::mind::NAMES.contains(&mind.as_str()) {
            let next = format!("The minds are: {}.", crate::mind::NAMES.join(", "));
            return Err(Error::new(format!("there is no mind `{mind}`"), next));
        }
        self.urls.iter().try_for_each(|url| super::check_url(url))?;
        let inputs = Inputs {
            corpus: self.corpus.iter().map(|it| absolute(Path::new(it))).collect::<Result<_>>()?,
            sources: self.sources,
            urls: self.urls,
            mind,
            judge: self.by_person.then(|| super::interview::HUMAN.into()),
            ..Inputs::default()
        };
        Ok(Order {
            id: None,
            question: session::checked(&self.question)?,
            today: None,
            policy,
            inputs,
        })
    }
}

/// How a run in this process is going. The ledger has none of this.
#[derive(Clone, Default)]
pub struct Glance {
    pub is_running: bool,
    pub working: String,
    pub lines: Vec<String>,
    pub error: Option<Error>,
    /// The record that waits for a person, and how many have been put before it.
    pub card: Option<(usize, Card)>,
}

#[derive(Default)]
pub struct Watch {
    seen: Mutex<Seen>,
    changed: Condvar,
}

#[derive(Default)]
struct Seen {
    glance: Glance,
    cards: usize,
    answer: Option<Answer>,
}

/// A poisoned lock here guards only plain data, which is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn glance(&self) -> Glance {
        locked(&self.seen).glance.clone()
    }

    /// Answers a card, unless it has been answered already, as from another tab.
    pub fn answer(&self, card: usize, answer: Answer) {
        let mut seen = locked(&self.seen);
        if seen.glance.card.take_if(|(number, _)| *number == card).is_some() {
            seen.answer = Some(answer);
            self.changed.notify_all();
        }
    }

    /// Waits a little for the next card, or for the run to end.
    pub fn settle(&self, patience: std::time::Duration) {
        let is_busy = |seen: &mut Seen| seen.glance.is_running && seen.glance.card.is_none();
        drop(self.changed.wait_timeout_while(locked(&self.seen), patience, is_busy));
    }

    fn end(&self, error: Option<Error>) {
        let glance = &mut locked(&self.seen).glance;
        (glance.is_running, glance.error) = (false, error);
        self.changed.notify_all();
    }
}

impl Progress for Watch {
    fn say(&self, line: &str) {
        let lines = &mut locked(&self.seen).glance.lines;
        lines.drain(..lines.len().saturating_sub(KEPT_LINES));
        lines.push(line.into());
    }

    fn working(&self, line: &str) {
        locked(&self.seen).glance.working = line.into();
    }

    fn download(&self, name: &str, done: u64, total: u64) {
        self.working(&format!("Downloading {name}: {} of {} MB", done >> 20, total >> 20));
    }

    fn ask(&self, card: &Card) -> Answer {
        let mut seen = locked(&self.seen);
        seen.cards += 1;
        seen.glance.card = Some((seen.cards, card.clone()));
        self.changed.notify_all();
        let answered = self.changed.wait_while(seen, |seen| seen.answer.is_none());
        answered.unwrap_or_else(PoisonError::into_inner).answer.take().unwrap_or(Answer::Leave)
    }
}

pub struct Desk {
    pub ledger: PathBuf,
    watches: Mutex<HashMap<String, Arc<Watch>>>,
}

impl Desk {
    pub fn new(ledger: &Path) -> Result<Self> {
        Ledger::exists(ledger)?;
        Ok(Self { ledger: ledger.into(), watches: Mutex::default() })
    }

    /// For a run that this desk has driven, by its whole id.
    pub fn watch(&self, run: &str) -> Option<Arc<Watch>> {
        locked(&self.watches).get(run).cloned()
    }

    /// Returns the id at once. The run is in the ledger once its sources and models are open;
    /// if they cannot be, its watch has the error.
    pub fn start(&self, wish: Wish) -> Result<String> {
        let id = session::new_id();
        let (order, ledger) =
            (Order { id: Some(id.clone()), ..wish.order()? }, self.ledger.clone());
        self.drive(&id, async move |watch| session::start(&ledger, order, watch).await)?;
        Ok(id)
    }

    /// What a stranger's ledger names is not opened: that takes `inquest resume --trust`.
    pub fn resume(&self, run: &str, overrides: Vec<String>) -> Result<()> {
        let (ledger, id) = (Ledger::open(&self.ledger)?, run.to_string());
        self.drive(run, async move |watch| {
            session::resume(ledger, &id, &overrides, false, watch).await
        })
    }

    /// Appends requests. A stop for a run that nobody drives winds it up.
    pub fn submit(&self, run: &str, requests: Vec<Request>) -> Result<()> {
        let stops = requests.iter().any(|request| matches!(request, Request::Stop { .. }));
        let quiet = Arc::new(crate::progress::Quiet);
        match session::submit(Ledger::open(&self.ledger)?, run, requests, quiet)? {
            Some(idle) if stops => self.drive(run, async move |_| Ok(idle)),
            _ => Ok(()),
        }
    }

    /// Each run has a thread and a runtime, so that none can hold up another or the front end.
    fn drive(
        &self,
        run: &str,
        open: impl AsyncFnOnce(Arc<dyn Progress>) -> Result<Run> + Send + 'static,
    ) -> Result<()> {
        let mut watches = locked(&self.watches);
        if watches.get(run).is_some_and(|watch| watch.glance().is_running) {
            return Err(Error::new(
                format!("run {run} is running already"),
                "Wait for it, or stop it.",
            ));
        }
        let no_threads = |error: std::io::Error| {
            Error::new(
                format!("cannot start threads: {error}"),
                "Close other programs and try again.",
            )
        };
        let watch = Arc::new(Watch::default());
        locked(&watch.seen).glance.is_running = true;
        let own = watch.clone();
        let work = move || {
            let driven = tokio::runtime::Runtime::new().map_err(no_threads).and_then(|runtime| {
                let driven = runtime.block_on(async { open(own.clone()).await?.drive().await });
                runtime.shutdown_background();
                driven
            });
            own.end(driven.err());
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(no_threads)?;
        watches.insert(run.into(), watch);
        Ok(())
    }
}
