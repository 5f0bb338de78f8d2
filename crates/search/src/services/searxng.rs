//! A user's own SearXNG, which asks other search engines.

use super::web::{self, Scope};
use super::{Link, Service, found};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_core::record::{Kind, Proposal, ProviderInfo};
use inquest_document::dates;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "searxng",
    label: "SearXNG",
    kinds: &[Kind::Web, Kind::News],
    key: None,
    follows: false,
    defaults: r#"
        # Your own instance, with `json` among its search.formats.
        base_url = ""
    "#,
    open,
};

/// A burst gets the instance suspended by the engines behind it.
const PACE: Pace = Pace::new(2, 1000);
const RANGES: [(u32, &str); 4] = [(1, "day"), (7, "week"), (31, "month"), (366, "year")];

struct Searxng {
    link: Link,
    request: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let request = link.endpoint("search", PACE)?.param("format", "json");
    Ok(Arc::new(Searxng { link, request }))
}

#[async_trait::async_trait]
impl Provider for Searxng {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = Terms::new(query, 12).plain(2);
        if let Some(reply) = web::unsendable(&self.link, !words.is_empty(), false) {
            return reply;
        }
        let scope = Scope::new(&self.link, query);
        // The shortest of its ranges that covers ours.
        let range = RANGES.iter().find(|(days, _)| (1..=*days).contains(&scope.days));
        let mut words = scope.dated(&words, usize::MAX, range.is_some());
        if !scope.include.is_empty() {
            words += &format!(" site:{}", scope.include.join(" OR site:"));
        }
        let mut filters = vec![
            ("categories", if scope.is_news { "news" } else { "general" }.to_string()),
            ("pageno", query.page.saturating_add(1).to_string()),
        ];
        filters.extend(range.map(|(_, name)| ("time_range", name.to_string())));
        let (request, sent) = web::filtered(&self.request, "q", words, filters);
        let found = self.link.client.call(&request, read).await;
        Reply { sent, found: found.map(|all| scope.keep(all, query.limit)) }
    }
}

fn read(response: &Response) -> Result<Vec<Found>, Fault> {
    match response.status {
        403 => {
            let hint = "the server answered 403; add `json` to search.formats in its settings.yml";
            return Err(Fault::lasting(hint));
        }
        429 => {
            let hint = "the server answered 429; turn off server.limiter in its settings.yml";
            return Err(response.limit(hint));
        }
        _ => {}
    }
    let reply: Value = response.json()?;
    if let Some(error) = reply["error"].as_str() {
        return Err(web::refused(format!("SearXNG reported an error: {error}")));
    }
    let results = web::results(&reply["results"])?;
    let silent = reply["unresponsive_engines"].as_array().into_iter().flatten();
    let silent: Vec<_> = silent
        .map(|pair| [0, 1].map(|at| pair[at].as_str().unwrap_or_default()).join(": "))
        .collect();
    // A suspension lasts minutes at the least, so asking again at once is no use.
    if results.is_empty() && !silent.is_empty() {
        return Err(web::refused(format!("its engines did not answer ({})", silent.join(", "))));
    }
    Ok(results.iter().filter_map(result).collect())
}

fn result(item: &Value) -> Option<Found> {
    let mut meta = web::page(item)?;
    let field = |name: &str| item[name].as_str().filter(|it| !it.is_empty()).map(String::from);
    meta.published = item["publishedDate"].as_str().and_then(dates::parse);
    meta.doi = field("doi");
    meta.publisher = field("journal").or(meta.publisher);
    meta.link = field("pdf_url").or(meta.link);
    let authors = item["authors"].as_array().into_iter().flatten();
    meta.authors = authors.filter_map(Value::as_str).map(String::from).collect();
    found(meta, &field("content").unwrap_or_default(), item["score"].as_f64().unwrap_or_default())
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, read);
}
