//! Fetches a company's list and its reports, each once in a run.

use super::Reports;
use super::submissions::{Report, Submissions, Wanted};
use crate::issuers::Issuer;
use crate::services::sec_edgar;
use inquest_core::record::{Document, Failure, Meta, Proposal};
use inquest_document::Filing;
use inquest_http::{Fault, Request, Response};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// A bank files thousands of prospectuses a year, and its list has a page for each month.
const MAX_PAGES: usize = 60;
/// A cover has a few tagged figures, and statements have hundreds.
const MIN_FACTS: usize = 20;

#[derive(Clone)]
pub struct Held {
    pub document: Arc<Document>,
    /// Whether the question needs it, however low a search ranks it.
    pub is_needed: bool,
}

#[derive(Default)]
pub struct Downloads {
    lists: HashMap<u64, Submissions>,
    /// By key: each report, or why it cannot be read.
    reports: HashMap<String, Result<Arc<Document>, String>>,
}

impl Downloads {
    pub fn keep(&mut self, document: Arc<Document>) {
        self.reports.entry(document.meta.key.clone()).or_insert(Ok(document));
    }
}

impl Reports {
    pub(super) async fn download(
        &self,
        query: &Proposal,
        downloads: &mut Downloads,
    ) -> Result<Vec<Held>, Failure> {
        let (question, issuers) = self.tickers.subjects(&self.link, query).await?;
        let (wanted, mut held) = (Wanted::new(question, self.link.today), Vec::new());
        for issuer in &issuers {
            let list = match downloads.lists.entry(issuer.cik) {
                Entry::Occupied(list) => list.into_mut(),
                Entry::Vacant(place) => place.insert(self.list(issuer.cik).await?),
            };
            self.add_pages(list, &wanted).await?;
            let (chosen, name) = (list.choose(&wanted), issuer.firm());
            if chosen.is_empty() {
                self.tickers.note(format!(
                    "The SEC lists no annual or quarterly report of {name} for the period asked, up to {}.",
                    self.link.today
                ));
            }
            for (report, is_needed) in chosen {
                let key = format!("CIK{:010}/{}/{}", issuer.cik, report.accession, report.document);
                let read = match downloads.reports.entry(key.clone()) {
                    Entry::Occupied(read) => read.into_mut(),
                    Entry::Vacant(place) => place.insert(self.report(issuer, report, key).await?),
                };
                match read {
                    Ok(it) if report.is_amendment() && it.structure.facts.len() < MIN_FACTS => {}
                    Ok(it) => held.push(Held { document: it.clone(), is_needed }),
                    Err(why) => {
                        let Report { form, filed, .. } = report;
                        let cause =
                            format!("{form} of {name}, filed {filed}, could not be read: {why}");
                        // Another period's figures must not stand in for those that were asked.
                        if is_needed {
                            return Err(Failure::passing(format!("the {cause}")));
                        }
                        self.tickers.note(format!("The {cause}."));
                    }
                }
            }
        }
        Ok(held)
    }

    fn list_file(&self, name: &str) -> Request {
        let mut request = self.lists.clone();
        request.url.set_path(&format!("{}{name}", self.lists.url.path()));
        request
    }

    async fn list(&self, cik: u64) -> Result<Submissions, Failure> {
        let read = |response: &Response| {
            sec_edgar::check(response)?;
            if response.status == 404 {
                return Ok(Submissions::default());
            }
            Submissions::read(&response.json()?, self.link.today).ok_or_else(no_list)
        };
        self.link.client.call(&self.list_file(&format!("CIK{cik:010}.json")), read).await
    }

    async fn add_pages(&self, list: &mut Submissions, wanted: &Wanted) -> Result<(), Failure> {
        let read = |response: &Response| {
            sec_edgar::check(response)?;
            Report::all(&response.json()?, self.link.today).ok_or_else(no_list)
        };
        for _ in 0..MAX_PAGES {
            let Some(name) = list.next_page(wanted).map(|it| it.name.clone()) else { break };
            list.add(&name, self.link.client.call(&self.list_file(&name), read).await?);
        }
        Ok(())
    }

    /// The inner error is the report's own, and asking again would not mend it.
    async fn report(
        &self,
        issuer: &Issuer,
        report: &Report,
        key: String,
    ) -> Result<Result<Arc<Document>, String>, Failure> {
        let (mut url, Report { accession, document, .. }) = (self.archive.clone(), report);
        let folder = self.archive.path().trim_end_matches('/');
        url.set_path(&format!("{folder}/{}/{accession}/{document}", issuer.cik));
        let read = |response: &Response| {
            // A report is too long to be one of the SEC's refusals, and may quote their words.
            if response.status != 200 || response.body.len() < 1 << 16 {
                sec_edgar::check(response)?;
            }
            if response.status == 404 {
                return Ok(None);
            }
            response.check().map(|()| Some(response.body.clone()))
        };
        let request = Request { url: url.clone(), ..self.lists.clone() };
        let Some(bytes) = self.link.client.call(&request, read).await? else {
            return Ok(Err("the SEC's archive lacks it (404)".into()));
        };
        let name = document.clone();
        let parsed = tokio::task::spawn_blocking(move || inquest_formats::bytes(&bytes, &name));
        let documents = parsed.await.map_err(Failure::passing)?.map(|it| it.documents);
        Ok(documents.and_then(|documents| {
            let document = documents.into_iter().next().ok_or("it has no text")?;
            let meta = Meta { key, url: Some(url.into()), file: None, ..document.meta };
            Ok(Arc::new(Document { meta: described(meta, issuer, report)?, ..document }))
        }))
    }
}

fn no_list() -> Fault {
    Fault::unreadable("it is not a list of filings")
}

/// The list fills in what a report's cover does not say.
fn described(meta: Meta, issuer: &Issuer, report: &Report) -> Result<Meta, String> {
    let own = meta.filing.clone().ok_or("it is not a company's report")?;
    let filing = Filing {
        company: if own.company.is_empty() { issuer.firm() } else { own.company },
        ticker: own.ticker.or(Some(issuer.ticker.clone())),
        form: report.form.clone(),
        period: own.period,
        period_end: own.period_end.or(Some(report.end.to_string())),
    };
    Ok(Meta {
        title: filing.title(),
        published: Some(report.filed.to_string()),
        publisher: meta.publisher.clone().or(Some(filing.company.clone())),
        filing: Some(filing),
        ..meta
    })
}
