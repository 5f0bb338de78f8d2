//! Reading a report in the app: quotes in place, follow-ups, and one state in every view.

use crate::common::app::App;
use crate::common::*;
use crate::corpora::MULCH;
use crate::documents::{page, pdf};
use crate::grid::part;
use crate::harness::*;
use serde_json::{Value, json};

const KILNS: &str = "How big was the electric kiln market in 2025?";
const SIZES: [&str; 3] = [
    "Our panel shows that the electric kiln market totalled €1.26 billion in 2025.",
    "In 2025, the market for electric kilns stood at roughly EUR 1.3bn.",
    "We estimate the 2025 electric kiln market at 1,260 million euros.",
];
const FINDING: &str = "Mulch increased bean yield by a third on the invented terraces.";

fn address(result: &Value) -> String {
    format!("/runs/{}/", text(&result["run"]))
}

fn groups(pattern: &str, text: &str) -> Vec<String> {
    let pattern = regex::Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|it| it[1].to_string()).collect()
}

/// The titles in a list of sources, in its order.
fn listed(report: &str) -> Vec<String> {
    groups(r"(Invented page \d)", report.rsplit_once("Sources").unwrap().1)
}

#[test]
fn every_view_and_download_shows_one_state_after_a_correction() {
    for flag in ["--overrule", "--exclude"] {
        let record = |(at, text): (usize, &&str)| json!({ "id": format!("p{at}"), "title": format!("Invented page {at}"), "text": text, "url": format!("https://site{at}.example/page"), "date": "2026-03-01" });
        let scratch = Scratch::with(&Vec::from_iter(SIZES.iter().enumerate().map(record)));
        let market = vec!["--policy", "market", "--today", "2026-06-01"];
        let first = scratch.inquest(&[run_args(KILNS, "corpus", &[]), market].concat()).json();
        let (app, run) = (App::serve(&scratch), address(&first));
        let get = |rest: &str| app.get(&format!("{run}{rest}")).body;
        assert_has(&get("figures"), "<td>triangulated</td>");
        let gone = listed(text(&first["report"])).remove(0);
        let key = gone.replace("Invented page ", "p");
        scratch.inquest(&["steer", flag, &key]).exits(0);

        let out = |args: &[&str]| scratch.inquest(args).exits(0).out;
        let download = |format: &str| get(&format!("download?format={format}"));
        for format in ["md", "html", "json"] {
            assert_eq!(download(format), out(&["report", "--format", format]), "{format}");
        }
        for format in ["csv", "ris", "bibtex", "appendix"] {
            assert_eq!(download(format), out(&["export", "--format", format]), "{format}");
        }
        out(&["report", "-o", "report.docx"]);
        let (word, markdown) = (part(&scratch, "report.docx", "word/document.xml"), download("md"));
        assert_eq!(
            download("docx"),
            String::from_utf8_lossy(&std::fs::read(scratch.path("report.docx")).unwrap())
        );
        let cited = listed(&markdown);
        assert!(cited.len() == 2 && !cited.contains(&gone), "{markdown}");
        let html = download("html");
        let html = html.split("<section class=\"appendix\"").next().unwrap();
        for view in [&*markdown, html, &word, &get(""), &get("figures")] {
            assert_eq!(listed(view), cited, "{view}");
            assert_has(view, "unconfirmed");
            assert!(!view.replace("is triangulated when", "").contains("triangulated"), "{view}");
        }

        let now: Value = serde_json::from_str(&download("json")).unwrap();
        assert_eq!(now["report"], markdown);
        assert!(list(&now["figures"]).iter().all(|it| it["verdict"] == "unconfirmed"));
        assert_has(&get(""), text(&now["seal"]));
        scratch.inquest(&["verify", "--seal", text(&now["seal"])]).exits(0);
        let [table, ris, bibtex] = ["csv", "ris", "bibtex"].map(download);
        for (number, title) in (1..).zip(&cited) {
            let source = list(&now["sources"]).iter().find(|it| it["title"] == *title).unwrap();
            assert_eq!(source["reference"], number);
            let row = table.lines().find(|it| it.contains(title)).unwrap();
            assert!(row.ends_with(&format!(",\"{number}\"")), "{row}");
            for (file, start) in [(&ris, "TY  - "), (&bibtex, "\n@")] {
                let entry = file.split(start).find(|it| it.contains(text(&source["id"])));
                assert_has(entry.unwrap(), &format!("Number {number} in the report."));
            }
        }
        let source = list(&now["sources"]).iter().find(|it| it["title"] == gone).unwrap();
        assert_eq!((&source["reference"], &source["relevant"]), (&Value::Null, &json!(false)));
        assert!([table, ris, bibtex].iter().all(|it| !it.contains(text(&source["id"]))));
        assert_has(&get("sources"), "irrelevant 1");
        assert_has(&get("graph"), &format!("node {}", text(&now["subquestions"][0]["status"])));
        assert_has(&download("appendix"), "| Records included | 2 |");
        scratch.assert_sound();

        if flag == "--overrule" {
            scratch.inquest(&["steer", flag, &key]).exits(0);
            assert_has(&get("figures"), "<td>triangulated</td>");
            assert_eq!(out(&["report"]).lines().next(), text(&first["report"]).lines().next());
        }
    }
}

