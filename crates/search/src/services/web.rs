//! What searches of the web, news and filings share: a time range, domains and result pages.

use super::{Link, catalogue};
use crate::bot_pages;
use crate::{Found, Reply};
use inquest_common::error::{Error, Result};
use inquest_common::regex;
use inquest_core::record::{Extent, Kind, Meta, Proposal};
use inquest_document::freshness;
use inquest_http::{Fault, Request, Response};
use jiff::civil::Date;
use serde_json::Value;
use std::collections::HashSet;
use std::time::Duration;
use url::Url;

/// A date filter that stands in for the year goes back at least to the last annual report.
const MIN_FILTER_MONTHS: u32 = 12;

/// The policy's `web.*` and `fresh.*` limits, for one search.
pub struct Scope {
    pub is_news: bool,
    /// How far back it goes, and the first day.
    pub days: u32,
    pub since: Option<Date>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// Set when the search is for what is current.
    current: Option<Current>,
}

#[derive(Clone, Copy)]
struct Current {
    today: Date,
    prefer_months: u32,
    stale_months: u32,
}

impl Scope {
    pub fn new(link: &Link, query: &Proposal) -> Self {
        let (web, is_news) = (&link.policy.web, query.kind == Kind::News);
        let days = if is_news { web.news_days } else { web.days };
        let since = days_before(link.today, days.into()).filter(|_| days > 0);
        // People write a domain with its scheme too, and services want it bare.
        let bare = |domain: &String| {
            let domain = domain.trim().trim_start_matches("*.");
            host(domain).or_else(|| host(&format!("https://{domain}")))
        };
        let hosts = |domains: &[String]| domains.iter().filter_map(bare).collect();
        let (include, exclude) = (hosts(&web.include_domains), hosts(&web.exclude_domains));
        let fresh = &link.policy.fresh;
        let current = query.current.then_some(Current {
            today: link.today,
            prefer_months: fresh.prefer_months,
            stale_months: fresh.stale_months,
        });
        Self { is_news, days, since, include, exclude, current }
    }

    /// At most `most` bytes of a query, with the year if the service is sent no filter.
    pub fn dated(&self, words: &str, most: usize, is_filtered: bool) -> String {
        let current = self.current.filter(|_| !is_filtered);
        let year = current.map(|it| format!(" {}", it.today.year())).unwrap_or_default();
        format!("{}{year}", catalogue::shorten(words, most.saturating_sub(year.len())))
    }

    /// The first day, for a service where every word must match, so that the year cannot be one.
    pub fn first_day(&self) -> Option<Date> {
        self.since.or_else(|| {
            let Current { today, prefer_months, stale_months } = self.current?;
            freshness::months_before(today, stale_months.max(prefer_months).max(MIN_FILTER_MONTHS))
        })
    }

    /// Moves recent results to the front, where they are fetched and read first.
    pub fn prefer_recent(&self, results: &mut [Found]) {
        if let Some(Current { today, prefer_months, .. }) = self.current {
            results.sort_by_key(|found| {
                freshness::is_older(&found.document.meta, today, prefer_months) != Some(false)
            });
        }
    }

    /// The first `limit` results within it, each page once. No service promises either.
    pub fn keep(&self, results: impl IntoIterator<Item = Found>, limit: usize) -> Vec<Found> {
        let mut seen = HashSet::new();
        let is_wanted = |found: &Found| {
            let meta = &found.document.meta;
            let page = regex!(r"^https?://|\b(?:www|m|mobile)\.|/?(?:#.*)?$");
            self.admits(meta) && seen.insert(page.replace_all(&meta.key, "").into_owned())
        };
        let mut kept: Vec<_> = results.into_iter().filter(is_wanted).take(limit).collect();
        self.prefer_recent(&mut kept);
        kept
    }

    fn admits(&self, meta: &Meta) -> bool {
        let host = format!(".{}", host(&meta.key).unwrap_or_default());
        let is_in = |domains: &[String]| domains.iter().any(|it| host.ends_with(&format!(".{it}")));
        // A date may be only a year or a month, which is too old only if all of it is.
        let is_old = meta.published.as_ref().zip(self.since).is_some_and(|(date, since)| {
            let since = since.to_string();
            *date < since && !since.starts_with(date)
        });
        (self.include.is_empty() || is_in(&self.include)) && !is_in(&self.exclude) && !is_old
    }
}

