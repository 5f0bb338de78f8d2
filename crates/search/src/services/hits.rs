//! Replies in the shape of Elasticsearch, which OpenSearch and SEC EDGAR both give.

use inquest_http::{Fault, Response};
use serde_json::Value;

/// Offset and size together may not pass this.
pub const WINDOW: usize = 10_000;

/// The body of a success. An error is told by its root cause, as its own reason is often
/// only "all shards failed".
pub fn body(response: &Response) -> Result<Value, Fault> {
    let reply = serde_json::from_slice::<Value>(&response.body);
    let said = reply.as_ref().ok().and_then(|reply| reason(&reply["error"]));
    let said = said.map(|said| format!("the server answered {}: {said}", response.status));
    match (response.check(), said) {
        (Ok(()), None) => reply.map_err(Fault::unreadable),
        (Ok(()), Some(said)) => Err(Fault::passing(said)),
        (Err(mut fault), said) => {
            fault.failure.message = said.unwrap_or(fault.failure.message);
            Err(fault)
        }
    }
}

pub fn reason(error: &Value) -> Option<&str> {
    [&error["root_cause"][0]["reason"], &error["reason"], error].into_iter().find_map(Value::as_str)
}

/// The hits of a search that every shard answered. Partial results come under status 200.
pub fn complete(reply: &Value) -> Result<&[Value], Fault> {
    let shards = &reply["_shards"];
    if reply["timed_out"] == true {
        return Err(Fault::passing("the search timed out, so its results are incomplete"));
    }
    if let Some(failed) = shards["failed"].as_u64().filter(|&failed| failed > 0) {
        let why = reason(&shards["failures"][0]["reason"]).unwrap_or("no reason was given");
        let total = &shards["total"];
        return Err(Fault::passing(format!("{failed} of {total} shards failed: {why}")));
    }
    let hits = reply["hits"]["hits"].as_array();
    hits.map(Vec::as_slice).ok_or_else(|| Fault::unreadable("it holds no list of hits"))
}
