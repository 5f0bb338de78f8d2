//! Answers and grids over an imitation of OpenSearch, beside those over the same invented files.

use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use crate::engines;
use crate::grid::{firms, values};
use serde_json::{Value, json};
use std::sync::Mutex;

const FILING: &str = include_str!("../../fixtures/documents/ferry-10-k.html");

/// An index that holds these sources, and whatever is loaded. A hit's id is its place.
fn index(sources: &[Value]) -> Server {
    let held = Mutex::new(sources.to_vec());
    Server::start(move |request| {
        let mut held = held.lock().unwrap();
        let reply = match request.path.as_str() {
            "/firms/_search" => search(request, &held),
            "/firms/_bulk" => {
                let (lines, before) = (request.body.lines().skip(1).step_by(2), held.len());
                held.extend(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()));
                json!({ "items": vec![json!({ "index": { "status": 201 } }); held.len() - before] })
            }
            _ => json!({}),
        };
        Answer::json(200, &reply)
    })
}

fn search(request: &Request, held: &[Value]) -> Value {
    let body: Value = serde_json::from_str(&request.body).unwrap();
    let hit = |(at, source): (usize, &Value)| {
        let mut fields = source.clone();
        (fields["_id"], fields["_index"]) = (at.to_string().into(), "firms".into());
        let source = if body["_source"] == false { &Value::Null } else { source };
        matches(&body["query"], &fields).then(
            || json!({ "_index": "firms", "_id": fields["_id"], "_score": 1.0, "_source": source }),
        )
    };
    let [from, size] = ["from", "size"].map(|it| body[it].as_u64().unwrap_or(0) as usize);
    let hits = held.iter().enumerate().filter_map(hit).skip(from).take(size);
    let mut reply = engines::hits(&Vec::from_iter(hits));
    if let Some(field) = body["aggs"]["filings"]["terms"]["field"].as_str() {
        let keys = held.iter().filter_map(|it| it.get(field));
        let buckets = Vec::from_iter(keys.map(|key| json!({ "key": key })));
        reply["aggregations"]["filings"] = json!({ "sum_other_doc_count": 0, "buckets": buckets });
        reply["hits"]["total"]["value"] = held.len().into();
    }
    reply
}

fn matches(query: &Value, fields: &Value) -> bool {
    let each = |it: &Value| match it {
        Value::Array(all) => all.clone(),
        Value::Null => Vec::new(),
        one => vec![one.clone()],
    };
    let Some((kind, clause)) = query.as_object().and_then(|it| it.iter().next()) else {
        return true;
    };
    match kind.as_str() {
        "bool" => {
            let needed = [each(&clause["must"]), each(&clause["filter"])].concat();
            let has_any = |name| each(&clause[name]).iter().any(|it| matches(it, fields));
            needed.iter().all(|it| matches(it, fields))
                && !has_any("must_not")
                && (!needed.is_empty() || clause["should"].is_null() || has_any("should"))
        }
        "term" | "terms" => {
            clause.as_object().unwrap().iter().all(|(name, it)| each(it).contains(&fields[name]))
        }
        "exists" => !fields[text(&clause["field"])].is_null(),
        "multi_match" => {
            let own = format!("{} {}", fields["title"], fields["text"]).to_lowercase();
            text(&clause["query"]).to_lowercase().split(' ').any(|word| own.contains(word))
        }
        other => panic!("unknown query {other}"),
    }
}

fn load(scratch: &Scratch) -> Server {
    let server = index(&[]);
    scratch.inquest(&["index", "corpus", "--to", &format!("{}/firms", server.url)]).exits(0);
    server
}

fn over(scratch: &Scratch, server: &Server, args: &[&str]) -> Ran {
    let url = format!("--set=sources.opensearch.base_url={}", server.url);
    let source = ["--source=opensearch", &url, "--set=sources.opensearch.index=firms"];
    scratch.inquest(&[args, &source, &["--mind=lexical", "--json"]].concat())
}

/// The result over the index, once its answer is seen to be that over the files, quotes and all.
#[track_caller]
fn as_over_files(scratch: &Scratch, server: &Server, args: &[&str]) -> Value {
    let files = scratch.inquest(&[args, &["--corpus=corpus", "--mind=lexical", "--json"]].concat());
    let results = [files.json(), over(scratch, server, args).json()];
    let [expected, found] = results.each_ref().map(|result| {
        let Value::Object(answer) = &result["answer"] else { return Value::Null };
        let cited = list(&result["claims"]).iter();
        let cited = cited.filter(|it| list(&answer["claims"]).contains(&it["id"]));
        let quotes = Vec::from_iter(cited.map(|it| [&it["quote"], &it["section"]]));
        json!([answer["text"], answer["confidence"], quotes])
    });
    assert_eq!(found, expected, "{args:?}");
    let [_, result] = results;
    result
}