#[test]
fn a_briefs_tables_lose_an_excluded_source_at_once() {
    let scratch = Scratch::new();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");
    let asked = "Analyse the frost sensor market: size, competitors and trends.";
    let market = vec!["--policy", "market", "--today", "2026-06-01"];
    let first = scratch.inquest(&[run_args(asked, corpus, &[]), market].concat()).json();
    let tabled = groups(r#""claim":"(c\d+)""#, &first["tables"].to_string());
    scratch.inquest(&["steer", "--exclude", &tabled[0]]).exits(0);
    let now = scratch.inquest(&["report", "--format=json"]).exits(0).json();
    let shown = json!([now["tables"], now["figures"], now["series"], now["calculations"]]);
    let cited = groups(r#""(c\d+)""#, &shown.to_string());
    assert!(!cited.is_empty() && !cited.contains(&tabled[0]), "{shown}");
    assert_has(text(&now["report"]), "a quote behind it was withdrawn");
}

#[test]
fn a_grids_files_lose_an_excluded_source_at_once() {
    let filing = include_str!("../../fixtures/documents/ferry-10-k.html");
    let scratch = Scratch::new();
    scratch.write("corpus/tarnvik.html", filing);
    let other = filing.replace("Tarnvik", "Ostmere").replace("ZZTF", "ZZOL");
    scratch.write("corpus/ostmere.html", other.replace("4,210", "987"));
    let rows = ["--row=Tarnvik Ferries", "--row=Ostmere Ferries", "--ask=revenue"];
    let table = [&["table", "--corpus=corpus", "--mind=lexical", "--json"], &rows[..]].concat();
    let (app, run) = (App::serve(&scratch), address(&scratch.inquest(&table).exits(0).json()));
    let views = || {
        scratch.inquest(&["export", "-o", "grid.xlsx"]).exits(0);
        let file = String::from_utf8_lossy(&std::fs::read(scratch.path("grid.xlsx")).unwrap())
            .into_owned();
        assert_eq!(app.get(&format!("{run}download?format=xlsx")).body, file);
        let pages =
            ["", "table", "download?format=csv", "download?format=md", "download?format=html"];
        let pages = pages.map(|rest| app.get(&format!("{run}{rest}")).body);
        let sheet = part(&scratch, "grid.xlsx", "xl/worksheets/sheet1.xml");
        let has_it = |view: &String| {
            view.contains("987,000") || view.contains("987000") || view.contains("$987")
        };
        Vec::from_iter(pages.iter().chain([&sheet]).map(has_it))
    };
    assert_eq!(views(), [true; 6]);
    scratch.inquest(&["steer", "--exclude", "ostmere.html"]).exits(0);
    assert_eq!(views(), [false; 6]);
}

#[test]
fn the_report_links_to_pages_and_names_no_command() {
    let scratch = Scratch::new();
    scratch.write("corpus/odd.csv", "alpha,beta\n1,2\n");
    scratch.write("corpus/note.txt", FINDING);
    let asked = format!("{MULCH} {DEMO}");
    let result = scratch.ask(&asked, &["budget.queries=1"]).json();
    assert_has(text(&result["report"]), "`inquest resume ");
    let page = App::serve(&scratch).get(&address(&result)).body;
    let article = &page[page.find("<article").unwrap()..];
    assert!(!article.contains("inquest ") && !article.contains(" --"), "{article}");
    assert_has(article, &format!("href=\"{}stop\">raise the limits", address(&result)));
}

#[test]
fn a_pdf_is_shown_only_while_it_is_this_users_and_unchanged() {
    let mut scratch = Scratch::new();
    let paper = |finding| {
        pdf(&[page(&[(72, 700, 10, "An invented paper.")]), page(&[(72, 700, 10, finding)])], "")
    };
    scratch.write("corpus/paper.pdf", paper(FINDING));
    let result = scratch.ask(MULCH, &[]).exits(0).json();
    let (run, claim) = (address(&result), &result["claims"][0]);
    let quote = format!("{run}quotes/{}", text(&claim["id"]));
    let file = format!("{run}pdf/{}", text(&claim["source"]));
    let is_shown = |app: &App| {
        assert_has(&app.get(&quote).body, &format!("href=\"{file}#page=2\""));
        let served = app.get(&file);
        assert_has(&served.head, "content-type: application/pdf");
        assert_eq!(served.body.as_bytes(), paper(FINDING));
    };
    let is_refused = |app: &App, why: &str| {
        for page in [app.get(&quote).body, app.get(&file).body] {
            assert!(page.contains(why) && !page.contains("#page="), "{page}");
        }
    };
    let app = App::serve(&scratch);
    is_shown(&app);
    assert_eq!(app.send(&format!("GET {file}"), &[format!("Host: {}", app.host)], "").status, 401);
    assert_eq!(app.get(&format!("{run}pdf/paper.pdf")).status, 404);
    scratch.write("corpus/paper.pdf", paper("Mulch did nothing for the invented beans."));
    is_refused(&app, "has changed since it was read");
    std::fs::remove_file(scratch.path("corpus/paper.pdf")).unwrap();
    is_refused(&app, "is not among the run");
    scratch.write("corpus/paper.pdf", paper(FINDING));
    is_shown(&app);

    scratch.set("XDG_DATA_HOME", scratch.path("other-data"));
    scratch.set("INQUEST_CACHE", scratch.path("other-cache"));
    let stranger = App::serve(&scratch);
    is_refused(&stranger, "set up by someone else");
    let refused = stranger.post(&format!("{run}ask"), &[("question", "And for peas?")]);
    assert_has(&refused.body, "set up by someone else");
    assert_has(&refused.body, "value=\"And for peas?\"");
    assert_eq!(scratch.count("runs"), 1);
}

#[test]
fn a_follow_up_that_is_sent_twice_is_asked_once() {
    let (scratch, result) = demo();
    let (app, run) = (App::serve(&scratch), address(&result));
    let ask = |question| app.post(&format!("{run}ask"), &[("question", question), ("listed", "0")]);
    assert_has(&ask(" ? ").body, "Type what you want to know.");
    let [next, again] = [SHORE; 2].map(|question| ask(question).leads_to());
    assert_eq!(next, again);
    assert_has(&app.settled(&next), &format!("A follow-up to <a href=\"{run}\""));
    assert_eq!(ask(SHORE).leads_to(), next);
    assert_has(&app.get(&run).body, &format!("<a href=\"{next}\">{SHORE}</a>"));
    assert_eq!(scratch.count("runs"), 2);
}
