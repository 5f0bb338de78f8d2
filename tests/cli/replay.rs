//! The ledger alone gives the decisions and the report again.

use crate::common::*;
use crate::corpora::*;
use crate::forge::*;
use crate::harness::*;

#[test]
fn replay_agrees_with_an_honest_record() {
    let (scratch, result) = demo();
    let replay = scratch.inquest(&["replay", "--json"]).exits(0).json();
    assert_eq!(replay["matches"], true);
    assert_eq!(replay["decisions"], scratch.count("decisions"));
    assert_eq!(replay["stop"]["rule"], result["stop"]["rule"]);
}

#[test]
fn a_smaller_budget_names_the_claims_that_would_be_missing() {
    let (scratch, full) = demo();
    let before = files_under(&scratch.path(""));
    let replay = scratch.inquest(&["replay", "--set", "budget.rounds=1", "--json"]).exits(0).json();
    assert_eq!(replay["stop"], serde_json::json!({ "rule": "budget", "round": 1 }));
    let short = Scratch::new().inquest(&run_args(DEMO, HARBOUR, &["budget.rounds=1"])).json();
    let lacking = list(&full["claims"]).iter().filter(|it| !list(&short["claims"]).contains(it));
    assert_eq!(list(&replay["missing_claims"]), Vec::from_iter(lacking.cloned()));
    assert_has(&scratch.inquest(&["replay", "--set", "budget.rounds=1"]).exits(0).out, "Ostmere");
    assert!(files_under(&scratch.path("")) == before, "replay changed a file");
}

#[test]
fn an_answer_past_the_record_points_to_resume() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &["budget.rounds=1"]).exits(0);
    let replay = scratch.inquest(&["replay", "--set", "budget.rounds=5", "--json"]).exits(0).json();
    assert_eq!(replay["past_record"], true);
    let words = scratch.inquest(&["replay", "--set", "budget.rounds=5"]).exits(0).out;
    assert_has(&words, "inquest resume");
}

#[test]
fn a_setting_that_would_have_changed_the_searches_is_refused() {
    let (scratch, _) = demo();
    let refused = scratch.inquest(&["replay", "--set", "search.results=3"]).exits(2);
    assert_has(&refused.err, "search.results");
    assert_has(
        &scratch.inquest(&["replay", "--set", "budget.round=1"]).exits(2).err,
        "budget.rounds",
    );
}

#[test]
fn an_altered_decision_is_caught_even_when_the_chain_is_rehashed() {
    let (scratch, _) = demo();
    let seq: i64 = scratch.one("SELECT min(seq) FROM decisions");
    for change in ["'$.stop', 'coverage'", "'$.checks[5].measures[0].value', 7", "'$.read', 99"] {
        // The report goes too, since its seal would give the forgery away.
        let sql = format!(
            "UPDATE events SET body = json_set(body, {change}) WHERE seq = {seq};
             DELETE FROM events WHERE kind = 'report'"
        );
        forge_and_rehash(&scratch, &sql);
        scratch.inquest(&["verify", "--ledger", COPY]).exits(0);
        assert_has(
            &scratch.inquest(&["replay", "--ledger", COPY]).exits(1).out,
            &format!("e{seq}"),
        );
    }
}

#[test]
fn the_ledger_file_alone_gives_the_same_output_byte_for_byte() {
    let scratch = Scratch::with(&trials_and_a_null_result());
    let printed =
        scratch.inquest(&["run", MULCH, "--corpus", "corpus", "--mind", "lexical"]).exits(0);
    let commands: [&[&str]; 7] = [
        &["report"],
        &["report", "--fresh"],
        &["report", "--format", "json"],
        &["replay"],
        &["verify"],
        &["why"],
        &["show", "c1"],
    ];
    let outputs = |scratch: &Scratch| commands.map(|args| scratch.inquest(args).exits(0).out);
    let elsewhere = Scratch::new();
    std::fs::copy(scratch.path("inquest.db"), elsewhere.path("inquest.db")).unwrap();
    let before = outputs(&scratch);
    // This deletes the corpus and the cache.
    drop(scratch);
    assert_eq!(outputs(&elsewhere), before);
    assert_eq!(before[0], printed.out);
    assert_eq!(before[1], printed.out);
}

#[test]
fn a_decision_is_replayed_by_the_rules_that_it_names() {
    let (scratch, _) = demo();
    for (change, complaint) in [
        ("json_set(body, '$.checks[3].method', 'duplicates/2')", "`duplicates/2`; upgrade"),
        ("json_remove(body, '$.checks[5]')", "lacks the rule `budget`"),
        (
            "json_set(body, '$.checks[#]', json_set(body -> '$.checks[0]', '$.rule', 'dawn', '$.method', 'dawn/1'))",
            "`dawn/1`; upgrade",
        ),
    ] {
        let sql = format!(
            "UPDATE events SET body = {change} WHERE kind = 'decision';
             DELETE FROM events WHERE kind = 'report'"
        );
        forge_and_rehash(&scratch, &sql);
        assert_has(&scratch.inquest(&["replay", "--ledger", COPY]).exits(1).out, complaint);
        scratch.inquest(&["why", "--ledger", COPY]).exits(0);
    }
}
