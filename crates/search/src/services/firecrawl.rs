//! Firecrawl: web and news search, hosted or on a user's own server.

use super::web::{self, Scope};
use super::{Link, Service, found};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Extent, Kind, Proposal, ProviderInfo};
use inquest_document::dates;
use inquest_http::{Fault, Pace, Request, Response};
use jiff::civil::Date;
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "firecrawl",
    label: "Firecrawl",
    kinds: &[Kind::Web, Kind::News],
    key: Some(KEY),
    follows: false,
    defaults: r#"
        base_url = "https://api.firecrawl.dev"
        # Search without FIRECRAWL_API_KEY: under a daily cap, or on your own server.
        keyless = false
        # The rate of your plan.
        per_minute = 10
    "#,
    open,
};

const KEY: &str = "FIRECRAWL_API_KEY";
const MAX_QUERY_BYTES: usize = 500;
const MAX_RESULTS: usize = 100;
/// Each page of a scraped PDF costs a credit.
const MAX_PDF_PAGES: usize = 10;

#[derive(serde::Deserialize)]
struct Settings {
    per_minute: NonZeroUsize,
}

struct Firecrawl {
    link: Link,
    request: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let Settings { per_minute } = link.settings()?;
    let request = link.endpoint("v2/search", Pace::new(per_minute.get(), 60_000))?;
    let request = web::signed(&link, KEY, request)?;
    Ok(Arc::new(Firecrawl { link, request }))
}

#[async_trait::async_trait]
impl Provider for Firecrawl {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = Terms::new(query, 12).plain(2);
        if let Some(reply) = web::unsendable(&self.link, !words.is_empty(), query.page > 0) {
            return reply;
        }
        let (scope, Link { policy, today, client, .. }) =
            (Scope::new(&self.link, query), &self.link);
        let source = if scope.is_news { "news" } else { "web" };
        // The service applies no range to news, so only the filter here does.
        let range = scope.since.filter(|_| !scope.is_news);
        let mut body = json!({
            "query": scope.dated(&words, MAX_QUERY_BYTES, range.is_some()),
            "sources": [source],
            "limit": query.limit.min(MAX_RESULTS),
            "highlights": false,
            "timeout": (policy.net.timeout_seconds * 1000.0).clamp(1000.0, 300_000.0) as u64,
        });
        if let Some(since) = range {
            let [from, to] = [since, *today].map(|day| day.strftime("%m/%d/%Y").to_string());
            body["tbs"] = format!("cdr:1,cd_min:{from},cd_max:{to}").into();
        }
        // It takes one list or the other, never both.
        if !scope.include.is_empty() {
            body["includeDomains"] = json!(scope.include);
        } else if !scope.exclude.is_empty() {
            body["excludeDomains"] = json!(scope.exclude);
        }
        if policy.web.deep && policy.read.full_text {
            let parsers = json!([{ "type": "pdf", "maxPages": MAX_PDF_PAGES }]);
            body["scrapeOptions"] = json!({ "formats": ["markdown"], "parsers": parsers });
        }
        let request = self.request.clone().json(&body);
        let found = client.call(&request, |response| read(response, source, *today)).await;
        Reply { sent: body.to_string(), found: found.map(|all| scope.keep(all, query.limit)) }
    }
}

fn read(response: &Response, source: &str, today: Date) -> Result<Vec<Found>, Fault> {
    if response.status == 402 {
        return Err(web::credits_spent(response));
    }
    let reply: Value = response.json()?;
    if reply["success"] == false {
        return Err(web::refused(format!("Firecrawl reported an error: {}", reply["error"])));
    } else if reply["success"] != true || !reply["data"].is_object() {
        return Err(Fault::unreadable("it is not a reply of version 2 of the search API"));
    }
    let list = &reply["data"][source];
    // An empty list may be left out, but then nothing else stands in its place.
    let is_lists = reply["data"]
        .as_object()
        .is_some_and(|data| data.values().all(|it| it.is_array() || it.is_null()));
    if list.is_null() && !is_lists {
        return Err(Fault::unreadable("it holds no list of results"));
    }
    let items = if list.is_null() { &[] } else { web::results(list)? };
    Ok(items.iter().enumerate().filter_map(|(at, item)| result(item, at, today)).collect())
}

fn result(item: &Value, at: usize, today: Date) -> Option<Found> {
    let mut meta = web::page(item)?;
    // A page that answered 403 or 404 is scraped like any other.
    let is_served = item["metadata"]["statusCode"].as_u64().is_none_or(|code| code / 100 == 2);
    let tag = |name: &str| {
        let value = &item["metadata"][name];
        value.as_str().or(value[0].as_str()).filter(|_| is_served)
    };
    if meta.title.is_empty() {
        meta.title = tag("title").unwrap_or_default().into();
    }
    let declared = ["publishedTime", "article:published_time"].into_iter().filter_map(tag);
    meta.published = declared.chain(item["date"].as_str()).find_map(|text| date(text, today));
    let page = web::whole_page(tag("title").unwrap_or_default(), &item["markdown"]);
    let page = page.filter(|_| is_served);
    if page.is_some() {
        meta.extent = Extent::Full;
    }
    let snippet = item["description"].as_str().or(item["snippet"].as_str());
    let text = page.unwrap_or_else(|| web::prose(snippet.unwrap_or_default()));
    found(meta, &text, web::by_rank(at))
}

/// Reads "3 months ago" too, and gives no more digits than that tells.
fn date(text: &str, today: Date) -> Option<String> {
    let ago = regex!(r"^(\d{1,4}|an?) (sec|min|hour|day|week|month|year)\w* ago$");
    let text = text.trim();
    let lower = text.to_lowercase().replace("yesterday", "1 day ago");
    let Some(ago) = ago.captures(&lower) else { return dates::parse(text) };
    let number: i64 = ago[1].parse().unwrap_or(1);
    let (days, digits) = match &ago[2] {
        "year" => (number * 365, 4),
        "month" => (number * 30, 7),
        "week" => (number * 7, 7),
        "day" => (number, 10),
        _ => (0, 10),
    };
    web::days_before(today, days)?.to_string().get(..digits).map(Into::into)
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        read(reply, "web", Date::new(2030, 3, 10).unwrap())
    });
}
