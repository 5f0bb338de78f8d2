//! Undoing merges and settling pairs in a review.

use super::paper;
use crate::common::app::App;
use crate::common::*;
use serde_json::{Value, json};
use std::io::Write;
use std::process::Stdio;

/// `copy` is merged into `paper`, and lends it a DOI. `poster` is in doubt.
fn review(judge: &str) -> Scratch {
    let scratch = Scratch::with(&[
        paper("paper", json!({ "text": super::TEXT })),
        paper("copy", json!({ "doi": "10.5555/owls" })),
        paper("poster", json!({ "issue": "Suppl 1", "pages": "S44" })),
        json!({ "id": "voles", "title": "Voles in invented hedges" }),
    ]);
    scratch.write("labels.tsv", "q\tpaper\t1\nq\tposter\t1\n");
    let run = ["run", "Do nest boxes help owls?", "--policy", "review", "--corpus", "corpus"];
    typed(&scratch, &[&run[..], &["--judge", judge]].concat(), "");
    scratch
}

fn typed(scratch: &Scratch, args: &[&str], lines: &str) -> String {
    let mut child = scratch.command(args).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

fn duplicates(scratch: &Scratch, args: &[&str]) -> Ran {
    scratch.inquest(&[&["review", "duplicates"], args].concat())
}

fn pairs(scratch: &Scratch) -> Vec<String> {
    let line = |pair: &Value| {
        let [a, b] = [0, 1].map(|at| text(&pair["records"][at]["key"]));
        format!("{} {a} {b}", text(&pair["status"]))
    };
    list(&duplicates(scratch, &["--json"]).exits(0).json()).iter().map(line).collect()
}

/// Records, duplicates, screened and included.
fn flow(scratch: &Scratch) -> [u64; 4] {
    let flow = &scratch.inquest(&["report", "--format", "json"]).json()["flow"];
    ["records", "duplicates", "screened", "included"].map(|name| flow[name].as_u64().unwrap())
}

fn methods(scratch: &Scratch) -> String {
    scratch.inquest(&["export", "--format", "methods"]).exits(0).out
}

fn vote(scratch: &Scratch, record: &str, verdict: &str) {
    scratch.inquest(&["review", "vote", record, verdict]).exits(0);
}

#[test]
fn an_unmerged_record_is_screened_though_the_review_had_stopped() {
    let scratch = review("human");
    typed(&scratch, &["resume"], "y\ny\ny\n");
    assert_eq!(flow(&scratch), [4, 1, 3, 3]);
    assert_eq!(pairs(&scratch), ["possible paper poster", "merged paper copy"]);
    assert_has(&duplicates(&scratch, &["separate", "copy"]).exits(0).out, "1 record");
    assert_has(&duplicates(&scratch, &["separate", "paper", "copy"]).exits(2).err, "already");
    assert_has(&typed(&scratch, &["resume"], "n\n"), "10.5555/owls");
    assert_eq!(flow(&scratch), [4, 0, 4, 3]);
    assert_has(&methods(&scratch), "we undid 1 of those merges");
    assert_has(&methods(&scratch), "We did not check 1 pair");
    let included = scratch.inquest(&["export", "--format", "ris"]).exits(0).out;
    assert!(!included.contains("10.5555/owls"), "the paper gives the borrowed DOI back");
    duplicates(&scratch, &["merge", "paper", "copy"]).exits(0);
    assert_eq!(flow(&scratch), [4, 1, 3, 3]);
    scratch.inquest(&["resume"]).exits(0);
    assert_eq!(flow(&scratch), [4, 1, 3, 3]);
    scratch.inquest(&["verify"]).exits(0);
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn a_merge_keeps_the_answer_that_includes_and_its_undoing_gives_each_back() {
    let scratch = review("human");
    typed(&scratch, &["resume"], "n\nn\nn\n");
    vote(&scratch, "poster", "include");
    vote(&scratch, "paper", "exclude");
    let shown = typed(&scratch, &["review", "duplicates", "settle"], "1\n");
    assert_has(&shown, "2  12(Suppl 1):S44");
    assert_eq!(flow(&scratch), [4, 2, 2, 1]);
    assert_has(&scratch.inquest(&["export", "--format", "ris"]).exits(0).out, "SP  - 201");
    assert_has(&methods(&scratch), "merged 1 duplicate. On inspection we merged 1 further record.");
    assert_eq!(scratch.count("sources WHERE key = 'poster' AND merged_into IS NOT NULL"), 1);
    let quoted = "SELECT key FROM claims JOIN sources ON sources.id = source WHERE NOT withdrawn";
    assert_eq!(scratch.column::<String>(quoted), ["paper"]);
    duplicates(&scratch, &["separate", "poster"]).exits(0);
    assert_has(&methods(&scratch), "we kept 1 doubtful pair apart");
    assert_eq!(scratch.count("sources WHERE merged_into IS NOT NULL"), 0);
    assert_eq!(scratch.column::<String>(quoted), ["poster"]);
    assert_eq!(flow(&scratch), [4, 1, 3, 1]);
    assert_has(&scratch.inquest(&["export", "--format", "ris"]).exits(0).out, "SP  - S44");
    assert_eq!(pairs(&scratch)[0], "separate paper poster");
}

#[test]
fn a_pair_that_is_merged_before_screening_is_screened_once() {
    let scratch = review("human");
    duplicates(&scratch, &["merge", "poster", "paper"]).exits(0);
    assert_has(&duplicates(&scratch, &["merge", "poster", "owl"]).exits(2).err, "no record `owl`");
    typed(&scratch, &["resume"], "y\ny\n");
    assert_eq!(flow(&scratch), [4, 2, 2, 2]);
}

#[test]
fn labels_judge_an_unmerged_record() {
    let scratch = review("labels:labels.tsv");
    assert_eq!(flow(&scratch), [4, 1, 3, 2]);
    assert_has(
        &duplicates(&scratch, &["merge", "voles", "paper"]).exits(2).err,
        "included already",
    );
    duplicates(&scratch, &["merge", "paper", "poster"]).exits(0);
    assert_eq!(flow(&scratch), [4, 2, 2, 1]);
    assert_has(&duplicates(&scratch, &["separate", "copy"]).exits(0).out, "inquest resume");
    scratch.inquest(&["resume"]).exits(0);
    assert_eq!(flow(&scratch), [4, 1, 3, 1]);
}

#[test]
fn the_app_shows_a_pair_and_refuses_a_stale_choice() {
    let scratch = review("human");
    let pair = &duplicates(&scratch, &["--json", "--show", "possible"]).json()[0]["records"];
    let path = format!("/runs/{}/duplicates", scratch.one::<String>("SELECT run FROM events"));
    let app = App::serve(&scratch);
    assert_has(&app.get(&path).body, "<mark>1):S44</mark>");
    let [first, second] = [0, 1].map(|at| text(&pair[at]["id"]));
    let send = |verdict| {
        let fields =
            [("first", first), ("second", second), ("seen", "possible"), ("verdict", verdict)];
        app.post(&path, &fields)
    };
    assert_has(&app.get(&send("keep-second").leads_to()).body, "merged 2");
    assert_has(&send("separate").body, "are now merged");
    assert_eq!(pairs(&scratch)[0], "merged poster paper");
}

#[test]
fn decisions_and_the_answers_that_follow_come_from_another_copy() {
    let scratch = review("human");
    scratch.inquest(&["export", "--format", "ledger", "-o", "other.db"]).exits(0);
    duplicates(&scratch, &["merge", "paper", "poster"]).exits(0);
    duplicates(&scratch, &["separate", "copy", "--ledger", "other.db"]).exits(0);
    typed(&scratch, &["resume", "--ledger", "other.db"], "n\nn\nn\nn\n");
    scratch.inquest(&["review", "vote", "poster", "include", "--ledger", "other.db"]).exits(0);
    assert_has(&scratch.inquest(&["review", "merge", "other.db"]).exits(0).out, "1 settled pair");
    scratch.inquest(&["review", "merge", "inquest.db", "--ledger", "other.db"]).exits(0);
    assert_eq!(pairs(&scratch), ["merged paper poster", "separate paper copy"]);
    assert_eq!(flow(&scratch), [4, 1, 3, 1]);
    assert_eq!(scratch.count("sources"), 4);
    let listed = |ledger| duplicates(&scratch, &["--json", "--ledger", ledger]).json();
    assert_eq!(listed("other.db"), listed("inquest.db"));
}
