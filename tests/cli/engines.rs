//! Mocks of the search engines for the web, news, filings and a user's own index. Each
//! checks a request as its service would. All that they answer is invented.

use crate::common::catalogues::require;
use crate::common::server::{Answer, Request};
use crate::common::shelf::{Paper, Shelf};
use serde_json::{Value, json};

fn fits(pattern: &str, text: &str) -> bool {
    regex::Regex::new(&format!("^(?:{pattern})$")).unwrap().is_match(text)
}

/// The body of a POST that may have only the `known` fields.
fn posted(request: &Request, path: &str, known: &str) -> Result<Value, String> {
    require(request.method == "POST" && request.path == path, "no such endpoint")?;
    require(request.header("content-type") == Some("application/json"), "not JSON")?;
    let body: Value = serde_json::from_str(&request.body).map_err(|error| error.to_string())?;
    for name in body.as_object().ok_or("not an object")?.keys() {
        require(known.split_whitespace().any(|it| it == name), &format!("unknown field {name}"))?;
    }
    Ok(body)
}

fn words(body: &Value, most: usize) -> Result<&str, String> {
    let words = body["query"].as_str().unwrap_or_default();
    require(fits(r"[\w ]+", words) && words.chars().count() <= most, "bad query").map(|()| words)
}

fn address(paper: &Paper) -> String {
    format!("https://garden.example/{}", paper.id)
}

fn show(shelf: &Shelf, words: &str, item: impl Fn(&Paper) -> Value) -> Vec<Value> {
    shelf.search(words).into_iter().map(item).collect()
}

pub fn tavily(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let known = "query topic search_depth max_results include_published_date include_raw_content
        start_date end_date filter_by_published_date include_domains exclude_domains";
    let body = posted(request, "/search", known)?;
    let has_key = request.header("authorization").is_some_and(|it| it.starts_with("Bearer "));
    let is_keyless = request.header("x-tavily-access-mode") == Some("keyless");
    require(has_key != is_keyless, "give a key or ask for keyless access")?;
    require(body["max_results"].as_u64().is_some_and(|it| it <= 20), "bad max_results")?;
    let results = show(
        shelf,
        words(&body, 400)?,
        |it| json!({ "url": address(it), "title": it.title, "content": it.text, "raw_content": null, "score": 0.9 }),
    );
    Ok(Answer::json(200, &json!({ "query": body["query"], "results": results })))
}

pub fn firecrawl(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let known =
        "query sources limit highlights timeout tbs includeDomains excludeDomains scrapeOptions";
    let body = posted(request, "/v2/search", known)?;
    require(body["includeDomains"].is_null() || body["excludeDomains"].is_null(), "not both")?;
    require(body["limit"].as_u64().is_some_and(|it| it <= 100), "bad limit")?;
    let source = body["sources"][0].as_str().ok_or("no source")?;
    let text = if source == "news" { "snippet" } else { "description" };
    let results = show(
        shelf,
        words(&body, 500)?,
        |it| json!({ "url": address(it), "title": it.title, text: it.text, "position": 1 }),
    );
    Ok(Answer::json(200, &json!({ "success": true, "data": { source: results } })))
}

pub fn searxng(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    require(request.path == "/search" && request.param("format") == Some("json"), "not JSON")?;
    require(fits("[1-9][0-9]*", request.param("pageno").unwrap_or("1")), "bad pageno")?;
    require(
        fits("day|week|month|year", request.param("time_range").unwrap_or("day")),
        "bad range",
    )?;
    let words = request.param("q").filter(|it| fits(r"\w+( \w+| site:\S+)*", it)).ok_or("bad q")?;
    let results = show(
        shelf,
        words,
        |it| json!({ "url": address(it), "title": it.title, "content": it.text, "publishedDate": null }),
    );
    Ok(Answer::json(200, &json!({ "results": results, "unresponsive_engines": [] })))
}

/// A paper's finding is its headline, since there is no other text.
pub fn gdelt(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let is_list =
        request.param("mode") == Some("artlist") && request.param("format") == Some("json");
    require(request.path == "/api/v2/doc/doc" && is_list, "no such endpoint")?;
    for name in ["startdatetime", "enddatetime"] {
        require(request.param(name).is_none_or(|it| fits("[0-9]{14}", it)), "bad time")?;
    }
    let query = request.param("query").unwrap_or_default();
    let words = query.strip_suffix(" sourcelang:english").ok_or("no language")?;
    let item = r#"(\w{3,}|"[\w ]{3,}"|domain:[\w.]+)"#;
    if !fits(&format!(r"(({item}|\({item}( OR {item})+\))( |$))+"), words) {
        return Ok(Answer::new(200, "text/html", "That query has a keyword that is too short."));
    }
    let articles = show(shelf, words, |it| {
        let title = it.text.replace('%', " %").replace("beans.", "beans . ");
        json!({ "url": address(it), "title": title, "seendate": "20300102T030000Z" })
    });
    let reply = if articles.is_empty() { json!({}) } else { json!({ "articles": articles }) };
    Ok(Answer::json(200, &reply))
}

pub fn hits(hits: &[Value]) -> Value {
    json!({
        "timed_out": false,
        "_shards": { "total": 1, "failed": 0 },
        "hits": { "total": { "value": hits.len() }, "hits": hits },
    })
}

/// It serves the filings too, under `/Archives`.
pub fn sec_edgar(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    if let Some(id) = request.path.strip_prefix("/Archives/77/000000007730000001/") {
        let paper = shelf.get(id.trim_end_matches(".txt")).ok_or("no such file")?;
        return Ok(Answer::new(200, "text/plain", format!("{}\n\n{}", paper.title, paper.text)));
    } else if request.path != "/LATEST/search-index" {
        return Ok(Answer::new(404, "text/plain", ""));
    }
    require(fits(r"[^()]+ \S+@[^()]+", request.header("user-agent").unwrap()), "undeclared")?;
    let words = request.param("q").filter(|it| fits(r#"[\w "()]+"#, it)).ok_or("bad q")?;
    let source = json!({
        "ciks": ["0000000077"], "display_names": ["INVENTED FARMS INC  (CIK 0000000077)"],
        "form": "8-K", "file_type": "EX-99", "file_date": "2024-05-06", "period_ending": null,
    });
    let file = |it: &Paper| json!({ "_id": format!("0000000077-30-000001:{}.txt", it.id), "_source": source });
    Ok(Answer::json(200, &hits(&show(shelf, words, file))))
}

pub fn opensearch(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let body = posted(request, "/garden/_search", "query from size _source aggs track_total_hits")?;
    if body["size"] == 0 {
        let mut reply = hits(&[]);
        reply["hits"]["total"]["value"] = shelf.papers.len().into();
        reply["aggregations"]["filings"] = json!({ "sum_other_doc_count": 0, "buckets": [] });
        return Ok(Answer::json(200, &reply));
    }
    let end = body["from"].as_u64().zip(body["size"].as_u64()).map(|(from, size)| from + size);
    require(end.is_some_and(|end| end <= 10_000), "the result window is too large")?;
    let clause = &body["query"]["bool"]["must"][0]["multi_match"];
    require(clause["fields"] == json!(["title", "text"]), "no such field")?;
    let found = show(
        shelf,
        words(clause, 2000)?,
        |it| json!({ "_index": "garden", "_id": it.id.to_string(), "_source": { "title": it.title, "text": it.text } }),
    );
    Ok(Answer::json(200, &hits(&found)))
}
