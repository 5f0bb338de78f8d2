//! Full-text search of company filings at the SEC. A hit names a file and gives no text.

use super::web::{self, Scope};
use super::{Link, Service, found, hits};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::{Error, Result};
use inquest_common::regex;
use inquest_core::record::{Kind, Meta, Proposal, ProviderInfo};
use inquest_document::dates;
use inquest_http::{AGENT, Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "sec-edgar",
    label: "SEC EDGAR",
    kinds: &[Kind::Filings],
    key: None,
    follows: false,
    defaults: r#"
        base_url = "https://efts.sec.gov"
        # Where the filings are: an address, or a path on the host above.
        archive_url = "https://www.sec.gov/Archives/edgar/data"
        # Only these forms, as in ["10-K", "8-K"]; empty is all.
        forms = []
    "#,
    open,
};

/// Half of what is allowed, since fetching the filings counts too.
const PACE: Pace = Pace::new(5, 1000);

#[derive(serde::Deserialize)]
struct Settings {
    archive_url: String,
    forms: Vec<String>,
}

struct Edgar {
    link: Link,
    request: Request,
    archive: url::Url,
    forms: Vec<String>,
}

/// A request that declares its caller, as the SEC demands.
pub fn endpoint(link: &Link, path: &str) -> Result<Request> {
    let contact = link.policy.net.contact.trim();
    if !contact.contains('@') {
        let next = "The SEC refuses callers who give none. Add --set net.contact=you@example.org.";
        let cause = format!("{} needs an e-mail address in `net.contact`", link.info.label);
        return Err(Error::new(cause, next));
    }
    // The SEC asks for this form, with no parentheses.
    Ok(link.endpoint(path, PACE)?.header("user-agent", format!("{AGENT} {contact}")))
}

/// The value of a setting that is an address, or a path on the host of `base`.
pub fn address(link: &Link, base: &Request, setting: &str, value: &str) -> Result<url::Url> {
    base.url.join(value).map_err(|error| {
        let cause = format!("`sources.{}.{setting}` cannot be used: {error}", link.info.name);
        Error::new(cause, "Give an address, or a path on the host of base_url.")
    })
}

/// Fails on the pages with which the SEC refuses a caller.
pub fn check(response: &Response) -> Result<(), Fault> {
    let (status, text) = (response.status, response.text());
    let is_refusal = |words| !text.starts_with('{') && text.contains(words);
    if is_refusal("Undeclared Automated Tool") {
        let hint = "it wants a real e-mail address in net.contact, and bars some cloud hosts";
        return Err(Fault::lasting(format!("the SEC refused the caller ({status}): {hint}")));
    }
    if status == 429 || is_refusal("Request Rate Threshold Exceeded") {
        let message = format!("the SEC has blocked this address for ten minutes ({status})");
        // Each call during a block prolongs it, so only a stated wait is worth waiting.
        let limit = response.limit(&message);
        return Err(if limit.retry_after.is_some() { limit } else { Fault::lasting(message) });
    }
    Ok(())
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let request = endpoint(&link, "LATEST/search-index")?;
    let Settings { archive_url, forms } = link.settings()?;
    let archive = address(&link, &request, "archive_url", &archive_url)?;
    Ok(Arc::new(Edgar { link, request, archive, forms }))
}

#[async_trait::async_trait]
impl Provider for Edgar {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = Terms::new(query, 5).boolean(" ", "");
        let from = query.page.saturating_mul(query.limit);
        // It always asks its index for 100 hits.
        let is_past_end = from > hits::WINDOW - 100;
        if let Some(reply) = web::unsendable(&self.link, !words.is_empty(), is_past_end) {
            return reply;
        }
        let mut filters = vec![("from", from.to_string())];
        if !self.forms.is_empty() {
            filters.push(("forms", self.forms.join(",")));
        }
        let scope = Scope::new(&self.link, query);
        if let Some(since) = scope.first_day() {
            filters.push(("dateRange", "custom".into()));
            filters
                .extend([("startdt", since.to_string()), ("enddt", self.link.today.to_string())]);
        }
        let (request, sent) = web::filtered(&self.request, "q", words, filters);
        let mut found =
            self.link.client.call(&request, |it| read(it, &self.archive, query.limit)).await;
        found.iter_mut().for_each(|files| scope.prefer_recent(files));
        Reply { sent, found }
    }
}

fn read(response: &Response, archive: &url::Url, limit: usize) -> Result<Vec<Found>, Fault> {
    check(response)?;
    let reply = hits::body(response)?;
    let hits = hits::complete(&reply)?;
    let files: Vec<_> = hits.iter().filter_map(|hit| file(hit, archive)).take(limit).collect();
    if reply["hits"]["total"].is_null() || files.is_empty() && !hits.is_empty() {
        return Err(Fault::unreadable("it is not a list of filings"));
    }
    Ok(files)
}

fn file(hit: &Value, archive: &url::Url) -> Option<Found> {
    let (id, source) = (hit["_id"].as_str()?, &hit["_source"]);
    let (accession, name) = id.split_once(':')?;
    let field = |name: &str| source[name].as_str().filter(|it| !it.is_empty());
    let url = source["ciks"][0].as_str().map(|cik| {
        let archive = archive.as_str().trim_end_matches('/');
        format!("{archive}/{}/{}/{name}", cik.trim_start_matches('0'), accession.replace('-', ""))
    });
    let filer = source["display_names"][0].as_str();
    let filer = filer.map(|name| regex!(r" *\(CIK \d+\)").replace(name, "").into_owned());
    let form = field("form").unwrap_or("filing");
    let mut title = format!("{} {form}", filer.as_deref().unwrap_or(accession));
    // An exhibit is a hit of its own, and must not pass for the filing itself.
    let kind = field("file_type").filter(|kind| *kind != form);
    let about = field("file_description").filter(|it| *it != form && Some(*it) != kind);
    title.extend(kind.into_iter().chain(about).map(|part| format!(", {part}")));
    title.extend(field("period_ending").map(|end| format!(", period ending {end}")));
    let meta = Meta {
        key: id.into(),
        title,
        published: field("file_date").and_then(dates::parse),
        publisher: filer,
        link: url.clone(),
        url,
        ..Meta::default()
    };
    found(meta, "", hit["_score"].as_f64().unwrap_or_default())
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| read(reply, &reply.url, 10));
}
