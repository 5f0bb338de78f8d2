//! Looking into a ledger, and where input and output go.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

#[test]
fn show_takes_every_kind_of_id() {
    let (scratch, _) = demo();
    let show = |id: &str| scratch.inquest(&["show", id]).exits(0);
    let id = |rows: &str| scratch.one::<String>(&format!("SELECT id FROM {rows}"));

    let claim = show(&id("claims WHERE quote LIKE '%Ostmere%'")).out;
    assert_has(&claim, "headquartered in Ostmere");
    assert_has(&claim, "began as a repair yard");
    assert_has(&show(&id("subquestions WHERE text LIKE 'How much%'")).out, "gap");
    assert_has(
        &show(&id("queries WHERE text LIKE '%Brightwater%'")).out,
        "Brightwater Marine (invented)",
    );
    assert_eq!(show("e1").json()["body"]["question"], DEMO);

    let source = id("sources WHERE key = 'study-3'");
    let by_key = show("study-3").out;
    assert_has(&by_key, "lorries queue all day");
    assert_eq!(show(&source).out, by_key);
    assert_eq!(show(&source[..8]).out, by_key);
}

#[test]
fn runs_lists_each_run_and_a_prefix_picks_one() {
    let (scratch, first) = demo();
    let second = scratch.inquest(&run_args("Do quokkas yodel?", HARBOUR, &[])).exits(1).json();
    let runs = scratch.inquest(&["runs", "--json"]).exits(0).json();
    let table = scratch.inquest(&["runs"]).exits(0).out;
    assert_eq!(list(&runs).len(), 2);
    for (row, result) in list(&runs).iter().zip([&first, &second]) {
        assert_eq!(row["run"], result["run"]);
        assert_eq!(row["status"], "finished");
        assert_eq!(row["stopped_by"], result["stop"]["rule"]);
        assert_eq!(row["claims"], list(&result["claims"]).len());
        let prefix = &text(&result["run"])[..8];
        assert_has(&table, prefix);
        assert_eq!(scratch.inquest(&["report", prefix]).exits(0).out, result["report"]);
    }
    assert_eq!(scratch.inquest(&["report"]).exits(0).out, second["report"]);
}

#[test]
fn log_as_json_prints_every_event() {
    let (scratch, _) = demo();
    let log = scratch.inquest(&["log", "--json"]).exits(0).out;
    let hash =
        |line| text(&serde_json::from_str::<serde_json::Value>(line).unwrap()["hash"]).to_owned();
    let stored: Vec<String> = scratch.column("SELECT hash FROM events ORDER BY seq");
    assert_eq!(Vec::from_iter(log.lines().map(hash)), stored);
}

#[test]
fn the_question_may_come_from_standard_input_and_the_result_go_to_a_file() {
    let scratch = Scratch::with(&trials(3));
    scratch.write("question.txt", format!("{MULCH}\n"));
    let mut command = scratch.command(&run_args("-", "corpus", &[]));
    command.args(["-o", "out.json", "--today", "2020-02-29"]);
    command.stdin(std::fs::File::open(scratch.path("question.txt")).unwrap());
    assert_eq!(Ran::from(command.output().unwrap()).exits(0).out, "");
    assert_has(&std::fs::read_to_string(scratch.path("out.json")).unwrap(), MULCH);
    assert_eq!(scratch.one::<String>("SELECT today FROM runs"), "2020-02-29");
}

#[test]
fn a_closed_output_pipe_is_no_error() {
    let (scratch, _) = demo();
    for args in [vec!["log"], vec!["report"], vec!["why"], run_args(DEMO, HARBOUR, &[])] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(scratch.command(&args).stdout(writer).output().unwrap()).exits(0);
        assert!(!ran.err.contains("error"), "{}", ran.err);
    }
    assert_eq!(scratch.count("reports"), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_over_a_corpus_needs_no_certificates() {
    let mut scratch = Scratch::new();
    scratch.write("none/empty.crt", "");
    scratch.set("SSL_CERT_FILE", scratch.path("none/empty.crt"));
    scratch.set("SSL_CERT_DIR", scratch.path("none"));
    scratch.inquest(&run_args(SHORE, HARBOUR, &[])).exits(0);
}
