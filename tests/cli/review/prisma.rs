//! A review's flow diagram, methods and exports agree in every state. The records are invented.

use super::*;
use crate::common::app::App;
use std::collections::HashMap;
use std::io::Read;

const HOSTILE: &str = "=1+1 <b>& \"lakes\"";

fn ris(numbers: std::ops::Range<usize>, database: &str) -> String {
    let entry = |number| {
        let record = record(number);
        let kind = if number == 5 { "Retracted Publication" } else { "Journal Article" };
        format!(
            "TY  - JOUR\nID  - r{number}\nTI  - {}\nAB  - {}\nDO  - 10.5555/r{number}\nM3  - {kind}\nDB  - {database}\nER  - \n\n",
            text(&record["title"]),
            text(&record["text"])
        )
    };
    numbers.map(entry).collect()
}

/// Two exports that share two of eight records, for Ana and Ben to screen.
fn begun(more: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/a.ris", ris(0..6, "Embase"));
    scratch.write("corpus/b.ris", ris(4..8, "Scopus"));
    let team = ["--judge=human", "--set", r#"review.screeners=["Ana","Ben"]"#];
    scratch.inquest(&args(&[&team, more].concat())).exits(3);
    scratch
}

fn review(scratch: &Scratch, words: &str, reason: &str) -> Ran {
    let words = ["review"].into_iter().chain(words.split(' '));
    let reason = ["--reason", reason].into_iter().filter(|_| !reason.is_empty());
    scratch.inquest(&Vec::from_iter(words.chain(reason)))
}

fn attach(scratch: &Scratch, key: &str) -> Ran {
    scratch.write(&format!("{key}.txt"), format!("The invented full text of study {key}.\n"));
    review(scratch, &format!("attach {key}.txt --to {key}"), "")
}

fn export(scratch: &Scratch, words: &str) -> String {
    scratch.inquest(&Vec::from_iter(["export"].into_iter().chain(words.split(' ')))).exits(0).out
}

fn rows(scratch: &Scratch) -> Vec<HashMap<String, String>> {
    let table = export(scratch, "--format=records");
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn part(scratch: &Scratch, file: &str, name: &str) -> String {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(scratch.path(file)).unwrap()).unwrap();
    let mut xml = String::new();
    zip.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

/// Checks the sums, and that each count is the number of such rows in the exports.
#[track_caller]
fn checked_flow(scratch: &Scratch) -> Value {
    let flow = scratch.inquest(&["report", "--format=json"]).exits(0).json()["flow"].take();
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let sum =
        |tallies: &Value| list(tallies).iter().map(|it| number(&it["records"])).sum::<usize>();
    let (first, second) =
        (|name: &str| number(&flow[name]), |name: &str| number(&flow["full_text"][name]));
    let has_second = !flow["full_text"].is_null();
    assert_eq!(sum(&flow["databases"]), first("records"), "{flow}");
    assert_eq!(first("duplicates") + first("unscreened") + first("screened"), first("records"));
    let passed = if has_second { second("sought") } else { first("included") };
    assert_eq!(
        first("excluded") + first("awaiting") + first("conflicts") + passed,
        first("screened")
    );
    if has_second {
        assert_eq!(second("not_retrieved") + second("assessed"), second("sought"));
        let left = second("excluded") + second("awaiting") + second("conflicts");
        assert_eq!(left + first("included"), second("assessed"), "{flow}");
        assert_eq!(sum(&flow["full_text"]["reasons"]), second("excluded"));
    }
    let rows = rows(scratch);
    assert_eq!(rows.len(), first("screened"));
    let entries = |words| export(scratch, words).matches("\nER  - ").count();
    assert_eq!(entries("--format=ris"), first("included"));
    assert_eq!(entries("--format=ris --excluded"), first("excluded") + second("excluded"));
    if flow["provisional"] == false {
        for (decision, name) in [
            ("excluded", "excluded"),
            ("awaiting", "awaiting"),
            ("in conflict", "conflicts"),
            ("not retrieved", "not_retrieved"),
        ] {
            let at = |stage| {
                rows.iter().filter(|it| it["decision"] == decision && it["stage"] == stage).count()
            };
            assert_eq!((at("title and abstract"), at("full text")), (first(name), second(name)));
        }
    }
    flow
}

#[test]
fn the_counts_add_up_after_any_answers() {
    for seed in [1_u64, 2] {
        let mut state = seed;
        let mut pick = |choices: &[&'static str]| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            choices[(state >> 33) as usize % choices.len()]
        };
        let scratch = begun(&["--set=review.batch=5", "--known=r0"]);
        let mut taken = 0;
        for step in 0..48 {
            let key = pick(&["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7"]);
            let verdict = pick(&["include", "include", "maybe", "exclude", "exclude", "none"]);
            let stage =
                if step < 24 { "abstract" } else { pick(&["abstract", "full-text", "full-text"]) };
            let reason = pick(&["", "wrong design", "Wrong design.", "too short"]);
            let ran = match pick(&["Ana", "Ben", "Ana", "Ben", "adjudicate", "attach"]) {
                "attach" if step >= 24 => attach(&scratch, key),
                "attach" | "adjudicate" => {
                    review(&scratch, &format!("adjudicate {key} {verdict} --stage {stage}"), reason)
                }
                name => review(
                    &scratch,
                    &format!("vote {key} {verdict} --stage {stage} --as {name}"),
                    reason,
                ),
            };
            // An answer for a record that has not reached its stage is refused.
            assert!(matches!(ran.code, Some(0 | 2)) && !ran.err.contains("Usage:"), "{}", ran.err);
            taken += usize::from(ran.code == Some(0));
            if step % 6 == 5 {
                assert_eq!(checked_flow(&scratch)["records"], 10, "seed {seed}, step {step}");
            }
        }
        assert!(taken > 15, "seed {seed}: only {taken} answers were taken");
    }
}

/// Four pass on their abstracts. Of those, one has no full text and one is excluded on it.
fn screened_to_the_end() -> Scratch {
    let scratch = begun(&["--set=review.batch=8"]);
    for number in 0..8 {
        let [ana, ben] =
            [number >= 4, number >= 3].map(|it| if it { "include" } else { "exclude" });
        review(&scratch, &format!("vote r{number} {ana} --as Ana"), "").exits(0);
        review(&scratch, &format!("vote r{number} {ben} --as Ben"), "").exits(0);
    }
    let open = checked_flow(&scratch);
    assert_eq!((&open["conflicts"], &open["finished"]), (&json!(1), &json!(false)));
    review(&scratch, "adjudicate r3 exclude --as Cy", "no reeds").exits(0);
    attach(&scratch, "r4").exits(0);
    attach(&scratch, "r5").exits(0);
    attach(&scratch, "r6").exits(0);
    assert_eq!(checked_flow(&scratch)["included"], 4, "a file decides nothing");
    for (key, verdict, reason) in
        [("r4", "exclude", HOSTILE), ("r5", "include", ""), ("r6", "include", "")]
    {
        for name in ["Ana", "Ben"] {
            review(
                &scratch,
                &format!("vote {key} {verdict} --stage full-text --as {name}"),
                reason,
            )
            .exits(0);
        }
    }
    let told = scratch.inquest(&["export", "--format=ris"]).exits(0).err;
    assert_has(&told, "1 full text to find or to mark");
    assert_has(&told, "2 of the 4 records");
    review(&scratch, "missing --not-retrievable r7", "").exits(0);
    scratch
}

#[test]
fn a_note_is_no_reason_of_its_own() {
    let scratch = screened_to_the_end();
    for (key, name, why) in [
        ("r5", "Ana", "Wrong outcome: only depth"),
        ("r5", "Ben", "wrong outcome"),
        ("r6", "Ana", "wrong outcome"),
        ("r6", "Ben", "wrong outcome: see: table 2"),
    ] {
        review(&scratch, &format!("vote {key} exclude --stage full-text --as {name}"), why)
            .exits(0);
    }
    let reasons = checked_flow(&scratch)["full_text"]["reasons"].take();
    assert_eq!(reasons[0], json!({ "name": "wrong outcome", "records": 2 }));
    assert_eq!(
        scratch.column::<String>("SELECT note FROM votes WHERE note <> '' ORDER BY seq"),
        ["only depth", "see: table 2"]
    );
    assert_has(&export(&scratch, "--format=records"), "exclude: wrong outcome: only depth");
}

#[test]
fn a_quote_stands_in_the_report_and_in_sql_only_while_its_record_is_included() {
    let scratch = begun(&["--set=review.batch=8"]);
    for (words, stands) in [
        ("vote r5 include --as Ana", false),
        ("vote r5 include --as Ben", true),
        ("vote r5 exclude --as Ben", false),
        ("vote r5 maybe --as Ana", false),
        ("adjudicate r5 include", true),
        ("vote r5 include --as Ana", false),
        ("vote r5 include --as Ben", true),
        ("vote r5 none --as Ana", false),
    ] {
        review(&scratch, words, "").exits(0);
        assert_eq!(scratch.count("claims WHERE NOT withdrawn") == 1, stands, "{words}");
        assert_eq!(scratch.inquest(&["report"]).exits(0).out.contains('“'), stands, "{words}");
    }
    scratch.assert_sound();
}

#[test]
fn every_output_shows_both_stages_and_keeps_a_typed_reason_as_text() {
    let scratch = screened_to_the_end();
    assert_eq!(checked_flow(&scratch)["finished"], true);
    let report = scratch.inquest(&["report"]).exits(0).out;
    for phrase in [
        "Embase (n = 6); Scopus (n = 4)",
        "Duplicate records removed (n = 2)",
        "Records excluded (n = 4)",
        "Reports not retrieved (n = 1)",
        "**Reports of included studies (n = 2)**: Of these, retracted (n = 1)",
        "agreed on 7 of the 8 records that both screened (Cohen's kappa 0.75)",
        "Adjudication settled 1 record, by Cy.",
        "## Excluded on their full text",
    ] {
        assert_has(&report, phrase);
    }
    assert!(!report.contains("unfinished") && !report.contains("<b>"), "{report}");
    let rows = rows(&scratch);
    let row = |key| rows.iter().find(|it| it["doi"] == format!("10.5555/{key}")).unwrap();
    assert_eq!(row("r4")["reason"], format!("'{HOSTILE}"));
    let answers =
        ["Ana", "Ben", "adjudication"].map(|it| &row("r3")[&format!("title and abstract: {it}")]);
    assert_eq!(answers, ["exclude", "include", "exclude: no reeds (Cy)"]);
    assert_has(&export(&scratch, "--format=ris --excluded"), &format!("N1  - Reason: {HOSTILE}"));
    for words in ["-o flow.svg", "-o all.xlsx", "--format=methods -o methods.docx", "-o in.ris"] {
        export(&scratch, words);
    }
    let picture = std::fs::read_to_string(scratch.path("flow.svg")).unwrap();
    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    for drawn in [&picture, &page, &part(&scratch, "methods.docx", "word/document.xml")] {
        assert_has(drawn, "Reports sought for retrieval (n\u{a0}=\u{a0}4)");
        assert_has(drawn, "=1+1 &lt;b&gt;&amp;");
    }
    let sheets =
        [1, 2, 3].map(|it| part(&scratch, "all.xlsx", &format!("xl/worksheets/sheet{it}.xml")));
    assert!(sheets.iter().all(|it| !it.contains("<f>")));
    assert_eq!(sheets.map(|it| it.matches("<row ").count() - 1), [2, 5, 1]);

    // The included records can be a corpus, and nothing else that was written is evidence.
    scratch.write("kept/all.csv", export(&scratch, "--format=records"));
    scratch.write("kept/methods.md", export(&scratch, "--format=methods"));
    scratch.write("kept/report.md", report);
    for name in ["flow.svg", "all.xlsx", "methods.docx", "in.ris"] {
        scratch.write(&format!("kept/{name}"), std::fs::read(scratch.path(name)).unwrap());
    }
    let index = scratch.inquest(&["index", "kept", "--json"]).exits(0).json();
    assert_eq!(index["documents"], 2, "{index}");

    review(&scratch, "adjudicate r6 exclude --stage full-text", "too short").exits(0);
    assert_has(&scratch.inquest(&["report"]).exits(0).out, "Reports of included studies (n = 1)");
}

#[test]
fn a_paused_review_has_a_report_that_unblinds_nobody() {
    let scratch = begun(&["--set=review.batch=8"]);
    review(&scratch, "vote r1 exclude --as Ana", "a private doubt").exits(0);
    assert_eq!(checked_flow(&scratch)["awaiting"], 1);
    let result = scratch.inquest(&["report", "--format=json"]).exits(0).json();
    let report = text(&result["report"]);
    assert_has(
        report,
        "unfinished.** The counts will change: 7 records not yet screened, 1 record awaiting",
    );
    assert!(!report.contains("automation"), "{report}");
    scratch.inquest(&["verify", "--seal", text(&result["seal"])]).exits(0);
    assert_eq!(rows(&scratch)[0]["title and abstract: Ana"], "answered");
    let references = scratch.inquest(&["export", "--format=ris", "--all"]).exits(0);
    assert_has(&references.err, "This review is unfinished.");
    assert!(!references.out.contains("private doubt"));

    let (app, run) = (App::serve(&scratch), text(&result["run"]));
    let page = app.get(&format!("/runs/{run}/report")).body;
    assert_has(&page, "Records awaiting another screener");
    let links = Vec::from_iter(page.split('"').filter(|it| it.contains("/download?")));
    assert!(links.len() > 10, "{page}");
    for link in links {
        assert_eq!(app.get(&link.replace("&amp;", "&")).status, 200, "{link}");
    }
}

#[test]
fn only_the_recall_test_marks_records_as_ineligible() {
    for (setting, label) in [
        ("stop.recall.target=0.8", "Records marked as ineligible by automation tools"),
        ("budget.sources=12", "Records left unread when screening was ended early"),
    ] {
        let scratch = collection(200);
        let result = by_labels(&scratch, &["--set", setting]).exits(0).json();
        let left = checked_flow(&scratch)["unscreened"].take();
        assert_has(text(&result["report"]), &format!("{label} (n = {left})"));
        assert_has(text(&result["report"]), "came from a file of labels.");
    }
}

#[test]
fn a_first_look_and_a_search_have_no_diagram() {
    let old = crate::format_1::FORMAT_1.copy_of("review");
    assert_eq!(checked_flow(&old)["provisional"], true);
    assert!(rows(&old).iter().all(|it| it["decision"].ends_with("by a program")));
    assert!(!old.inquest(&["report", "--fresh"]).exits(0).out.contains("PRISMA"));
    assert_has(&old.inquest(&["export", "-o", "flow.svg"]).exits(2).err, "nobody has screened");
    assert_has(&demo().0.inquest(&["export", "--format=methods"]).exits(2).err, "Name a review");
}
