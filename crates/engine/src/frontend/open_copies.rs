//! Fetches the open full texts of a review's records, when a person asks.

use super::full_texts::{self, FullTextBatch};
use super::history::latest;
use crate::steps::routing::privacy;
use crate::trust;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::count;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
pub use inquest_search::pages::Catalogue;
use inquest_search::pages::{Fetcher, Text, Want};
use std::sync::Arc;
use tokio::task::JoinSet;

/// These are fetched together and then stored, so an interruption loses no more.
const BATCH: usize = 8;
/// A record's text has an abstract if it is this much longer than its title.
const ABSTRACT_BYTES: usize = 200;
/// The settings by which a fetch acts, as `trust` words them.
const SETTINGS: [&str; 4] =
    ["use net.", "use sources.openalex.", "use sources.europe-pmc.", "use sources.arxiv."];

/// What a fetch would do. Making it contacts nothing.
pub struct Plan {
    run: String,
    policy: Policy,
    catalogues: Vec<Catalogue>,
    pub records: Vec<SourceId>,
}

/// What came of one record: each failure in words, and the text with its address.
type Attempt = (SourceId, Vec<String>, Option<(String, Text)>);

/// The records that passed the first stage and have neither a full text nor a mark.
pub fn missing(state: &State) -> Vec<SourceId> {
    let is_missing =
        |id: &&SourceId| state.full_text(id).is_none() && state.why_not_retrieved(id).is_none();
    state.sought().into_iter().filter(is_missing).cloned().collect()
}

/// Who will see what, to be shown before anything is sent.
pub fn disclosure(catalogues: &[Catalogue], records: usize) -> String {
    let names = Vec::from_iter(catalogues.iter().map(|it| it.label())).join(" and ");
    format!(
        "{names} will see the DOIs or PubMed ids of {}. The site that holds a copy, such as \
         Europe PMC, arXiv or a publisher, will see the request for it. Nothing else of the \
         review is sent.",
        count(records, "record")
    )
}

impl Plan {
    pub fn new(state: &State, catalogues: &[Catalogue], set: &[String]) -> Result<Self> {
        full_texts::check_review(state)?;
        let policy = state.policy.with(set)?;
        // A stranger's ledger must not choose where the DOIs and the user's key go.
        let is_given = |item: &str| {
            let mut keys = set.iter().filter_map(|it| it.split_once('='));
            keys.any(|(key, _)| item.starts_with(&format!("use {} =", key.trim())))
        };
        let unconfirmed = trust::reach(&Inputs::default(), &policy, &[]).into_iter().find(|item| {
            SETTINGS.iter().any(|it| item.starts_with(it))
                && !is_given(item)
                && !trust::is_marked(item, Requester::Person)
        });
        if let Some(item) = unconfirmed {
            return Err(Error::new(
                format!("this review says to {item}, which you have not confirmed"),
                "Give that setting yourself, with `inquest review fetch --set KEY=VALUE`.",
            ));
        }
        let (run, records) = (state.run.clone(), missing(state));
        Ok(Self { run, policy, catalogues: catalogues.into(), records })
    }

    pub fn disclosure(&self) -> String {
        disclosure(&self.catalogues, self.records.len())
    }

    /// Attaches what can be had, and records why the rest cannot. Returns the new attachments.
    pub async fn fetch(
        &self,
        ledger: &mut Ledger,
        progress: &dyn Progress,
    ) -> Result<Vec<Attachment>> {
        ledger.check_writable()?;
        let client = inquest_http::connect(&self.policy.net)?;
        let fetcher = Arc::new(Fetcher::new(&client, &self.policy)?);
        let (state, mut made) = (latest(ledger, &self.run)?, Vec::new());
        for (at, batch) in self.records.chunks(BATCH).enumerate() {
            let (done, all) = (at * BATCH, self.records.len());
            progress.working(&format!("Fetching: {done} of {all} tried, {} attached", made.len()));
            let mut tasks = JoinSet::new();
            for source in batch.iter().filter_map(|id| state.sources.get(id)) {
                let record = source.document(ledger.text(&source.text)?);
                let (fetcher, catalogues) = (fetcher.clone(), self.catalogues.clone());
                tasks.spawn(attempt(fetcher, catalogues, source.id.clone(), record));
            }
            let mut attempts = tasks.join_all().await;
            attempts.sort_by(|one, other| one.0.cmp(&other.0));
            made.extend(self.store(ledger, attempts)?);
        }
        Ok(made)
    }

    /// People may have screened or attached meanwhile, so the run is read again.
    fn store(&self, ledger: &mut Ledger, attempts: Vec<Attempt>) -> Result<Vec<Attachment>> {
        let (mut batch, mut outcomes) = (FullTextBatch::default(), Vec::new());
        for (record, failures, text) in attempts {
            outcomes.push((record, failures, text.as_ref().map(|it| it.0.clone())));
            if let Some((url, Text { page, skipped, .. })) = text {
                let gaps = Unread { path: url, reason: skipped.join("; ") };
                batch.unread.extend((!skipped.is_empty()).then_some(gaps));
                batch.documents.push(page);
            }
        }
        let state = latest(ledger, &self.run)?;
        let made = full_texts::attach(ledger, &state, batch)?;
        let (state, mut events) = (latest(ledger, &self.run)?, Vec::new());
        for (record, mut failures, url) in outcomes {
            if let Some(url) = url.filter(|_| state.full_text(&record).is_none()) {
                let problem = state.full_text_files.get(&url).map(|it| it.problem.as_str());
                let problem = problem.unwrap_or("its text is another record's");
                failures.push(format!("{url}: fetched but not attached, as {problem}"));
            }
            let note = FullTextFile::failed_fetch(&record, failures.join("; "));
            if state.why_not_fetched(&record).unwrap_or_default() != note.problem {
                events.push(Event::FullTextFile(note));
            }
        }
        full_texts::commit(ledger, &state, &events, &[])?;
        Ok(made)
    }
}

async fn attempt(
    fetcher: Arc<Fetcher>,
    catalogues: Vec<Catalogue>,
    id: SourceId,
    mut record: Document,
) -> Attempt {
    let (paper, arxiv) = privacy::disclosed_by_fetch(&record.meta);
    let (mut links, mut failures) = (Vec::new(), Vec::new());
    if let Some(paper) = &paper {
        for catalogue in catalogues {
            match fetcher.look_up(catalogue, paper).await {
                Ok(found) => links.extend(found),
                Err(reason) => failures.push(format!("{}: {reason}", catalogue.label())),
            }
        }
    } else if arxiv.is_none() {
        failures.push("it has no DOI, PubMed id or arXiv id to look up".into());
    }
    links.extend(arxiv);
    // A file's record counts as whole, but here it is what a page must add to.
    let has_abstract = record.text.len() > record.meta.title.len() + ABSTRACT_BYTES;
    record.meta.extent = if has_abstract { Extent::Abstract } else { Extent::Title };
    let fetched = fetcher.fetch(&links, &Arc::new(record), Want::Whole).await;
    failures.extend(fetched.misses.iter().map(|(url, miss)| format!("{url}: {}", miss.reason)));
    (id, failures, fetched.text)
}
