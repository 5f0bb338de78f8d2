//! The database itself refuses changes and false claims, whoever connects.

use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};

const QUOTE: &str = "Mulch increased bean yield by a third.";
/// Longer in bytes than in characters.
const PREFACE: &str = "The café at Å paid 5 € for 豆. ";

/// A finished run, and the body of a true claim in it.
fn run_with_a_claim() -> (Scratch, Value) {
    let scratch = Scratch::with(&[record("cafe", &format!("{PREFACE}{QUOTE}"))]);
    scratch.ask(MULCH, &[]).exits(0);
    let sql =
        format!("SELECT body FROM events WHERE kind = 'claim' AND body ->> 'quote' = '{QUOTE}'");
    let claim = serde_json::from_str(&scratch.one::<String>(&sql)).unwrap();
    (scratch, claim)
}

fn insert_claim(scratch: &Scratch, run: &str, body: &Value) -> rusqlite::Result<usize> {
    let sql = "INSERT INTO events SELECT ?1, max(seq) + 1, '', 'claim', ?2, '' FROM events";
    scratch.db().execute(sql, [run, &body.to_string()])
}

#[test]
fn rows_cannot_be_updated_deleted_or_replaced() {
    let (scratch, _) = run_with_a_claim();
    for sql in [
        "UPDATE events SET at = ''",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT run, seq, '', kind, body, hash FROM events LIMIT 1",
        "REPLACE INTO events (rowid, run, seq, at, kind, body, hash) VALUES (1, 'x', 1, '', '', '{}', '')",
        "UPDATE texts SET text = ''",
        "DELETE FROM texts",
        "INSERT OR REPLACE INTO texts SELECT sha256, '' FROM texts",
        "REPLACE INTO texts (rowid, sha256, text) VALUES (1, 'x', '')",
    ] {
        assert_has(&scratch.db().execute(sql, []).expect_err(sql).to_string(), "append-only");
    }
    scratch.inquest(&["verify"]).exits(0);
}

#[test]
fn offsets_count_bytes() {
    let (scratch, claim) = run_with_a_claim();
    assert_eq!(claim["start"], PREFACE.len());
    assert_eq!(claim["end"], PREFACE.len() + QUOTE.len());
    assert_has(&scratch.inquest(&["show", text(&claim["id"])]).exits(0).out, QUOTE);
}

#[test]
fn a_claim_that_is_not_a_quote_of_its_source_is_refused() {
    let (scratch, claim) = run_with_a_claim();
    let run: String = scratch.one("SELECT run FROM runs");
    let report: String = scratch.one("SELECT body ->> 'text' FROM events WHERE kind = 'report'");
    let (start, characters) = (PREFACE.len(), PREFACE.chars().count());
    let falsehoods = [
        ("other words", json!({ "quote": QUOTE.replace("third", "tenth") })),
        ("no words", json!({ "quote": "", "end": start })),
        ("a missing quote", json!({ "quote": null })),
        ("a missing offset", json!({ "start": null })),
        ("an offset as text", json!({ "start": start.to_string() })),
        ("characters", json!({ "start": characters, "end": characters + QUOTE.len() })),
        ("counted from the end", json!({ "start": -1 - QUOTE.len() as i64, "end": -1 })),
        ("backwards", json!({ "start": start + QUOTE.len(), "end": start })),
        ("past the end", json!({ "end": 9999 })),
        ("an unknown source", json!({ "source": "d000000000000" })),
        ("an unknown text", json!({ "text": "0".repeat(64) })),
        ("the report", json!({ "text": report, "start": 0, "end": 1, "quote": "#" })),
    ];
    for (name, changes) in falsehoods {
        let mut body = claim.clone();
        body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_has(&insert_claim(&scratch, &run, &body).expect_err(name).to_string(), "must quote");
    }
    let foreign = insert_claim(&scratch, "another run", &claim).expect_err("another run's source");
    assert_has(&foreign.to_string(), "must quote");
    assert_eq!(insert_claim(&scratch, &run, &claim), Ok(1), "the true claim is accepted");
}
