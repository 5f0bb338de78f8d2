//! `inquest export`, over invented records whose titles are awkward in every format.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::*;
use crate::forge::{COPY, forge};
use crate::harness::*;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

const TITLE: &str = "Invented: mulch & bean_yield at 50% cover, $5 a bag -- #1 in Tromsø";

fn awkward(more: &[&str]) -> (Scratch, Value) {
    let scratch = Scratch::new();
    scratch.write("corpus/records.jsonl", include_str!("../common/awkward.jsonl"));
    let ran = scratch.inquest(&[&run_args(MULCH, "corpus", &[])[..], more].concat());
    (scratch, ran.exits(0).json())
}

fn export(scratch: &Scratch, format: &str, more: &[&str]) -> String {
    scratch.inquest(&[&["export", "--format", format], more].concat()).exits(0).out
}

fn items(scratch: &Scratch, more: &[&str]) -> Vec<Value> {
    serde_json::from_str(&export(scratch, "csl-json", more)).unwrap()
}

/// The appendix's counts, which must add up.
fn flow(appendix: &str) -> HashMap<&str, i64> {
    let row = |line| {
        let (label, count) =
            str::strip_prefix(line, "| ")?.strip_suffix(" |")?.split_once(" | ")?;
        Some((label, count.parse().ok()?))
    };
    let flow: HashMap<&str, i64> = appendix.lines().filter_map(row).collect();
    let each = flow.iter().filter(|it| it.0.starts_with("Records identified from"));
    let labels = match appendix.contains("This is a first look") {
        true => [
            "not read",
            "read by a program",
            "passed over, not ruled out",
            "picked for a first look",
        ],
        false => ["not screened", "screened", "excluded", "included"],
    };
    let [left, screened, excluded, included] = labels.map(|it| flow[&*format!("Records {it}")]);
    let all = flow["Records identified in all"];
    assert_eq!(each.map(|it| it.1).sum::<i64>(), all);
    assert_eq!(flow["Duplicates removed"] + left + screened, all);
    assert_eq!(excluded + included, screened);
    flow
}

