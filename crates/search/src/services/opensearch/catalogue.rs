//! How many documents an index holds, and which filings. A plan needs both before any search.

use super::record::FILING;
use crate::Selection;
use crate::services::hits;
use inquest_document::Filing;
use inquest_http::Response;
use serde_json::{Value, json};

/// The server's usual limit on the buckets of one reply is 65,535.
const MAX_FILINGS: usize = 65_000;

pub struct Catalogue {
    pub documents: usize,
    /// Each with its value in the index.
    pub filings: Vec<(String, Filing)>,
}

impl Catalogue {
    /// An aggregation reads no document, however long the filings are.
    pub fn request() -> Value {
        let filings = json!({ "terms": { "field": FILING, "size": MAX_FILINGS } });
        json!({ "size": 0, "track_total_hits": true, "aggs": { "filings": filings } })
    }

    /// `None` unless it is complete: a part would hide a company's latest report.
    pub fn read(response: &Response) -> Option<Self> {
        let reply = hits::body(response).ok().filter(|it| hits::complete(it).is_ok())?;
        let listed = &reply["aggregations"]["filings"];
        if listed["sum_other_doc_count"] != 0 {
            return None;
        }
        let values = listed["buckets"].as_array()?.iter().filter_map(|it| it["key"].as_str());
        let filings = values.filter_map(|it| Some((it.into(), serde_json::from_str(it).ok()?)));
        let documents = reply["hits"]["total"]["value"].as_u64()?.try_into().ok()?;
        Some(Self { documents, filings: filings.collect() })
    }

    /// Lets through all but the filings that are excluded. It names the others, which are few.
    pub fn allowing(&self, selection: &Selection) -> Value {
        let mut all = Vec::from_iter(self.filings.iter().map(|it| Some(&it.0)));
        selection.excluded.iter().for_each(|&at| all[at] = None);
        let allowed = json!({ "terms": { FILING: Vec::from_iter(all.into_iter().flatten()) } });
        let others = json!({ "bool": { "must_not": { "exists": { "field": FILING } } } });
        json!({ "bool": { "should": [allowed, others] } })
    }

    /// Lets through only the required filings that are not among those `found`, if there are any.
    pub fn lacking(&self, selection: &Selection, found: &[&Filing]) -> Option<Value> {
        let required = selection.required.iter().map(|&at| &self.filings[at]);
        let lacking = Vec::from_iter(required.filter(|it| !found.contains(&&it.1)).map(|it| &it.0));
        (!lacking.is_empty()).then(|| json!({ "terms": { FILING: lacking } }))
    }
}

#[test]
fn fuzz_replies() {
    inquest_fuzz::run("opensearch_catalogue", &[], |reply| {
        Catalogue::read(&inquest_fuzz::response(reply));
    });
}
