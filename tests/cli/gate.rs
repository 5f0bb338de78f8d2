//! `inquest check`, by word rules alone.

use crate::common::analyst::misjudged_twins;
use crate::common::prose::{FAITHFUL, UNFAITHFUL, misjudged};
use crate::common::*;
use crate::harness::demo;
use serde_json::json;
use std::io::Write;
use std::process::Stdio;

#[test]
fn faithful_prose_is_kept() {
    let wrong = misjudged(&Scratch::new(), "lexical", FAITHFUL);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn unfaithful_prose_is_refused_with_its_reason() {
    let wrong = misjudged(&Scratch::new(), "lexical", UNFAITHFUL);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn plain_lines_are_read_from_standard_input_and_nothing_is_written() {
    let (scratch, result) = demo();
    let claim = claims(&result, "support")[0];
    let (id, quote) = (text(&claim["id"]), text(&claim["quote"]).replace('\n', " "));
    let events = scratch.count("events");
    let mut child = scratch.command(&["check"]).stdin(Stdio::piped()).spawn().unwrap();
    let lines = format!("{quote} [{}]\n\n{quote}\n{quote} [c999]\n", id.to_uppercase());
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap()).exits(1);
    assert_has(&ran.out, &format!("kept     {quote} [{id}]\n"));
    assert_has(&ran.out, "it cites no claim");
    assert_has(&ran.out, "there is no claim c999");
    assert_has(&ran.out, "Kept 1 of 3, by word rules alone.");
    assert_has(&ran.err, "could not be loaded");
    assert_eq!(scratch.count("events"), events);
}

#[test]
fn an_overruled_claim_can_no_longer_be_cited() {
    let (scratch, result) = demo();
    let claim = claims(&result, "support")[0];
    let id = text(&claim["id"]);
    let line = [json!({ "text": claim["quote"], "claims": [id[1..].parse::<u32>().unwrap()] })];
    assert_eq!(
        scratch.check("lexical", &line).exits(0).json()["sentences"][0]["claims"],
        json!([id])
    );
    scratch.inquest(&["steer", "--overrule", id, "--reason", "another port"]);
    scratch.inquest(&["resume"]);
    assert_has(&scratch.check("lexical", &line).exits(1).out, "has been withdrawn");
}

#[test]
fn bad_input_says_what_to_give() {
    let (scratch, _) = demo();
    assert_has(&scratch.inquest(&["check"]).exits(2).err, "no sentence to check");
    assert_has(&scratch.inquest(&["check", "missing.txt"]).exits(2).err, "cannot read missing.txt");
    let lines = [json!({ "text": "a" }), json!({ "text": "b", "kind": "rumour" })];
    assert_has(&scratch.check("lexical", &lines).exits(2).err, "line 2 cannot be read");
}

#[test]
fn an_analysts_sentences_are_kept_and_their_wrong_twins_refused() {
    let (pairs, refused, admitted) = misjudged_twins(&Scratch::new(), "lexical");
    // Word rules cannot follow a figure through a sentence that is built afresh.
    assert!(admitted.len() * 100 <= pairs * 16 && refused.len() * 100 <= pairs * 15);
}
