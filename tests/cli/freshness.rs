//! Stale sources, recent ones, and the dates that live searches carry.

use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

const SIZE: &str = "How large is the kelp drone market?";
const FRESH: [&str; 2] = ["fresh.stale_months=18", "fresh.prefer_months=6"];

fn ask(question: &str, records: &[Value], settings: &[&str]) -> Value {
    let args = run_args(question, "corpus", &[&FRESH, settings].concat());
    Scratch::with(records).inquest(&[&args[..], &["--today=2026-06-01"]].concat()).json()
}

fn note(date: Option<&str>) -> Value {
    json!({
        "_id": "n1", "title": "The first kelp census", "url": "https://www.alder.example/n1",
        "date": date, "text": "The kelp drone market was worth $800 million in 2022.",
    })
}

#[test]
fn an_old_source_is_stale_and_covers_nothing() {
    for (date, is_stale) in [
        (Some("2024-11-30"), true),
        (Some("2024-12-01"), false),
        (Some("2024-11"), true),
        (Some("2024"), false),
        (Some("2023"), true),
        (None, false),
    ] {
        let result = ask(SIZE, &[note(date)], &[]);
        assert_eq!(result["sources"][0]["stale"], is_stale, "{date:?}");
        assert_eq!(result["subquestions"][0]["status"] == "gap", is_stale, "{date:?}");
        assert_eq!(text(&result["report"]).contains("STALE"), is_stale);
        assert_eq!(text(&result["report"]).contains("Undated"), date.is_none());
    }
}

#[test]
fn a_foundational_source_or_one_of_the_time_asked_about_is_not_stale() {
    let is_stale = |question: &str, settings: &[&str]| {
        let result = ask(question, &[note(Some("2023-05-03"))], settings);
        assert!(!list(&result["claims"]).is_empty(), "{question}");
        result["sources"][0]["stale"] == true
    };
    for name in ["n1", "alder.example", "Kelp Census"] {
        assert!(!is_stale(SIZE, &[&format!("fresh.foundational=[\"{name}\"]")]), "{name}");
    }
    assert!(is_stale(SIZE, &["fresh.foundational=[\"der.example\", \"\", \"last census\"]"]));
    assert!(!is_stale(SIZE, &["fresh.stale_months=0"]));
    for time in
        ["in 2022", "since 2020", "from 2019 to 2024", "in the last ten years", "historically"]
    {
        let question = format!("How large was the kelp drone market {time}?");
        assert!(!is_stale(&question, &[]), "{time}");
    }
    assert!(is_stale("How large was the kelp drone market in the past 14 months?", &[]));
}

#[test]
fn of_equal_quotes_the_recent_one_leads_and_a_stale_one_hides_no_fresh_one() {
    let record = |id: &str, date: &str, size: &str| json!({"_id": id, "date": date, "text": format!("The kelp drone market is worth ${size} million.")});
    for (first, second) in [("2026-04-01", "2025-04-01"), ("2025-04-01", "2026-04-01")] {
        let result = ask(SIZE, &[record("a", first, "800"), record("b", second, "900")], &[]);
        assert_eq!(quoted(&result, "support")[0], if first > second { "a" } else { "b" });
    }
    let same = |id, date| json!({"_id": id, "title": id, "date": date, "text": "Shore power reduced air pollution at the quay."});
    let result = ask(SHORE, &[same("old", "2020-01-01"), same("new", "2025-06-01")], &[]);
    assert_quoted(&result, "support", "new");
}

/// What was sent in the first round, and the run.
fn sent(service: &str, question: &str, settings: &[&str]) -> (Vec<String>, Scratch) {
    let page = |name: &str, date: &str| json!({"url": format!("https://{name}.example/"), "title": name, "content": "Kelp.", "publishedDate": date});
    let body = json!({
        "results": [page("older", "2025-01-01"), page("newer", "2026-05-01")],
        "hits": {"total": {"value": 0}, "hits": []},
    });
    let (scratch, server) = (Scratch::new(), Server::start(move |_| Answer::json(200, &body)));
    let usual = ["budget.rounds=1", "sources.tavily.keyless=true", "net.contact=a@farm.example"];
    let mut command = scratch.command(&["run", question, "--mind=lexical", "--today=2026-06-01"]);
    command
        .args(source_args(&[(service, &server)], &[&usual, settings].concat()))
        .output()
        .unwrap();
    assert_eq!(scratch.failures(), [""; 0]);
    (scratch.column("SELECT sent FROM queries WHERE sent IS NOT NULL"), scratch)
}

#[test]
fn live_searches_carry_the_year_or_a_filter_unless_they_name_their_time() {
    let (searches, scratch) = sent("searxng", SIZE, &FRESH);
    assert_has(&searches[0], "market 2026; categories=general");
    assert_eq!(scratch.results()[0]["title"], "newer");
    assert_has(&sent("tavily", SIZE, &FRESH).0[0], "market 2026\"");
    assert_has(&sent("sec-edgar", SIZE, &FRESH).0[0], "startdt=2024-12-01");
    for (question, settings) in
        [("How large was the kelp market in 2021?", &FRESH[..]), (SIZE, &[])]
    {
        let (searches, scratch) = sent("searxng", question, settings);
        assert!(!searches.concat().contains("2026"), "{searches:?}");
        assert_eq!(scratch.results()[0]["title"], "older");
    }
}

#[test]
fn earnings_launches_and_deals_go_to_the_news_too() {
    let news = |question| {
        let (searches, _) = sent("tavily", question, &FRESH);
        assert!(searches.iter().any(|it| it.contains("general")));
        searches.into_iter().find(|it| it.contains("\"news\""))
    };
    assert_has(&news("What were Tessary's earnings?").unwrap(), "\"start_date\":\"2026-03-03\"");
    assert!(news("Which firm did Tessary acquire?").is_some());
    assert_eq!(news("Which firm did Tessary acquire in 2019?"), None);
    assert_eq!(news(SIZE), None);
}

#[test]
fn recent_files_are_not_crowded_out_by_old_ones_unless_those_are_asked_for() {
    let record = |id: String, date, more| {
        let text = format!("The kelp drone market is worth $800 million{more}.");
        json!({"_id": id, "title": format!("Census {id}"), "date": date, "text": text})
    };
    let mut records = Vec::from_iter((0..9).map(|at| record(format!("old{at}"), "2019-03-01", "")));
    records.push(record("new".into(), "2026-03-01", ", by the harbour guild's own reckoning"));
    let one = ["search.results=1", "budget.rounds=1"];
    let is_read = |question, settings: &[&str]| {
        let result = ask(question, &records, &[&one, settings].concat());
        list(&result["sources"]).iter().any(|it| it["keys"][0] == "new")
    };
    assert!(is_read(SIZE, &[]));
    assert!(!is_read(SIZE, &["fresh.prefer_months=0"]));
    assert!(!is_read("How large was the kelp drone market in 2019?", &[]));
}
