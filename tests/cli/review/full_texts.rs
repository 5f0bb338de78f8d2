//! Attaching full texts, and judging criteria. The papers are invented.

use crate::common::app::App;
use crate::common::*;
use crate::documents::{page, pdf};
use serde_json::{Value, json};

const TITLES: [&str; 7] = [
    "Zorvatin for migraine in harbour pilots",
    "Zorvatin and sleep among ferry crews",
    "Dose of zorvatin in lighthouse keepers",
    "Zorvatin after night shifts at sea",
    "Zorvatin after night shifts at sea",
    "Zorvatin among retired dredger captains",
    "Tariffs on imported zorvatin tablets",
];
const AUTHORS: [&str; 7] = ["Arden", "Brook", "Cole", "Dunn", "Eames", "Frost", "Gale"];

fn paper(title: &str, byline: &str, references: &str) -> Vec<u8> {
    pdf(
        &[page(&[
            (72, 720, 18, title),
            (72, 680, 10, byline),
            (72, 640, 10, "This paper is invented, and so is all that it reports."),
            (72, 600, 13, "References"),
            (72, 570, 10, references),
        ])],
        "",
    )
}

/// All records but the last have passed the first stage.
fn screened(more: &[&str]) -> Scratch {
    let record = |at: usize| {
        json!({
            "_id": format!("r{at}"), "title": TITLES[at], "authors": [format!("{}, A.", AUTHORS[at])],
            "year": 2010 + 2 * at, "doi": format!("10.5555/z{at}"), "text": format!("Invented abstract {at}."),
        })
    };
    let scratch = Scratch::with(&Vec::from_iter((0..7).map(record)));
    scratch.write(
        "labels.tsv",
        String::from_iter((0..7).map(|at| format!("q\tr{at}\t{}\n", u8::from(at < 6)))),
    );
    let args = [
        "run",
        "Does zorvatin help?",
        "--corpus=corpus",
        "--policy=review",
        "--judge=labels:labels.tsv",
    ];
    scratch.inquest(&[&args[..], more].concat());
    std::fs::create_dir(scratch.path("pdfs")).unwrap();
    for (name, title, byline, references) in [
        ("a", "A title that the journal changed", "A. Arden. doi:10.5555/z0", "doi:10.5555/z5"),
        ("b", TITLES[1], "A. Brook", "None."),
        ("Cole 2014", "Lighthouse keepers: the dose of zorvatin in use", "A. Cole", "None."),
        ("twins", TITLES[3], "A. Dunn and A. Eames", "None."),
        ("citing", "A history of dredging in the north", "A. Frost", "doi:10.5555/z5"),
        ("r5", "A history of the customs house", "H. Hale", "None."),
        ("tariffs", TITLES[6], "A. Gale", "None."),
    ] {
        scratch.write(&format!("pdfs/{name}.pdf"), paper(title, byline, references));
    }
    scratch.write("pdfs/cut.pdf", "%PDF-1.4\n1 0 obj");
    scratch
}

fn review(scratch: &Scratch, args: &[&str]) -> Ran {
    scratch.inquest(&[&["review"], args].concat())
}

fn listed(result: &Value, name: &str, fields: &[&str]) -> Vec<String> {
    let line =
        |it: &Value| Vec::from_iter(fields.iter().map(|field| text(&it[*field]))).join(" | ");
    let mut lines = Vec::from_iter(list(&result[name]).iter().map(line));
    lines.sort();
    lines
}