#[test]
fn each_work_is_listed_once_with_its_type_and_a_key_of_its_own() {
    let (scratch, _) = awkward(&[]);
    let (relevant, all) = (items(&scratch, &[]), items(&scratch, &["--all"]));
    assert_eq!((relevant.len(), all.len()), (5, 6));
    assert!(relevant.iter().all(|item| all.contains(item)));
    assert_eq!(BTreeSet::from_iter(all.iter().map(|it| text(&it["id"]))).len(), 6);
    let titled = |part| all.iter().find(|it| text(&it["title"]).contains(part)).unwrap();
    let types = [TITLE, "<script>", "=cmd", "\\input"].map(|it| text(&titled(it)["type"]));
    assert_eq!(types, ["article-journal", "webpage", "report", "document"]);
    assert!(text(&titled(TITLE)["id"]).starts_with("moller2021"));
    assert_eq!(titled(TITLE)["issued"], json!({ "date-parts": [[2021, 3, 9]] }));
    assert_eq!(titled(TITLE)["author"][1], json!({ "family": "Reed", "given": "TK" }));

    scratch.inquest(&["steer", "--exclude", "article"]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    assert!(!export(&scratch, "ris", &[]).contains(TITLE));
    assert_has(&export(&scratch, "appendix", &[]), "Resumed on 20");
}

#[test]
fn inquest_reads_its_own_lists_of_sources() {
    let (scratch, _) = awkward(&[]);
    for format in ["ris", "bibtex", "csl-json"] {
        let again = Scratch::new();
        again.write("corpus/sources", export(&scratch, format, &[]));
        again.ask(MULCH, &[]).exits(0);
        let read = again.results();
        assert_eq!(again.count("sources"), 5, "{format}");
        let article = read.iter().find(|it| it["doi"] == "10.5555/a_1").expect(format);
        let fields = ["title", "published", "venue", "pmid"].map(|it| article[it].as_str());
        let wanted = [TITLE, "2021-03-09", "Invented Soil & Water", "90000001"];
        assert_eq!(fields, wanted.map(Some), "{format}");
        assert_eq!(list(&article["authors"]).len(), 3, "{format}");
        assert_has(text(&article["text"]), "by 31% on clay");
        assert!(read.iter().any(|it| it["url"] == "https://invented.example/a_b?c=1&d=%20"));
    }
}

#[test]
fn the_table_has_a_row_for_each_claim_and_no_formula() {
    let (scratch, result) = awkward(&[]);
    let table = export(&scratch, "csv", &[]);
    let mut reader = csv::Reader::from_reader(table.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), list(&result["claims"]).len());
    for claim in list(&result["claims"]) {
        let row = rows.iter().find(|row| claim["id"] == row["claim"]).unwrap();
        assert_eq!(
            [&row["quote"], &row["stance"]],
            [text(&claim["quote"]), text(&claim["stance"])]
        );
        assert!(!row["query"].is_empty() && row["judgment"].starts_with("relevant: "), "{row:?}");
        assert!(row.values().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{row:?}");
    }
    assert!(rows.iter().any(|row| row["source"] == "'=cmd|' /C calc'!A0;'=1+1"));
}

#[test]
fn a_hostile_title_is_inert_in_every_file() {
    let (scratch, _) = awkward(&[]);
    scratch.inquest(&["steer", "--add", "Is <script>\"];\\ \u{1b}[2J mulch dear?"]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    for (format, live) in [
        ("ris", &["\nTY  - JOUR\n\n", "\nER  - \nTY", "javascript:"][..]),
        ("bibtex", &["\\input", "^^", "$x$", "<script", "javascript:"]),
        ("csl-json", &["<script", "javascript:"]),
        ("csv", &["\"=", "\"@", ";=", "javascript:"]),
        ("appendix", &[" <script>\""]),
        ("dot", &["<script", ">\"]"]),
    ] {
        export(&scratch, format, &["-o", "out"]);
        let mut file = std::fs::read_to_string(scratch.path("out")).unwrap();
        assert_eq!(file, export(&scratch, format, &[]));
        assert!(!file.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{file:?}");
        if format == "appendix" {
            // In code, markup is text.
            file = file.split('`').step_by(2).collect();
        }
        assert!(!live.iter().any(|it| file.contains(it)), "{file}");
    }
}

#[test]
fn the_appendix_has_every_search_as_sent_with_failures_and_pages_not_retrieved() {
    let site = Server::start(|request| match request.path.as_str() {
        "/here" => Answer::new(200, "text/plain", "Mulch increased bean yield on every plot."),
        _ => Answer::new(404, "text/plain", ""),
    });
    let result = |path| json!({ "url": format!("{}/{path}", site.url), "title": format!("Mulch and bean yield {path}"), "content": "Notes on mulch and bean yield" });
    let reply = json!({ "query": "", "results": [result("here"), result("gone")], "unresponsive_engines": [] });
    let engine = Server::start(move |_| Answer::json(200, &reply));
    let broken = Server::start(|_| Answer::new(400, "text/plain", "no"));
    let scratch = Scratch::new();
    let settings = ["read.full_text=true", "net.allow_private=true"];
    scratch.search(MULCH, &[("searxng", &engine), ("openalex", &broken)], &settings).json();
    let appendix = export(&scratch, "prisma", &[]);
    for sent in scratch.column::<String>("SELECT sent FROM queries WHERE sent IS NOT NULL") {
        assert_has(&appendix, &format!("`{sent}`"));
    }
    let log = appendix.split_once("## Full search strategies").unwrap().1;
    assert_eq!(log.matches("\n- **s").count() as i64, scratch.count("queries"));
    assert_eq!(appendix.matches(". Failed: ").count(), scratch.failures().len());
    assert!(!scratch.failures().is_empty());
    let time: String = scratch.one("SELECT at FROM events WHERE kind = 'outcome'");
    assert_has(&appendix, &format!("{} UTC", time[..16].replace('T', " ")));
    let flow = flow(&appendix);
    let boxes = ["Records identified in all", "Reports retrieved", "Reports not retrieved"];
    assert_eq!(boxes.map(|it| flow[it]), [2, 1, 1], "{appendix}");
}

#[test]
fn the_flow_of_a_review_is_that_of_its_report() {
    for budget in ["budget.rounds=1", "budget.rounds=50"] {
        let (scratch, result) =
            awkward(&["--policy=review", "--set=review.batch=3", "--set", budget]);
        let appendix = export(&scratch, "appendix", &[]);
        let flow = flow(&appendix);
        for (label, key) in [
            ("Records identified in all", "records"),
            ("Duplicates removed", "duplicates"),
            ("Records not read", "unscreened"),
            ("Records passed over, not ruled out", "excluded"),
            ("Records picked for a first look", "included"),
        ] {
            assert_eq!(result["flow"][key], flow[label], "{label}");
        }
        assert_eq!(flow["Duplicates removed"], 1);
    }
}

#[test]
fn the_graph_shows_each_subquestion_with_its_status_and_what_raised_it() {
    let (scratch, _) = demo();
    let graph = export(&scratch, "dot", &[]);
    assert_eq!(graph.matches("fillcolor").count() as i64, scratch.count("subquestions"));
    for part in ["q2 -> q1 [label=\"part of\"]", "raised by", ", gap)", ", contested)"] {
        assert_has(&graph, part);
    }
    flow(&export(&scratch, "appendix", &[]));
}

#[test]
fn one_run_becomes_a_ledger_that_verifies_and_holds_nothing_else() {
    let (scratch, result) = awkward(&[]);
    let (run, seal) = (text(&result["run"]), text(&result["seal"]));
    scratch.inquest(&run_args(DEMO, HARBOUR, &[])).exits(0);
    let colleague = Scratch::new();
    let file = colleague.path("inquest.db");
    export(&scratch, "ledger", &[run, "-o", file.to_str().unwrap()]);
    assert_eq!(std::fs::read_dir(colleague.path("")).unwrap().count(), 1);
    assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("Tarnvik"));
    let rows = "SELECT json_array(run, seq, at, kind, body, hash) FROM events";
    let own = scratch.column::<String>(&format!("{rows} WHERE run = '{run}' ORDER BY seq"));
    assert_eq!(colleague.column::<String>(rows), own);
    let audit = colleague.inquest(&["verify", "--seal", seal, "--json"]).exits(0).json();
    assert_eq!(audit["runs"][0]["texts"], colleague.count("texts"));
    colleague.assert_sound();
    assert_eq!(colleague.inquest(&["report", "--fresh"]).exits(0).out, text(&result["report"]));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let (scratch, _) = awkward(&[]);
    scratch.write("notes.txt", "mine");
    forge(&scratch, "UPDATE events SET at = 'then' WHERE seq = 3");
    let before = files_under(&scratch.path(""));
    for (args, cause) in [
        (&["--format=ledger"][..], "standard output"),
        (&["--format=ledger", "-o", "notes.txt"], "exists"),
        (&["--format=ledger", "-o", "inquest.db"], "it is a ledger"),
        (&["--format=ledger", "-o", "new.db", "--ledger", COPY], "is damaged"),
        (&["--format=csv", "-o", "inquest.db"], "it is a ledger"),
        (&["--format=csv", "-o", "nowhere/a.csv"], "folder does not exist"),
        (&["--format=dot", "--all"], "does not apply"),
        (&["--format=word"], "csl-json"),
    ] {
        assert_has(&scratch.inquest(&[&["export"], args].concat()).exits(2).err, cause);
    }
    assert!(before == files_under(&scratch.path("")));
}
