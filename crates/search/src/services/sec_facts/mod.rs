//! The figures that companies report to the SEC as XBRL data, as one document a filing.

mod document;
mod facts;

use super::sec_tickers::{self, Tickers};
use super::{Link, Service, sec_edgar, web};
use crate::{Found, Provider, Reply};
use facts::{Fact, Filer, Report};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::measures::Measures;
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
    defaults: sec_tickers::DEFAULTS,
    open,
};

struct Facts {
    link: Link,
    measures: Arc<Measures>,
    tickers: Tickers,
    /// The folder of the companies' files.
    folder: Request,
    archive: url::Url,
    fetched: Mutex<Fetched>,
}

/// The files are large, so each is fetched once in a run.
#[derive(Default)]
struct Fetched {
    /// `None` for a company that files no XBRL data.
    filers: HashMap<u64, Option<Filer>>,
    /// Each call during a block prolongs it.
    refusal: Option<Failure>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let folder = sec_edgar::endpoint(&link, "api/xbrl/companyfacts/")?;
    let (tickers, archive) = sec_tickers::tickers_and_archive(&link, &folder)?;
    let measures = Measures::of(&link.policy);
    Ok(Arc::new(Facts { link, measures, tickers, folder, archive, fetched: Mutex::default() }))
}

#[async_trait::async_trait]
impl Provider for Facts {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let mut fetched = self.fetched.lock().await;
        let mut sent = vec![self.tickers.request.url.path().to_string()];
        let found = match fetched.refusal.clone() {
            Some(refusal) => Err(refusal),
            None => self.look_up(query, &mut fetched, &mut sent).await,
        };
        fetched.refusal = found.as_ref().err().filter(|failure| failure.lasting).cloned();
        Reply { sent: sent.join("; "), found }
    }

    fn notices(&self) -> Vec<String> {
        self.tickers.notices()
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
        let (_, issuers) = self.tickers.subjects(&self.link, query).await?;
        let named = Vec::from_iter(issuers.iter().map(|it| it.cik));
        let measures = asked(&self.measures, &query.text);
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
                let filer = Filer::read(&self.measures, cik, &response.json()?, *today);
                filer.map(Some).ok_or_else(|| Fault::unreadable("it is not a company's facts"))
            };
            fetched.filers.insert(cik, client.call(&request, read).await?);
        }
        let names = measures.iter().map(|&at| &*self.measures.all()[at].name);
        sent.push(Vec::from_iter(names).join(", "));
        let filers = named.iter().filter_map(|cik| fetched.filers.get(cik)?.as_ref());
        let mut ranked = Vec::new();
        for filer in filers {
            let chosen = chosen(filer, &measures, &query.text, *today);
            ranked
                .extend(chosen.into_iter().enumerate().map(|(rank, report)| (rank, filer, report)));
        }
        // The companies take turns.
        ranked.sort_by_key(|it| it.0);
        let page = ranked.into_iter().skip(query.page.saturating_mul(query.limit));
        let found = page.take(query.limit).filter_map(|(rank, filer, (report, measure))| {
            let score = web::by_rank(rank);
            document::of(&self.measures, filer, report, measure, &self.archive, score)
        });
        Ok(found.collect())
    }
}

/// The places of the reported measures that a query names or that their formulas need, or of the
/// headline ones if it asks for results in general.
fn asked(measures: &Measures, query: &str) -> Vec<usize> {
    let mut ids = Vec::from_iter(measures.find(query).iter().map(|it| it.measure.id.as_str()));
    if ids.is_empty()
        && regex!(r"(?i)\b(financials?|results|profitab\w+|quarter(ly)?)\b").is_match(query)
    {
        ids = vec!["revenue", "net_income"];
    }
    let mut places = Vec::new();
    ids.reverse();
    while let Some(id) = ids.pop() {
        let place = measures.all().iter().position(|it| it.id == id);
        if let Some(place) = place.filter(|it| !places.contains(it)) {
            places.push(place);
            ids.extend(measures.all()[place].inputs());
        }
    }
    places.retain(|&at| measures.all()[at].is_reported());
    places
}

/// A company's filings that give a measure for the periods that a query asks about, each with the
/// first such measure. The newest come first.
fn chosen<'a>(
    filer: &'a Filer,
    measures: &[usize],
    query: &str,
    today: jiff::civil::Date,
) -> Vec<(&'a Report, usize)> {
    let times = Times::new(query, today);
    let quarters = periods::quarters(query);
    let wants_quarters = !quarters.is_empty() || regex!(r"(?i)\b(quarter|months)").is_match(query);
    let wants_years =
        !wants_quarters && (!times.is_present() || regex!(r"(?i)\b(annual|year)").is_match(query));
    let is_wanted = |fact: &&Fact| {
        // A fourth quarter is the year less its first nine months.
        let is_its_quarter = match quarters[..] {
            [(4, _)] if !times.is_span() => matches!(fact.period.quarter, None | Some(3 | 4)),
            [(quarter, _)] if !times.is_span() => fact.period.quarter == Some(quarter),
            _ => !wants_quarters || fact.period.quarter.is_some(),
        };
        is_its_quarter && (times.is_present() || times.include(fact.period.year.into()))
    };
    let reports = filer.reports.iter().filter(|it| !wants_years || it.period.quarter.is_none());
    let first = |report: &'a Report| {
        let has = |at: &&usize| report.facts.iter().filter(is_wanted).any(|it| it.measure == **at);
        Some((report, *measures.iter().find(has)?))
    };
    let mut chosen = Vec::from_iter(reports.filter_map(first));
    // A question with no period means the latest full year.
    let annual = chosen.iter().position(|it| it.0.period.quarter.is_none());
    if let Some(at) = annual.filter(|_| !wants_quarters) {
        chosen[..=at].rotate_right(1);
    }
    chosen
}

#[test]
fn fuzz_replies() {
    let today = jiff::civil::Date::new(2030, 3, 10).unwrap();
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        let (file, measures) = (reply.json()?, &*Measures::built_in());
        crate::issuers::Issuers::read(&file, &[])
            .inspect(|it| drop(it.subjects("Did Ostrel or TSRY's sales grow?")));
        let Some(filer) = Filer::read(measures, 77, &file, today) else { return Ok(Vec::new()) };
        let reports = chosen(&filer, &asked(measures, "results"), "", today).into_iter();
        let found = reports.map(|it| document::of(measures, &filer, it.0, it.1, &reply.url, 1.0));
        Ok(found.flatten().collect())
    });
}
