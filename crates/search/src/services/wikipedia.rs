//! Wikipedia: a search and the introductions of its articles, in one call.

use super::catalogue::{self, Record, Window, items, nothing, records, string};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_core::record::{Kind, Meta, Proposal, ProviderInfo};
use inquest_formats::html::plain_text;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;
use tokio::sync::Semaphore;
use url::Url;

pub const SERVICE: Service = Service {
    name: "wikipedia",
    label: "Wikipedia",
    kinds: &[Kind::Reference],
    key: None,
    follows: false,
    defaults: r#"
        # Another language is another host, as in https://de.wikipedia.org/w.
        base_url = "https://en.wikipedia.org/w"
    "#,
    open,
};

/// The most introductions that one reply holds.
const LARGEST_PAGE: usize = 20;
const MAX_QUERY_BYTES: usize = 300;
const PARAMETERS: [(&str, &str); 11] = [
    ("action", "query"),
    ("format", "json"),
    ("formatversion", "2"),
    ("generator", "search"),
    ("prop", "extracts|info|pageprops"),
    ("exintro", "1"),
    ("explaintext", "1"),
    ("exlimit", "20"),
    ("inprop", "url"),
    ("ppprop", "disambiguation"),
    ("redirects", "1"),
];

struct Wikipedia {
    link: Link,
    api: Request,
    connections: Semaphore,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    // A client that gives no contact is allowed a twentieth of the rate.
    let is_known = !link.policy.net.contact.is_empty();
    let pace = if is_known { Pace::new(10, 3100) } else { Pace::new(10, 61_000) };
    let api = link.endpoint("api.php", pace)?;
    let api = PARAMETERS.iter().fold(api, |request, (name, value)| request.param(name, value));
    Ok(Arc::new(Wikipedia { link, api, connections: Semaphore::new(3) }))
}

#[async_trait::async_trait]
impl Provider for Wikipedia {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = catalogue::terms(query, 5).plain(1);
        let words = catalogue::shorten(&words, MAX_QUERY_BYTES);
        let window = Window::new(query, LARGEST_PAGE, 10_000).filter(|_| !words.is_empty());
        let Some(window) = window else { return nothing(words.into()) };
        let Window { offset, size } = window;
        let sent = format!("gsrsearch={words} gsrlimit={size} gsroffset={offset}");
        let request = self.api.clone().param("gsrsearch", words);
        let request = request.param("gsrlimit", size).param("gsroffset", offset);
        let _turn = self.connections.acquire().await;
        let pages = |response: &Response| match response.status {
            403 if self.link.policy.net.contact.is_empty() => {
                Err(Fault::lasting("the server answered 403; it asks that net.contact be set"))
            }
            _ => read(response, window, &self.api.url),
        };
        Reply { sent, found: self.link.client.call(&request, pages).await }
    }
}

fn read(response: &Response, window: Window, api: &Url) -> Result<Vec<Found>, Fault> {
    let body = body(response)?;
    let query = &body["query"];
    let mut pages: Vec<_> = match query.get("pages").or(query.get("search")) {
        Some(Value::Array(pages)) => pages.iter().collect(),
        // An older wiki keys them by id.
        Some(Value::Object(pages)) => pages.values().collect(),
        None if body.get("batchcomplete").is_some() => Vec::new(),
        _ => return Err(Fault::unreadable("it is not a list of pages")),
    };
    pages.retain(|it| it.get("missing").or(it["pageprops"].get("disambiguation")).is_none());
    pages.sort_by_key(|page| page["index"].as_u64());
    Ok(window.ranked(records(pages, |page| record(page, api))?))
}

fn body(response: &Response) -> Result<Value, Fault> {
    if response.status == 503 {
        return Err(response.limit("the server answered 503"));
    }
    let body: Value = response.json()?;
    let Some(error) = body.get("error").or(items(&body["errors"]).first()) else {
        return Ok(body);
    };
    let message = format!("the server reported an error: {error}");
    let code = error["code"].as_str().unwrap_or_default();
    Err(match code {
        "ratelimited" | "maxlag" => response.limit(message),
        _ if code.contains("busy") || code.contains("internal") => Fault::passing(message),
        _ => Fault::lasting(message),
    })
}

/// It has no date, since the only one given is that of the last edit.
fn record(page: &Value, api: &Url) -> Option<Record> {
    let key = page["pageid"].as_u64()?.to_string();
    let by_id = || Some(api.join(&format!("/?curid={key}")).ok()?.into());
    let url = string(&page["fullurl"]).or_else(by_id);
    let text = string(&page["extract"]).or_else(|| page["snippet"].as_str().map(plain_text));
    let meta = Meta {
        title: string(&page["title"]).unwrap_or_default(),
        publisher: Some(SERVICE.label.into()),
        link: url.clone(),
        url,
        key,
        ..Meta::default()
    };
    Some((meta, text.unwrap_or_default()))
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        read(reply, Window { offset: 0, size: 10 }, &reply.url)
    });
}
