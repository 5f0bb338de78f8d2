//! Loads documents into an OpenSearch index, a batch at a time.

use super::record::{EXTRAS, Extras, FILING};
use super::settings::{Fields, Settings, endpoint};
use crate::services::{Link, hits};
use inquest_common::error::{Error, Result};
use inquest_core::record::{Document, Failure, Unread, hash_parts};
use inquest_http::Method;
use inquest_http::{Fault, Request, Response};
use serde_json::{Map, Value, json};

/// A batch is sent once it is this large, far below the server's limit of 100 MB.
const BATCH_BYTES: usize = 2 << 20;

pub struct Loader {
    link: Link,
    fields: Fields,
    body: Vec<u8>,
    /// The file and key of each document in `body`.
    waiting: Vec<(String, String)>,
    has_filing_field: bool,
    pub stored: usize,
    pub failed: Vec<Unread>,
}

impl Loader {
    /// Creates the index, unless it exists.
    pub async fn open(link: Link) -> Result<Self> {
        let Settings { fields, .. } = link.settings()?;
        let index = endpoint(&link, "")?;
        // The default analyser takes "fracture" and "fractures" for different words.
        let (words, exact) = (
            json!({ "type": "text", "analyzer": "english" }),
            json!({ "type": "keyword", "ignore_above": 2000 }),
        );
        let unsearched = json!({ "type": "object", "enabled": false });
        let properties = named([
            (&fields.key, exact.clone()),
            (&fields.title, words.clone()),
            (&fields.text, words),
            (&fields.date, json!({ "type": "date" })),
            (&fields.url, exact.clone()),
            (&fields.doi, exact),
            (&EXTRAS.into(), unsearched.clone()),
        ]);
        let create = index.clone().json(&json!({ "mappings": { "properties": properties } }));
        // Asked first, since an account may be allowed to write to an index and not to make one.
        let exists = |response: &Response| match response.status {
            404 => Ok(false),
            _ => response.check().map(|()| true),
        };
        let head = Request { method: Method::HEAD, ..index };
        if link.client.call(&head, exists).await.map_err(|it| trouble("reach", &it))? {
            // Left to guess the types of a table's cells, the server refuses most filings. If this
            // is not allowed, each refusal is listed.
            let _ = link.client.call(&mapping(&link, EXTRAS, &unsearched)?, hits::body).await;
        } else {
            let create = Request { method: Method::PUT, ..create };
            link.client.call(&create, hits::body).await.map_err(|it| trouble("create", &it))?;
        }
        let (body, waiting, failed) = Default::default();
        Ok(Self { link, fields, body, waiting, has_filing_field: false, stored: 0, failed })
    }

    pub async fn add(&mut self, document: Document) -> Result<()> {
        let Document { meta, text, marks, structure } = document;
        let filing = meta.filing.as_ref().map(|it| json!(it).to_string());
        if filing.is_some() && !self.has_filing_field {
            let request = mapping(&self.link, FILING, &json!({ "type": "keyword" }))?;
            let added = self.link.client.call(&request, hits::body).await;
            added.map_err(|failure| trouble("add a field for filings to", &failure))?;
            self.has_filing_field = true;
        }
        let (fields, file) = (&self.fields, meta.file.clone().unwrap_or_default());
        // The same record gets the same id, so loading it again replaces it.
        let id = hash_parts(&[&file, &meta.key, &meta.title].map(|part| part.as_bytes()));
        let extras = Extras {
            file: meta.file,
            pmid: meta.pmid,
            arxiv: meta.arxiv,
            venue: meta.venue,
            extent: meta.extent,
            retracted: meta.retracted,
            from_preprint: meta.from_preprint,
            paper: meta.paper,
            filing: meta.filing,
            marks,
            structure,
        };
        let record = named([
            (&fields.key, json!(meta.key)),
            (&fields.title, json!(meta.title)),
            (&fields.text, json!(text)),
            (&fields.authors, json!(meta.authors)),
            (&fields.date, json!(meta.published)),
            (&fields.publisher, json!(meta.publisher)),
            (&fields.url, json!(meta.url)),
            (&fields.doi, json!(meta.doi)),
            (&EXTRAS.into(), json!(extras)),
            (&FILING.into(), json!(filing)),
        ]);
        let action = json!({ "index": { "_id": id[..32] } });
        self.body.extend(format!("{action}\n{record}\n").bytes());
        self.waiting.push((file, meta.key));
        if self.body.len() >= BATCH_BYTES { self.send().await } else { Ok(()) }
    }

    /// Sends the rest, and makes it all searchable.
    pub async fn finish(&mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            self.send().await?;
        }
        let refresh = Request { method: Method::POST, ..endpoint(&self.link, "/_refresh")? };
        let done = self.link.client.call(&refresh, hits::body).await;
        done.map(drop).map_err(|failure| trouble("refresh", &failure))
    }

    async fn send(&mut self) -> Result<()> {
        let request =
            endpoint(&self.link, "/_bulk")?.header("content-type", "application/x-ndjson");
        let request =
            Request { method: Method::POST, body: std::mem::take(&mut self.body), ..request };
        let waiting = std::mem::take(&mut self.waiting);
        let refusals = self.link.client.call(&request, |it| refusals(it, waiting.len())).await;
        for ((path, key), refusal) in
            waiting.into_iter().zip(refusals.map_err(|it| trouble("load", &it))?)
        {
            match refusal {
                Some(reason) => {
                    self.failed.push(Unread { path, reason: format!("{key}: {reason}") })
                }
                None => self.stored += 1,
            }
        }
        Ok(())
    }
}

/// A request that adds a field to an index that exists.
fn mapping(link: &Link, name: &str, field: &Value) -> Result<Request> {
    let request = endpoint(link, "/_mapping")?.json(&json!({ "properties": { name: field } }));
    Ok(Request { method: Method::PUT, ..request })
}

/// For each item, why it was not stored. The reply as a whole has status 200 regardless.
fn refusals(response: &Response, sent: usize) -> Result<Vec<Option<String>>, Fault> {
    let reply = hits::body(response)?;
    let items = reply["items"].as_array().filter(|items| items.len() == sent);
    let items = items.ok_or_else(|| Fault::unreadable("it does not account for every document"))?;
    // Sending the whole batch again does no harm, as the ids are stable.
    if items.iter().any(|item| item["index"]["status"] == 429) {
        return Err(response.limit("the server is too busy to take the documents"));
    }
    let refusal = |item: &Value| match item["index"]["status"].as_u64() {
        Some(200..300) => None,
        _ => Some(hits::reason(&item["index"]["error"]).unwrap_or("no reason was given").into()),
    };
    Ok(items.iter().map(refusal).collect())
}

/// An object of the fields that have a name and a value.
fn named<const N: usize>(fields: [(&String, Value); N]) -> Value {
    let kept = fields.into_iter().filter(|(name, value)| !name.is_empty() && !value.is_null());
    kept.map(|(name, value)| (name.clone(), value)).collect::<Map<_, _>>().into()
}

fn trouble(verb: &str, failure: &Failure) -> Error {
    let next = "Check the server, its address and OPENSEARCH_AUTH. \
        Running the command again stores no document twice.";
    Error::new(format!("cannot {verb} the index: {failure}"), next)
}

#[test]
fn fuzz_replies() {
    inquest_fuzz::run("bulk", &[], |reply| {
        assert!(
            refusals(&inquest_fuzz::response(reply), 2).iter().all(|refusals| refusals.len() == 2)
        );
    });
}
