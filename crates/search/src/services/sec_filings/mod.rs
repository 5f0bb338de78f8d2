//! The annual and quarterly reports of the companies that a question is about, read whole and
//! searched as a user's files are.

mod download;
mod submissions;

use super::sec_tickers::{self, Tickers};
use super::{Link, Service, sec_edgar};
use crate::corpus::Corpus;
use crate::issuers::{Issuers, has_own_subject};
use crate::{Provider, Reply, Selection};
use download::{Downloads, Held};
use inquest_common::error::Result;
use inquest_core::record::{Document, Failure, Kind, Proposal, ProviderInfo, Purpose};
use inquest_document::Filing;
use inquest_http::Request;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::Mutex;

pub const NAME: &str = "sec-filings";

pub const SERVICE: Service = Service {
    name: NAME,
    label: "SEC annual and quarterly reports",
    kinds: &[Kind::Filings],
    key: None,
    follows: false,
    defaults: sec_tickers::DEFAULTS,
    open,
};

pub struct Reports {
    link: Link,
    tickers: Tickers,
    /// The folder of the companies' lists.
    lists: Request,
    archive: url::Url,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    downloads: Downloads,
    /// The reports of each question that was searched for.
    chosen: HashMap<String, Vec<Held>>,
    /// The same, as far as the ledger has them.
    recalled: HashMap<String, Vec<Held>>,
    /// By the keys of their reports.
    indexes: HashMap<Vec<String>, Corpus>,
    /// Each call during a block prolongs it.
    refusal: Option<Failure>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let lists = sec_edgar::endpoint(&link, "submissions/")?;
    let (tickers, archive) = sec_tickers::tickers_and_archive(&link, &lists)?;
    Ok(Arc::new(Reports { link, tickers, lists, archive, shelf: Mutex::default() }))
}

#[async_trait::async_trait]
impl Provider for Reports {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        match self.index(query).await {
            Ok(Some((index, selection))) => {
                let forms = Vec::from_iter(index.filings().into_iter().map(Filing::title));
                let reply = index
                    .search_within(&Proposal { question: None, ..query.clone() }, selection)
                    .await;
                Reply {
                    sent: format!("{}; searched here for: {}", forms.join("; "), reply.sent),
                    ..reply
                }
            }
            Ok(None) => {
                let sent = "nothing: the question is about no listed company with a report".into();
                Reply { sent, found: Ok(Vec::new()) }
            }
            Err(failure) => {
                Reply { sent: format!("the reports for: {}", query.text), found: Err(failure) }
            }
        }
    }

    fn notices(&self) -> Vec<String> {
        self.tickers.notices()
    }

    fn as_reports(&self) -> Option<&Reports> {
        Some(self)
    }
}

impl Reports {
    /// Fetches the ticker file, which tells the SEC nothing of the question. If that fails, the
    /// first search says so.
    pub async fn prepare(&self) {
        let failure = self.tickers.load(&self.link).await.err();
        self.shelf.lock().await.refusal = failure.filter(|it| it.lasting);
    }

    /// A stand-in for the reports of each company that a question is about, to plan it with.
    pub fn expected(&self, question: &str) -> Vec<Filing> {
        let offline =
            || Issuers::offline(&self.link.policy.companies.known).known_subjects(question);
        let listed = self.tickers.loaded().map(|issuers| {
            let subjects = issuers.subjects(question);
            let has_any = subjects.iter().any(|it| it.issuer().is_some());
            // A name that has no reports is still one side of a comparison.
            Vec::from_iter(subjects.into_iter().filter(|_| has_any).map(|it| match it.issuer() {
                Some(issuer) => (issuer.firm(), Some(issuer.ticker.clone())),
                None => (it.written, None),
            }))
        });
        let all =
            listed.unwrap_or_else(|| offline().into_iter().map(|name| (name, None)).collect());
        let filing = |(company, ticker)| Filing {
            company,
            ticker,
            form: "10-K".into(),
            ..Filing::default()
        };
        all.into_iter().map(filing).collect()
    }

    /// Takes back a report that the ledger has for a search, so that it is not fetched again.
    pub async fn recall(&self, query: &Proposal, document: Arc<Document>) {
        let mut shelf = self.shelf.lock().await;
        shelf.downloads.keep(document.clone());
        let held = shelf.recalled.entry(asked(query)).or_default();
        if held.iter().all(|it| it.document.meta.key != document.meta.key) {
            held.push(Held { document, is_needed: true });
        }
    }

    /// The index of the reports that a search is about, if there are any.
    async fn index(&self, query: &Proposal) -> Result<Option<(Corpus, Selection)>, Failure> {
        let (mut shelf, asked) = (self.shelf.lock().await, asked(query));
        let known = shelf.chosen.get(&asked).filter(|it| !it.is_empty());
        let held = match (known.or(shelf.recalled.get(&asked)).cloned(), shelf.refusal.clone()) {
            (Some(held), _) => held,
            (None, Some(refusal)) => return Err(refusal),
            (None, None) => {
                let held = self.download(query, &mut shelf.downloads).await;
                shelf.refusal = held.as_ref().err().filter(|it| it.lasting).cloned();
                held?
            }
        };
        shelf.chosen.insert(asked, held.clone());
        if held.is_empty() {
            return Ok(None);
        }
        let keys = Vec::from_iter(held.iter().map(|it| it.document.meta.key.clone()));
        let index = match shelf.indexes.get(&keys) {
            Some(index) => index.clone(),
            None => {
                let documents = Vec::from_iter(held.iter().map(|it| it.document.clone()));
                let built = tokio::task::spawn_blocking(move || Corpus::in_memory(&documents));
                built.await.map_err(Failure::passing)?.map_err(Failure::passing)?
            }
        };
        shelf.indexes.insert(keys, index.clone());
        let opens = matches!(query.purpose, Purpose::Opening | Purpose::Person) && query.page == 0;
        let required = (0..held.len()).filter(|&at| opens && held[at].is_needed).collect();
        let mut companies = Vec::from_iter(index.filings().iter().map(|it| it.company.clone()));
        companies.dedup();
        Ok(Some((index, Selection { companies, excluded: Vec::new(), required })))
    }
}

/// What decides a search's reports.
fn asked(query: &Proposal) -> String {
    query.question.clone().filter(|_| !has_own_subject(query)).unwrap_or_else(|| query.text.clone())
}
