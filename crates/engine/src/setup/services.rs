//! Works out which services a run may contact, and opens them. None is contacted here.

use inquest_common::error::{Error, Result};
use inquest_core::policy::Policy;
use inquest_core::record::{Inputs, Kind, Setup, name_of};
use inquest_http::Client;
use inquest_search::issuers::{Issuers, row_question};
use inquest_search::services::{REPORTS, SERVICES, Service};
use inquest_search::{Provider, Unavailable};
use std::path::Path;
use std::sync::Arc;

const ENABLE_WEB: &str = "To enable it, set TAVILY_API_KEY or FIRECRAWL_API_KEY, give your own SearXNG with \
    --set sources.searxng.base_url=URL, or opt in with --set sources.tavily.keyless=true.";

const ENABLE_REPORTS: &str = "If this is about a company listed in the US, add --set net.contact=you@example.org \
    with your own address, and its annual and quarterly reports will be read. The SEC refuses callers who give none.";

pub struct Opener<'a> {
    pub client: &'a Arc<Client>,
    pub policy: &'a Policy,
    pub today: jiff::civil::Date,
    pub ledger: &'a Path,
}

#[derive(Default)]
pub struct Opened {
    pub providers: Vec<Arc<dyn Provider>>,
    pub notices: Vec<String>,
}

impl Opener<'_> {
    fn open(&self, service: &Service) -> Result<Arc<dyn Provider>> {
        (service.open)(service.link(self.client, self.policy, self.today, self.ledger))
    }

    /// Those that the user named, or with nothing named, the defaults.
    pub fn for_new_run(&self, inputs: &Inputs, question: &str) -> Result<Opened> {
        let mut opened = Opened::default();
        for name in &inputs.sources {
            let Some(kind) =
                [Kind::Web, Kind::News].into_iter().find(|kind| name_of(kind) == *name)
            else {
                opened.providers.push(self.open(Service::find(name)?)?);
                continue;
            };
            let ready: Vec<_> = SERVICES
                .iter()
                .filter(|it| it.kinds.contains(&kind))
                .filter_map(|it| self.open(it).ok())
                .collect();
            if ready.is_empty() {
                opened.notices.push(format!(
                    "The {name} was not searched: no service for it is set up. {ENABLE_WEB}"
                ));
            }
            opened.providers.extend(ready);
        }
        if !inputs.corpus.is_empty() || !inputs.urls.is_empty() || !opened.providers.is_empty() {
            return Ok(opened);
        }
        // Once a source is named, nothing that was not named may be contacted.
        if !inputs.sources.is_empty() {
            let next = format!(
                "{ENABLE_WEB} Or name something else to search, such as --source wikipedia."
            );
            return Err(Error::new(
                "no service for the web is set up, and nothing else was named",
                next,
            ));
        }
        for name in &self.policy.route.sources {
            opened.providers.push(self.open(Service::find(name)?)?);
        }
        for service in SERVICES.iter().filter(|service| service.secret().is_some()) {
            opened.providers.extend(self.open(service).ok());
        }
        if self.is_about_a_company(inputs, question) {
            match self.policy.net.contact.contains('@') {
                true => opened.providers.push(self.open(Service::find(REPORTS)?)?),
                false => opened.notices.push(ENABLE_REPORTS.into()),
            }
        }
        Ok(opened)
    }

    fn is_about_a_company(&self, inputs: &Inputs, question: &str) -> bool {
        let issuers = Issuers::offline(&self.policy.companies.known);
        let Some(grid) = &inputs.grid else { return issuers.is_about_a_company(question) };
        let cells =
            grid.rows.iter().flat_map(|row| grid.columns.iter().map(|it| row_question(row, it)));
        cells.into_iter().any(|cell| issuers.is_about_a_company(&cell))
    }

    /// The services that the run had, and no others. One that cannot be opened now is kept
    /// as one that fails, so that the ledger shows why.
    pub fn for_resumed_run(&self, before: &Setup) -> Opened {
        let known = before
            .providers
            .iter()
            .filter_map(|info| Some((info, Service::find(&info.name).ok()?)));
        let open = |(info, service): (&inquest_core::record::ProviderInfo, _)| {
            self.open(service).unwrap_or_else(|error| {
                Arc::new(Unavailable {
                    info: info.clone(),
                    cause: format!("{}. {}", error.cause, error.next),
                })
            })
        };
        Opened { providers: known.map(open).collect(), notices: Vec::new() }
    }
}
