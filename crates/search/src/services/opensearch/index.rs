//! Sends a search to an index, and gets the documents that it names. Each is read once a run.

use super::record::{self, EXTRAS};
use super::settings::{Fields, Settings};
use crate::corpus::PassageIndex;
use crate::services::hits;
use inquest_core::record::{Document, Failure};
use inquest_http::{Client, Fault, Request, Response};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::OnceCell;

pub struct Index {
    pub client: Arc<Client>,
    pub request: Request,
    pub settings: Arc<Settings>,
    /// Set if a page of documents may not fit in one reply, so that each is asked for alone.
    pub has_long_documents: AtomicBool,
    /// By index and id.
    read: Mutex<HashMap<String, Arc<OnceCell<Option<Work>>>>>,
}

#[derive(Clone)]
pub struct Work {
    pub document: Arc<Document>,
    /// Only a document of several passages has one.
    pub passages: Option<Arc<PassageIndex>>,
}

impl Index {
    pub fn new(client: Arc<Client>, request: Request, settings: Settings) -> Self {
        let (has_long_documents, read) = Default::default();
        Self { client, request, settings: settings.into(), has_long_documents, read }
    }

    /// Each with its score, in the server's order.
    pub async fn search(&self, body: &Value) -> Result<Vec<(f64, Work)>, Failure> {
        let is_whole = !self.has_long_documents.load(Relaxed);
        let (hits, is_whole) = match self.hits(body.clone(), is_whole).await {
            Err(failure) if is_whole && failure.message.contains("net.max_megabytes") => {
                self.has_long_documents.store(true, Relaxed);
                (self.hits(body.clone(), false).await?, false)
            }
            hits => (hits?, is_whole),
        };
        let (mut works, count) = (Vec::new(), hits.len());
        for hit in hits {
            let (id, score) = (format!("{}/{}", hit["_index"], hit["_id"]), hit["_score"].as_f64());
            let cell = self
                .read
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(id)
                .or_default()
                .clone();
            let work = cell.get_or_try_init(|| self.work(hit, is_whole)).await?;
            works.extend(work.clone().map(|work| (score.unwrap_or_default(), work)));
        }
        if works.is_empty() && count > 0 {
            let text = &self.settings.fields.text;
            let message = format!("no hit has a field `{text}`; check sources.opensearch.fields");
            return Err(Failure::lasting(message));
        }
        Ok(works)
    }

    async fn hits(&self, mut body: Value, is_whole: bool) -> Result<Vec<Value>, Failure> {
        let Fields { key, title, text, authors, date, publisher, url, doi } = &self.settings.fields;
        let wanted = [key, title, text, authors, date, publisher, url, doi].map(String::as_str);
        body["_source"] = match is_whole {
            true => wanted.into_iter().chain([EXTRAS]).filter(|it| !it.is_empty()).collect(),
            false => false.into(),
        };
        let request = self.request.clone().json(&body);
        self.client.call(&request, |response| read_hits(response, &self.settings.index)).await
    }

    async fn work(&self, mut hit: Value, is_whole: bool) -> Result<Option<Work>, Failure> {
        if !is_whole {
            let [id, index] = ["_id", "_index"].map(|it| json!({ "term": { it: hit[it] } }));
            let body = json!({ "query": { "bool": { "filter": [id, index] } }, "size": 1 });
            let gone = || Failure::passing("a document left the index during the search");
            hit = self.hits(body, true).await?.pop().ok_or_else(gone)?;
        }
        let settings = self.settings.clone();
        let work = tokio::task::spawn_blocking(move || {
            let Some(document) = record::document(&settings, &hit) else { return Ok(None) };
            let passages = PassageIndex::of(&document).map_err(Failure::passing)?.map(Arc::new);
            Ok(Some(Work { document, passages }))
        });
        work.await.map_err(Failure::passing)?
    }
}

fn read_hits(response: &Response, index: &str) -> Result<Vec<Value>, Fault> {
    let reply = hits::body(response)?;
    let hits = hits::complete(&reply)?;
    if reply["_shards"]["total"] == 0 {
        return Err(Fault::lasting(format!("no index matches `{index}`")));
    }
    Ok(hits.into())
}

#[test]
fn fuzz_replies() {
    let policy = crate::load_policy("default", &[]).unwrap();
    let settings: Settings = serde_json::from_value(policy.sources["opensearch"].clone()).unwrap();
    crate::services::fuzz::replies("opensearch", |reply| {
        let hits = read_hits(reply, "")?;
        let documents = hits.iter().filter_map(|hit| record::document(&settings, hit));
        Ok(documents.map(crate::Found::first_passage).collect())
    });
}
