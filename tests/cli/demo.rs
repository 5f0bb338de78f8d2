//! The README's first investigation, and the JSON that outside programs rely on.

use crate::common::*;
use crate::harness::*;
use serde_json::Value;

fn subquestion<'a>(result: &'a Value, words: &str) -> &'a Value {
    let found = list(&result["subquestions"]).iter().find(|it| text(&it["text"]).contains(words));
    found.unwrap_or_else(|| panic!("no subquestion has `{words}`"))
}

#[test]
fn a_name_found_by_reading_is_searched_in_a_later_round() {
    let (scratch, result) = demo();
    let first: i64 = scratch.one("SELECT min(round) FROM queries WHERE text LIKE '%Brightwater%'");
    assert!(first > 1);
    let log = scratch.inquest(&["log"]).exits(0).out;
    assert!(log.lines().any(|line| line.contains("searched") && line.contains("Brightwater")));
    assert_quoted(&result, "support", "brightwater.md");
    assert!(!quoted(&result, "support").contains(&"alder-cable.md"));
    assert_eq!(subquestion(&result, "supplier")["status"], "covered");
    assert_has(text(&result["report"]), "Ostmere");
}

#[test]
fn sources_that_disagree_make_a_subquestion_contested() {
    let (_scratch, result) = demo();
    assert_eq!(subquestion(&result, "shore power")["status"], "contested");
    assert_quoted(&result, "support", "study-1");
    assert_quoted(&result, "contradiction", "study-3");
    assert!(!quoted(&result, "support").contains(&"study-3"));
}

#[test]
fn aims_and_background_are_not_evidence() {
    let (_scratch, result) = demo();
    assert_quoted(&result, "support", "study-1");
    for claim in [claims(&result, "support"), claims(&result, "contradiction")].concat() {
        for words in ["widely believed", "To determine", "We assessed", "We measured"] {
            assert!(!text(&claim["quote"]).contains(words), "{claim}");
        }
    }
}

#[test]
fn a_copied_source_is_counted_once() {
    let (scratch, result) = demo();
    let origins = "SELECT DISTINCT coalesce(same_origin_as, id) FROM sources WHERE key IN ('news-1', 'news-2')";
    assert_eq!(scratch.count("sources WHERE key IN ('news-1', 'news-2')"), 2);
    assert_eq!(scratch.column::<String>(origins).len(), 1);
    assert_has(text(&result["report"]), "ot independent");
}

#[test]
fn a_story_and_its_copy_are_not_two_origins() {
    let news = format!("{HARBOUR}/news.jsonl");
    for (setting, status) in
        [("stop.coverage.origins=1", "covered"), ("stop.coverage.origins=2", "gap")]
    {
        let args = run_args("Does shore power reduce air pollution?", &news, &[setting]);
        let result = Scratch::new().inquest(&args).exits(0).json();
        assert_eq!(result["subquestions"][0]["status"], status, "{setting}");
    }
}

#[test]
fn a_gap_is_listed_with_the_searches_that_were_tried() {
    let (scratch, result) = demo();
    assert_eq!(subquestion(&result, "cables")["status"], "gap");
    assert_eq!(
        scratch.column::<String>("SELECT text FROM gaps"),
        ["How much did the cables cost?"]
    );
    assert_has(text(&result["report"]), &scratch.one::<String>("SELECT tried ->> 0 FROM gaps"));
}

#[test]
fn the_json_has_every_promised_field() {
    let (scratch, result) = demo();
    assert_eq!(result["run"], scratch.one::<String>("SELECT run FROM runs"));
    assert_eq!(result["question"], DEMO);
    assert_eq!(result["seal"], scratch.one::<String>("SELECT seal FROM reports"));
    assert_has(text(&result["report"]), text(&result["seal"]));
    assert_eq!(result["stop"]["rule"], scratch.one::<String>("SELECT decision FROM runs"));
    assert_eq!(result["stop"]["round"], scratch.count("decisions"));
    assert_eq!(result["stop"].get("recall"), Some(&Value::Null), "too few sources to estimate");
    assert!(result["figures"].is_array());

    let sources = list(&result["sources"]);
    let study = sources.iter().find(|source| source["keys"][0] == "study-1").unwrap();
    assert_has(text(&study["title"]), "three ferry ports");
    assert_eq!(study["published"], "2025-03-10");
    assert_eq!(study["stale"], false);
    assert_eq!(study["relevant"], true);
    assert!(sources.is_sorted_by_key(|source| !source["relevant"].as_bool().unwrap()));
    let mut order: Vec<_> = sources.iter().map(|it| it["read"].as_u64().unwrap()).collect();
    order.sort();
    assert_eq!(order, Vec::from_iter(1..=sources.len() as u64));

    for claim in list(&result["claims"]) {
        let stored = format!("SELECT quote FROM claims WHERE id = '{}'", text(&claim["id"]));
        assert_eq!(claim["quote"], scratch.one::<String>(&stored));
        assert!(["support", "contradiction", "nearby"].contains(&text(&claim["stance"])));
        assert!(sources.iter().any(|source| source["id"] == claim["source"]));
        assert!(list(&result["subquestions"]).iter().any(|it| it["id"] == claim["subquestion"]));
    }

    let usage = &result["usage"];
    assert_eq!(usage["queries"], scratch.count("queries WHERE outcome IN ('found', 'empty')"));
    assert_eq!(usage["read"], sources.len());
    for unspent in ["failed", "tokens", "usd"] {
        assert_eq!(usage[unspent].as_f64(), Some(0.0), "{unspent}");
    }
    assert_eq!(scratch.inquest(&["report", "--format", "json"]).exits(0).json(), result);
}

#[test]
fn the_same_question_gives_the_same_findings() {
    assert_eq!(findings(&demo().1), findings(&demo().1));
}