pub fn days_before(day: Date, days: i64) -> Option<Date> {
    day.checked_sub(jiff::Span::new().try_days(days).ok()?).ok()
}

/// The host of a web address, without `www.`.
fn host(address: &str) -> Option<String> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.host_str()?.trim_start_matches("www.").trim_end_matches('.').into())
}

/// Describes a result that has a web address in `url` and a `title`.
pub fn page(result: &Value) -> Option<Meta> {
    let url = result["url"].as_str()?;
    Some(Meta {
        key: url.into(),
        title: result["title"].as_str().unwrap_or_default().into(),
        publisher: Some(host(url)?),
        url: Some(url.into()),
        link: Some(url.into()),
        extent: Extent::Snippet,
        ..Meta::default()
    })
}

/// The items of a list of results. A list in which none has an address is something else.
pub fn results(list: &Value) -> Result<&[Value], Fault> {
    let is_results =
        |all: &&Vec<Value>| all.is_empty() || all.iter().any(|it| it["url"].is_string());
    let all = list.as_array().filter(is_results);
    all.map(Vec::as_slice).ok_or_else(|| Fault::unreadable("it holds no list of results"))
}

/// A score for a service that gives only an order.
pub fn by_rank(at: usize) -> f64 {
    1.0 / (at + 1) as f64
}

/// `request` with the service's key, for one that goes without only if `keyless` is set.
pub fn signed(link: &Link, variable: &str, request: Request) -> Result<Request> {
    #[derive(serde::Deserialize)]
    struct Settings {
        keyless: bool,
    }
    match (&link.key, link.settings::<Settings>()?.keyless) {
        (Some(key), _) => Ok(request.header("authorization", format!("Bearer {key}"))),
        (None, true) => Ok(request),
        (None, false) => Err(Error::new(
            format!("{} needs a key in {variable}", link.info.label),
            format!(
                "Set it in the environment or in .env, or try without a key: \
                --set sources.{}.keyless=true.",
                link.info.name
            ),
        )),
    }
}

/// `request` with the words as `name` and with each filter, and how the ledger tells of that.
pub fn filtered(
    request: &Request,
    name: &str,
    words: String,
    filters: Vec<(&str, String)>,
) -> (Request, String) {
    let (mut request, mut sent) = (request.clone().param(name, &words), words);
    for (name, value) in filters {
        sent += &format!("; {name}={value}");
        request = request.param(name, value);
    }
    (request, sent)
}

/// The answer to a search that has no words, or asks for a page past the service's last.
pub fn unsendable(link: &Link, has_words: bool, is_past_end: bool) -> Option<Reply> {
    let why = match (is_past_end, has_words) {
        (true, _) => format!("{} has no further pages", link.info.label),
        (false, false) => "no words to search for".into(),
        (false, true) => return None,
    };
    Some(Reply { sent: format!("(not sent: {why})"), found: Ok(Vec::new()) })
}

pub fn credits_spent(response: &Response) -> Fault {
    Fault::lasting(format!("the credits are spent ({}): {}", response.status, response.text()))
}

/// Fails this search with no second attempt, though the next search may work.
pub fn refused(message: impl ToString) -> Fault {
    Fault { retry_after: Some(Duration::MAX), ..Fault::passing(message) }
}

/// The page that a service fetched, unless it is a paywall or a bot check.
pub fn whole_page(title: &str, markdown: &Value) -> Option<String> {
    let text = prose(markdown.as_str()?);
    (!text.trim().is_empty() && bot_pages::find(title, &text, text.as_bytes()).is_none())
        .then_some(text)
}

/// Markdown without its images, link targets and emphasis.
pub fn prose(markdown: &str) -> String {
    let text = regex!(r"!\[[^\]]*\]\([^)]*\)").replace_all(markdown, "");
    let text = regex!(r"\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)").replace_all(&text, "$1");
    let text = regex!(r"(?m)(^| )#{1,6} +|\*\*").replace_all(&text, "$1");
    regex!(r"\\([[:punct:]])").replace_all(&text, "$1").into()
}
