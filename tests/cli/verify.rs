//! `verify` notices any change to the record, and names its place.

use crate::common::*;
use crate::forge::*;
use crate::harness::*;

/// What `verify` says against a copy of the ledger that `sql` has altered.
#[track_caller]
fn faults_after(scratch: &Scratch, sql: &str) -> String {
    drop(forge(scratch, sql));
    let ran = scratch.inquest(&["verify", "--ledger", COPY]);
    assert_eq!(ran.code, Some(1), "{sql}\n{}{}", ran.out, ran.err);
    ran.out
}

/// SQL that gives `column` another fifth character, or a fifth if it has fewer.
fn one_character_of(column: &str) -> String {
    format!("{column} = substr({column}, 1, 4) || '#' || substr({column}, 6)")
}

#[test]
fn an_untouched_ledger_is_sound() {
    let (scratch, result) = demo();
    let audit =
        scratch.inquest(&["verify", "--json", "--seal", text(&result["seal"])]).exits(0).json();
    assert_eq!(audit["ok"], true);
    assert_eq!(audit["runs"][0]["events"], scratch.count("events"));
    assert_eq!(audit["runs"][0]["texts"], scratch.count("texts"));
    assert_eq!(audit["runs"][0]["claims"], scratch.count("claims"));
}

#[test]
fn a_changed_character_in_any_column_of_an_event_is_found() {
    let (scratch, _) = demo();
    let last = scratch.count("events");
    for seq in [1, last / 2, last] {
        let mut changes = ["run", "at", "kind", "hash"].map(one_character_of).to_vec();
        changes.push("seq = seq || 'x'".into());
        // The indexes insist on valid JSON.
        changes.push("body = body || ' '".into());
        for change in changes {
            let faults =
                faults_after(&scratch, &format!("UPDATE events SET {change} WHERE seq = {seq}"));
            assert_has(&faults, &format!("e{seq}"));
        }
    }
}

#[test]
fn a_changed_character_in_any_text_is_found() {
    let (scratch, _) = demo();
    let hashes: Vec<String> = scratch.column("SELECT sha256 FROM texts");
    assert!(hashes.len() > 1);
    for hash in hashes {
        for change in ["text", "sha256"].map(one_character_of) {
            let sql = format!("UPDATE texts SET {change} WHERE sha256 = '{hash}'");
            assert_has(&faults_after(&scratch, &sql), &hash);
        }
    }
}

#[test]
fn dropping_any_event_but_the_last_is_found() {
    let (scratch, _) = demo();
    for seq in 1..scratch.count("events") {
        let faults = faults_after(&scratch, &format!("DELETE FROM events WHERE seq = {seq}"));
        assert_has(&faults, &format!("e{seq} is missing"));
    }
}

#[test]
fn only_the_seal_shows_a_cut_tail() {
    let (scratch, result) = demo();
    let seal = text(&result["seal"]);
    drop(forge(&scratch, "DELETE FROM events WHERE seq > (SELECT min(seq) FROM decisions)"));
    scratch.inquest(&["verify", "--ledger", COPY]).exits(0);
    assert_has(&scratch.inquest(&["verify", "--ledger", COPY, "--seal", seal]).exits(1).out, seal);
}

#[test]
fn a_false_quote_is_found_even_when_the_chain_is_rehashed() {
    let (scratch, _) = demo();
    forge_and_rehash(
        &scratch,
        "UPDATE events SET body = json_set(body, '$.quote', 'Nobody wrote this.')
         WHERE kind = 'claim' AND body ->> 'id' = 'c1'",
    );
    assert_has(&scratch.inquest(&["verify", "--ledger", COPY]).exits(1).out, "c1 is not a quote");
}

#[test]
fn a_damaged_run_is_neither_replayed_nor_resumed() {
    let (scratch, _) = demo();
    drop(forge(&scratch, "UPDATE events SET at = 'never' WHERE seq = 5"));
    assert_has(&scratch.inquest(&["replay", "--ledger", COPY]).exits(1).out, "e5");
    assert_has(&scratch.inquest(&["resume", "--ledger", COPY]).exits(2).err, "e5");
}
