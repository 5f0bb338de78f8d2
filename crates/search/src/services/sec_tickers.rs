//! The SEC's ticker file, fetched once in a run, and the names that it could not place.

use super::{Link, sec_edgar};
use crate::issuers::{Issuer, Issuers};
use inquest_common::error::Result;
use inquest_core::record::{Failure, Proposal};
use inquest_http::{Fault, Request, Response};
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use tokio::sync::OnceCell;

pub struct Tickers {
    pub request: Request,
    issuers: OnceCell<Issuers>,
    notices: Mutex<BTreeSet<String>>,
}

/// The settings of the services that look companies up.
pub const DEFAULTS: &str = r#"
    base_url = "https://data.sec.gov"
    # The list of companies, and where the filings are: each an address, or a path on the host above.
    tickers_url = "https://www.sec.gov/files/company_tickers.json"
    archive_url = "https://www.sec.gov/Archives/edgar/data"
"#;

/// The list of companies and the address of their filings, as those settings give them.
pub fn tickers_and_archive(link: &Link, base: &Request) -> Result<(Tickers, url::Url)> {
    #[derive(serde::Deserialize)]
    struct Settings {
        tickers_url: String,
        archive_url: String,
    }
    let Settings { tickers_url, archive_url } = link.settings()?;
    let tickers = Tickers::new(link, base, &tickers_url)?;
    Ok((tickers, sec_edgar::address(link, base, "archive_url", &archive_url)?))
}

impl Tickers {
    /// `address` may be a path on the host of `base`.
    fn new(link: &Link, base: &Request, address: &str) -> Result<Self> {
        let url = sec_edgar::address(link, base, "tickers_url", address)?;
        let request = Request { url, ..base.clone() };
        Ok(Self { request, issuers: OnceCell::new(), notices: Mutex::default() })
    }

    pub fn loaded(&self) -> Option<&Issuers> {
        self.issuers.get()
    }

    pub async fn load(&self, link: &Link) -> Result<&Issuers, Failure> {
        let read = |response: &Response| {
            sec_edgar::check(response)?;
            Issuers::read(&response.json()?, &link.policy.companies.known)
                .ok_or_else(|| Fault::unreadable("it is not a list of tickers"))
        };
        self.issuers.get_or_try_init(|| link.client.call(&self.request, read)).await
    }

    /// The companies that a search is about, and the text that names them.
    pub async fn subjects<'a>(
        &self,
        link: &Link,
        query: &'a Proposal,
    ) -> Result<(&'a str, Vec<Issuer>), Failure> {
        let (text, subjects) = self.load(link).await?.of_search(query);
        // The user can reword only what they wrote.
        let is_users = query.lead.is_none() && query.question.as_deref() == Some(text);
        subjects
            .iter()
            .filter_map(|it| it.problem())
            .filter(|_| is_users)
            .for_each(|it| self.note(it));
        Ok((text, subjects.iter().filter_map(|it| it.issuer().cloned()).collect()))
    }

    pub fn note(&self, notice: String) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).insert(notice);
    }

    pub fn notices(&self) -> Vec<String> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