#[test]
fn files_are_matched_by_their_first_page_and_doubtful_ones_are_listed() {
    let scratch = screened(&[]);
    let result = review(&scratch, &["attach", "pdfs", "--json"]).exits(0).json();
    assert_eq!(
        listed(&result, "attached", &["key", "file", "matched_by"]),
        ["r0 | a.pdf | DOI", "r1 | b.pdf | title", "r2 | Cole 2014.pdf | file name"]
    );
    assert_eq!(listed(&result, "missing", &["key"]), ["r3", "r4", "r5"]);
    assert_eq!(
        listed(&result, "unmatched", &["file", "reason"]),
        [
            "citing.pdf | it matches no record that has been screened",
            "r5.pdf | it is like a record, but not surely the same work",
            "tariffs.pdf | its record has not passed the first stage",
            "twins.pdf | it fits several records",
        ]
    );
    assert_eq!(listed(&result, "unread", &["file"]), ["cut.pdf"]);
    let events = scratch.count("events");
    assert_eq!(review(&scratch, &["attach", "pdfs", "--json"]).exits(0).json(), result);
    assert_eq!(scratch.count("events"), events);

    review(&scratch, &["attach", "twins.pdf", "--to", "r3"]).exits(0);
    review(&scratch, &["detach", "r1"]).exits(0);
    review(&scratch, &["missing", "--not-retrievable", "r5", "--reason", "out of print"]).exits(0);
    assert_has(&review(&scratch, &["attach", "pdfs"]).exits(0).out, "b.pdf: it was detached");
    std::fs::remove_dir_all(scratch.path("pdfs")).unwrap();
    let result = review(&scratch, &["missing", "--json"]).exits(0).json();
    assert_eq!(listed(&result, "missing", &["key"]), ["r1", "r4"]);
    assert_eq!(result["unread"], json!([]));
    assert_eq!(listed(&result, "not_retrievable", &["key", "reason"]), ["r5 | out of print"]);
    for (args, cause) in [
        (&["attach", "nowhere"][..], "nowhere"),
        (&["attach", "b.pdf", "--to", "r6"], "has not passed the first stage"),
        (&["attach", "b.pdf", "--to", "r0"], "has a full text"),
        (&["detach", "r4"], "has no full text"),
    ] {
        assert_has(&review(&scratch, args).exits(2).err, cause);
    }
    let resumed = scratch.inquest(&["resume", "--json"]).json();
    assert_eq!(
        (&resumed["flow"]["records"], &resumed["flow"]["unscreened"]),
        (&json!(7), &json!(0))
    );
    scratch.assert_sound();
}

#[test]
fn the_app_attaches_a_folder_and_refuses_a_stale_form() {
    let scratch = screened(&[]);
    let run: String = scratch.one("SELECT run FROM events");
    let (app, url) = (App::serve(&scratch), format!("/runs/{run}/full-text"));
    assert_has(&app.get(&url).body, "missing 6");
    assert_has(&app.post(&url, &[("do", "read"), ("folder", "nowhere")]).body, "Not done");
    app.post(&url, &[("do", "read"), ("folder", "pdfs")]).leads_to();
    assert_has(&app.get(&format!("{url}?show=other+files")).body, "it fits several records");
    let id: String = scratch.one("SELECT body ->> 'record' FROM events WHERE kind = 'attachment'");
    let stale = app.post(&url, &[("do", "detach"), ("record", &id), ("seen", "not retrievable")]);
    assert_has(&stale.body, "has changed since");
    assert_has(&stale.body, "attached 3");
    app.post(&url, &[("do", "attach"), ("record", "r4"), ("file", "twins.pdf")]).leads_to();
    assert_has(&app.get(&url).body, "attached 4");
}

#[test]
fn each_criterion_gets_the_passage_that_bears_on_it_or_none() {
    let criteria = [
        "--include=randomised controlled trial",
        "--include=children",
        "--exclude=patients with kidney disease",
    ];
    let scratch = screened(&criteria);
    let (design, age) = (
        "Pilots were randomly assigned to zorvatin or placebo.",
        "Eligible pilots were aged 30 to 60 years.",
    );
    let cited = "Earlier trials were in children with kidney disease.";
    let body = format!(
        "# Invented\n\n## Introduction\n\n{cited}\n\n## Methods\n\nThe harbour is small. {age} {design}\n"
    );
    scratch.write("own.md", body);
    review(&scratch, &["attach", "own.md", "--to", "r0"]).exits(0);
    let run: String = scratch.one("SELECT run FROM events");
    let ledger = inquest_ledger::Ledger::open(&scratch.path("inquest.db")).unwrap();
    let state = inquest_engine::latest(&ledger, &run).unwrap();
    let source = state.sought().into_iter().find_map(|it| state.full_text(it)).unwrap();
    let document = source.document(ledger.text(&source.text).unwrap());
    let found = inquest_analysis::screening::criterion_passages(&document, &state.policy.review);
    let passages = Vec::from_iter(found.iter().map(|it| Some(it.passage?.of(&document.text))));
    assert_eq!(passages, [Some(design), Some(age), None]);
}