#[test]
fn a_figure_comes_from_the_named_company_s_table() {
    let scratch = firms();
    // More notes than a page of results, and all ranked above the filings.
    let note = |n| json!({ "id": n, "text": format!("Invented note {n} on revenue.") }).to_string();
    scratch.write("corpus/a.jsonl", Vec::from_iter((0..30).map(note)).join("\n"));
    let server = load(&scratch);
    let ask = |question| as_over_files(&scratch, &server, &["run", question]);
    assert_eq!(ask("What was ZZOL's revenue?")["answer"]["value"], 980_000.0);
    let compared = ask("Which had more revenue, Ostmere Lines or Tarnvik Ferries?");
    assert_has(text(&compared["answer"]["text"]), "Tarnvik");
    assert_eq!(ask("What was Netflix's revenue?")["answer"], Value::Null);
    scratch.assert_sound();
}

#[test]
fn a_grid_has_the_same_cells_with_and_without_rows() {
    let scratch = firms();
    let server = load(&scratch);
    let grid = |args: &[&str]| {
        values(&as_over_files(&scratch, &server, &[&["table", "--ask=revenue"], args].concat()))
    };
    assert_eq!(grid(&[]), [Some(980_000.0), Some(4_210_000.0)]);
    assert_eq!(grid(&["Ostmere Lines revenue"])[0], Some(980_000.0));
    assert_eq!(grid(&["--row=Tarnvik Ferries", "--row=Quillon Barges"]), [Some(4_210_000.0), None]);

    scratch.inquest(&["steer", "--row=ZZOL"]).exits(0);
    let resumed = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(values(&resumed), [Some(4_210_000.0), None, Some(980_000.0)]);
    scratch.assert_sound();
}

#[test]
fn a_paper_keeps_its_citation_and_sections() {
    let scratch = Scratch::new();
    scratch.write("corpus/article.nxml", include_str!("../../fixtures/papers/article.nxml"));
    let server = load(&scratch);
    as_over_files(&scratch, &server, &["table", "--ask=design"]);
    let sql = "SELECT json_remove(body, '$.id', '$.provider') FROM events WHERE kind = 'source'";
    let [of_file, of_index] = &scratch.column::<String>(sql)[..] else { panic!("not two sources") };
    assert_eq!(of_index, of_file);
    assert_has(of_index, r#""venue":"#);
    assert_has(of_index, r#""sections":"#);
}

#[test]
fn html_and_markdown_in_a_field_are_read_as_files_are() {
    let fares = include_str!("../../fixtures/documents/ferry.md");
    let fragment = "<h2>Invented quays</h2><ul><li>The north quay &amp; its crane.</li></ul>";
    let server = index(&[FILING, fares, fragment].map(|text| json!({ "text": text })));
    let scratch = Scratch::new();
    over(&scratch, &server, &["table", "--ask=revenue"]).exits(0);
    let texts = Vec::from_iter(scratch.results().iter().map(|it| text(&it["text"]).to_string()));
    assert_has(&texts[1], "Adult — 2030: €4");
    assert_has(&texts[2], "The north quay & its crane.");
    let asked = over(&scratch, &server, &["run", "What was Tarnvik Ferries's revenue?"]);
    assert_eq!(asked.exits(0).json()["answer"]["value"], 4_210_000.0);
}

#[test]
fn documents_that_overfill_a_reply_are_fetched_one_by_one() {
    let page = |n| {
        let padding = " ".repeat(400_000);
        json!({ "title": format!("Invented quay {n}"), "text": format!("The price was ${n}.{padding}") })
    };
    let (scratch, server) = (Scratch::new(), index(&[10, 20, 30].map(page)));
    let grid = over(&scratch, &server, &["table", "--ask=price", "--set=net.max_megabytes=1"]);
    assert_eq!(values(&grid.exits(0).json()), [Some(10.0), Some(20.0), Some(30.0)]);
}

#[test]
fn an_index_too_large_for_a_row_each_is_refused() {
    let server = index(&vec![json!({ "text": "An invented note." }); 2001]);
    let ran = over(&Scratch::new(), &server, &["table", "--ask=price"]).exits(2);
    assert_has(&ran.err, "2,001 rows");
}
