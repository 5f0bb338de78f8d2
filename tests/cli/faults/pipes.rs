//! A reader that has left is no error, and the work is still done.

use super::*;
use std::io::{BufRead, BufReader, PipeWriter, Write};
use std::process::Stdio;

const OTHERS: [&[&str]; 6] = [
    &["--help"],
    &["index", "corpus"],
    &["init"],
    &["doctor"],
    &["completions", "bash"],
    &["eval", "set", "--mind=lexical"],
];

fn closed() -> PipeWriter {
    std::io::pipe().unwrap().1
}

fn with_every_command(check: impl Fn(&Scratch, &[&str])) {
    let scratch = finished();
    scratch.write("set/corpus.jsonl", trials(1)[0].to_string());
    scratch.write("set/queries.jsonl", record("1", MULCH).to_string());
    scratch.write("set/qrels/dev.tsv", "1\ttrial-0\t1\n");
    for args in READERS.iter().chain(&WRITERS).chain(&OTHERS) {
        if args[0] == "stop" {
            scratch.kill(SMALL_RUN);
        }
        check(&scratch, args);
    }
    assert_eq!(scratch.count("runs"), 4);
    assert_eq!(scratch.count("decisions WHERE decision = 'human'"), 1);
    scratch.assert_sound();
}

#[test]
fn standard_output_is_closed() {
    with_every_command(|scratch, args| {
        let ran = Ran::from(scratch.command(args).stdout(closed()).output().unwrap()).exits(0);
        assert!(!ran.err.contains("error"), "{}", ran.err);
    });
}

#[test]
fn standard_error_is_closed() {
    with_every_command(|scratch, args| {
        let ran = scratch.command(args).arg("-vvv").stderr(closed()).output().unwrap();
        assert_ne!(Ran::from(ran).exits(0).out, "", "{args:?}");
    });
}

#[test]
fn an_error_that_cannot_be_told_keeps_its_status() {
    for args in [["why"], ["--nonesuch"]] {
        Ran::from(small().command(&args).stderr(closed()).output().unwrap()).exits(2);
    }
}

#[test]
fn the_app_serves_on() {
    let scratch = small();
    let mut child = scratch.command(&["serve", "--no-open"]).stdout(closed()).spawn().unwrap();
    let told = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert_has(&told, "Open that link");
    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn an_assistant_that_has_left_ends_its_server() {
    let scratch = small();
    let mut child =
        scratch.command(&["mcp"]).stdin(Stdio::piped()).stdout(closed()).spawn().unwrap();
    let me = serde_json::json!({ "name": "test", "version": "1" });
    let hello = serde_json::json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize",
        "params": { "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": me } });
    writeln!(child.stdin.as_mut().unwrap(), "{hello}").unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(matches!(ran.code, Some(0 | 2)), "{}", ran.err);
}
