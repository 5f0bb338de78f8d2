//! Tavily: web and news search that can return the pages too.

use super::web::{self, Scope};
use super::{Link, Service, found};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Extent, Kind, Proposal, ProviderInfo};
use inquest_document::dates;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

pub const SERVICE: Service = Service {
    name: "tavily",
    label: "Tavily",
    kinds: &[Kind::Web, Kind::News],
    key: Some(KEY),
    follows: false,
    defaults: r#"
        base_url = "https://api.tavily.com"
        # Search without TAVILY_API_KEY, under a small cap.
        keyless = false
    "#,
    open,
};

const KEY: &str = "TAVILY_API_KEY";
/// The rate of a development key.
const PACE: Pace = Pace::new(100, 60_000);
const MAX_QUERY_BYTES: usize = 400;
const MAX_RESULTS: usize = 20;

struct Tavily {
    link: Link,
    request: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let mut request = web::signed(&link, KEY, link.endpoint("search", PACE)?)?;
    if link.key.is_none() {
        request = request.header("x-tavily-access-mode", "keyless");
    }
    Ok(Arc::new(Tavily { link, request }))
}

#[async_trait::async_trait]
impl Provider for Tavily {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = Terms::new(query, 16).plain(3);
        if let Some(reply) = web::unsendable(&self.link, !words.is_empty(), query.page > 0) {
            return reply;
        }
        let (scope, policy) = (Scope::new(&self.link, query), &self.link.policy);
        let mut body = json!({
            "query": scope.dated(&words, MAX_QUERY_BYTES, scope.since.is_some()),
            "topic": if scope.is_news { "news" } else { "general" },
            "search_depth": if policy.web.deep { "advanced" } else { "basic" },
            "max_results": query.limit.min(MAX_RESULTS),
            "include_published_date": true,
        });
        if policy.read.full_text {
            body["include_raw_content"] = "text".into();
        }
        if let Some(since) = scope.since {
            body["start_date"] = since.to_string().into();
            body["end_date"] = self.link.today.to_string().into();
            body["filter_by_published_date"] = true.into();
        }
        // A longer list would be refused; the results are filtered here in any case.
        for (name, domains, most) in
            [("include_domains", &scope.include, 300), ("exclude_domains", &scope.exclude, 150)]
        {
            if (1..=most).contains(&domains.len()) {
                body[name] = json!(domains);
            }
        }
        let found = self.link.client.call(&self.request.clone().json(&body), read).await;
        Reply { sent: body.to_string(), found: found.map(|all| scope.keep(all, query.limit)) }
    }
}

fn read(response: &Response) -> Result<Vec<Found>, Fault> {
    let reply: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    if let Some(said) = reply["error"]["message"].as_str().filter(|_| response.status < 500) {
        let message = format!("Tavily refused the search ({}): {said}", response.status);
        let wait = reply["error"]["retry_after_seconds"].as_f64();
        return Err(match wait.and_then(|wait| Duration::try_from_secs_f64(wait).ok()) {
            Some(wait) => Fault { retry_after: Some(wait), ..response.limit(message) },
            None if response.status == 429 => response.limit(message),
            None => Fault::lasting(message),
        });
    }
    if matches!(response.status, 432 | 433) {
        return Err(web::credits_spent(response));
    }
    let reply: Value = response.json()?;
    if let Some(error) = ["detail", "error"].iter().map(|key| &reply[key]).find(|it| !it.is_null())
    {
        return Err(web::refused(format!("Tavily reported an error: {error}")));
    }
    // A reply that names its query may leave out an empty list.
    if reply["results"].is_null() && reply["query"].is_string() {
        return Ok(Vec::new());
    }
    Ok(web::results(&reply["results"])?.iter().filter_map(result).collect())
}

fn result(item: &Value) -> Option<Found> {
    let mut meta = web::page(item)?;
    meta.title = regex!(r"^\[(?:PDF|\d{4}\.\d{4,5}(?:v\d+)?)\] *").replace(&meta.title, "").into();
    meta.published = item["published_date"].as_str().and_then(dates::parse);
    let text = match web::whole_page(&meta.title, &item["raw_content"]) {
        Some(page) => {
            meta.extent = Extent::Full;
            page
        }
        // Stitched fragments: each gets a paragraph, so that no quote runs across a seam.
        None => {
            let snippet = web::prose(item["content"].as_str().unwrap_or_default());
            regex!(r" *(?:\[\.\.\.\]|Cited by \d+) *").replace_all(&snippet, "\n\n").into()
        }
    };
    found(meta, &text, item["score"].as_f64().unwrap_or_default())
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, read);
}
