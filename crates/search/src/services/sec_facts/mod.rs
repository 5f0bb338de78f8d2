//! The figures that companies report to the SEC as XBRL data, worded as sentences.

mod companies;
mod facts;
mod wording;

use super::{Link, Service, sec_edgar, web};
use crate::{Found, Provider, Reply};
use companies::Companies;
use facts::{Fact, Filer, MEASURES, Measure};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Failure, Kind, Proposal, ProviderInfo};
use inquest_document::freshness::Times;
use inquest_document::periods;
use inquest_http::{Fault, Request, Response};
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::Mutex;

pub const SERVICE: Service = Service {
    name: "sec-facts",
    label: "SEC company facts",
    kinds: &[Kind::Filings],
    key: None,
    follows: false,
    defaults: r#"
        base_url = "https://data.sec.gov"
        # The list of companies, and where the filings are: each an address, or a path on the host above.
        tickers_url = "https://www.sec.gov/files/company_tickers.json"
        archive_url = "https://www.sec.gov/Archives/edgar/data"
    "#,
    open,
};

#[derive(serde::Deserialize)]
struct Settings {
    tickers_url: String,
    archive_url: String,
}

struct Facts {
    link: Link,
    tickers: Request,
    /// The folder of the companies' files.
    folder: Request,
    archive: url::Url,
    fetched: Mutex<Fetched>,
}

/// The files are large, so each is fetched once in a run.
#[derive(Default)]
struct Fetched {
    companies: Option<Companies>,
    /// `None` for a company that files no XBRL data.
    filers: HashMap<u64, Option<Filer>>,
    /// Each call during a block prolongs it.
    refusal: Option<Failure>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let folder = sec_edgar::endpoint(&link, "api/xbrl/companyfacts/")?;
    let Settings { tickers_url, archive_url } = link.settings()?;
    let address = |setting, value| sec_edgar::address(&link, &folder, setting, value);
    let tickers = Request { url: address("tickers_url", &tickers_url)?, ..folder.clone() };
    let archive = address("archive_url", &archive_url)?;
    Ok(Arc::new(Facts { link, tickers, folder, archive, fetched: Mutex::default() }))
}

#[async_trait::async_trait]
impl Provider for Facts {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let mut fetched = self.fetched.lock().await;
        let mut sent = vec![self.tickers.url.path().to_string()];
        let found = match fetched.refusal.clone() {
            Some(refusal) => Err(refusal),
            None => self.look_up(query, &mut fetched, &mut sent).await,
        };
        fetched.refusal = found.as_ref().err().filter(|failure| failure.lasting).cloned();
        Reply { sent: sent.join("; "), found }
    }
}

impl Facts {
    async fn look_up(
        &self,
        query: &Proposal,
        fetched: &mut Fetched,
        sent: &mut Vec<String>,
    ) -> Result<Vec<Found>, Failure> {
        let Link { client, today, .. } = &self.link;
        if fetched.companies.is_none() {
            let read = |response: &Response| {
                sec_edgar::check(response)?;
                Companies::read(&response.json()?)
                    .ok_or_else(|| Fault::unreadable("it is not a list of tickers"))
            };
            fetched.companies = Some(client.call(&self.tickers, read).await?);
        }
        let named = Vec::from_iter(fetched.companies.iter().flat_map(|it| it.named(&query.text)));
        let measures = measures(&query.text);
        if named.is_empty() || measures.is_empty() {
            let lack = if named.is_empty() { "listed company" } else { "reported measure" };
            sent.push(format!("the query names no {lack}"));
            return Ok(Vec::new());
        }
        for &cik in &named {
            let mut request = self.folder.clone();
            request.url.set_path(&format!("{}CIK{cik:010}.json", self.folder.url.path()));
            sent.push(request.url.path().into());
            if fetched.filers.contains_key(&cik) {
                continue;
            }
            let read = |response: &Response| {
                sec_edgar::check(response)?;
                if response.status == 404 {
                    return Ok(None);
                }
                let filer = Filer::read(cik, &response.json()?, *today);
                filer.map(Some).ok_or_else(|| Fault::unreadable("it is not a company's facts"))
            };
            fetched.filers.insert(cik, client.call(&request, read).await?);
        }
        sent.push(Vec::from_iter(measures.iter().map(|it| it.name)).join(", "));
        let filers = named.iter().filter_map(|cik| fetched.filers.get(cik)?.as_ref());
        let mut ranked = Vec::new();
        for filer in filers {
            let chosen = chosen(filer, &measures, &query.text, *today);
            ranked.extend(chosen.into_iter().enumerate().map(|(rank, fact)| (rank, filer, fact)));
        }
        // The companies take turns.
        ranked.sort_by_key(|it| it.0);
        let page = ranked.into_iter().skip(query.page.saturating_mul(query.limit));
        let worded = page.take(query.limit).filter_map(|(rank, filer, fact)| {
            wording::document(filer, fact, &self.archive, web::by_rank(rank))
        });
        Ok(worded.collect())
    }
}

/// Those that a query names, or the headline ones if it asks for results in general.
fn measures(query: &str) -> Vec<&'static Measure> {
    // A profit or loss that is not said to be gross or operating is the net one.
    let query = &*regex!(r"(?i)\b(?:(gross|operating|net) )?(?:profits?|loss(?:es)?)\b")
        .replace_all(query, |it: &regex::Captures| {
            format!("{} profit", it.get(1).map_or("net", |kind| kind.as_str()))
        });
    let named = Vec::from_iter(MEASURES.iter().filter(|it| (it.asked)().is_match(query)));
    let is_general = regex!(r"(?i)\b(financials?|results|earnings|quarter(ly)?)\b").is_match(query);
    if named.is_empty() && is_general { MEASURES.iter().take(2).collect() } else { named }
}

/// A company's facts for the periods that a query asks about, newest first.
fn chosen<'a>(
    filer: &'a Filer,
    measures: &[&Measure],
    query: &str,
    today: jiff::civil::Date,
) -> Vec<&'a Fact> {
    let times = Times::new(query, today);
    let quarters = periods::quarters(query);
    let wants_quarters = !quarters.is_empty() || regex!(r"(?i)\bquarter").is_match(query);
    let wants_years =
        !wants_quarters && (!times.is_present() || regex!(r"(?i)\b(annual|year)").is_match(query));
    let is_wanted = |fact: &&Fact| {
        let is_its_quarter =
            quarters.len() != 1 || times.is_span() || fact.period.quarter == Some(quarters[0].0);
        measures.iter().any(|it| it.name == fact.measure.name)
            && (times.is_present() || times.include(fact.period.year.into()))
            && match fact.period.quarter {
                Some(_) => !wants_years && is_its_quarter,
                None => !wants_quarters,
            }
    };
    let mut facts = Vec::from_iter(filer.facts.iter().filter(is_wanted));
    facts.sort_by_key(|fact| std::cmp::Reverse(fact.end));
    facts
}

#[test]
fn fuzz_replies() {
    let today = jiff::civil::Date::new(2030, 3, 10).unwrap();
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        let file = reply.json()?;
        Companies::read(&file).inspect(|it| drop(it.named("Did Ostrel or TSRY's sales grow?")));
        let Some(filer) = Filer::read(77, &file, today) else { return Ok(Vec::new()) };
        let facts = chosen(&filer, &measures("results"), "", today).into_iter();
        Ok(facts.filter_map(|fact| wording::document(&filer, fact, &reply.url, 1.0)).collect())
    });
}
