//! Pins all that outside programs rely on, one line a fact, in `fixtures/format-1/surface`.
//!
//! A line may be added there, by running these tests with `INQUEST_RECORD_SURFACE=1`. None may
//! ever go or change.

mod app;
mod flags;
mod json;
mod library;
mod tools;

use crate::common::*;
use crate::harness::*;
use serde_json::Value;
use std::collections::BTreeSet;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const RECORD: &str = "INQUEST_RECORD_SURFACE";

type Lines = BTreeSet<String>;

/// The file's new content, if it is to have one.
fn compare(file: &str, pinned: &str, seen: &Lines, record: bool) -> Result<Option<String>, String> {
    let pinned = Lines::from_iter(pinned.lines().map(String::from));
    let listed = |lines: &mut dyn Iterator<Item = &String>| {
        String::from_iter(lines.map(|line| format!("{line}\n")))
    };
    // A field that is pinned with no type may turn out to have any.
    let is_typed_now = |line: &str| seen.iter().any(|it| it.starts_with(&format!("{line}: ")));
    let lost = listed(&mut pinned.difference(seen).filter(|line| !is_typed_now(line)));
    let new = listed(&mut seen.difference(&pinned));
    if !lost.is_empty() {
        return Err(format!(
            "This breaks compatibility. Programs rely on these lines of {file}:\n{lost}\
             Restore them. If the test's sample merely stopped showing one, mend the sample."
        ));
    }
    match (new.is_empty(), record) {
        (true, _) => Ok(None),
        (false, true) => Ok(Some(listed(&mut pinned.union(seen)))),
        (false, false) => Err(format!(
            "{file} lacks:\n{new}To keep these for good, run the test with {RECORD}=1."
        )),
    }
}

#[track_caller]
fn pin(name: &str, seen: impl IntoIterator<Item = String>) {
    let file = format!("fixtures/format-1/surface/{name}.txt");
    let path = format!("{ROOT}/{file}");
    let pinned = std::fs::read_to_string(&path).unwrap();
    match compare(&file, &pinned, &Lines::from_iter(seen), std::env::var_os(RECORD).is_some()) {
        Ok(Some(content)) => std::fs::write(path, content).unwrap(),
        Ok(None) => {}
        Err(message) => panic!("{message}"),
    }
}

/// The paths and types of the fields of JSON values.
#[derive(Default)]
struct Shapes(BTreeSet<(String, &'static str)>);

impl Shapes {
    fn add(&mut self, path: &str, value: &Value) {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.add(&format!("{path}[]"), item));
                "array"
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(key, field)| self.add(&format!("{path}.{key}"), field));
                "object"
            }
        };
        self.0.insert((path.into(), kind));
    }

    /// Which sample has a null is chance, so nulls are not pinned. A field that was
    /// nothing else is given with no type.
    fn lines(&self) -> Vec<String> {
        let is_typed = |path: &String| self.0.iter().any(|it| it.0 == *path && it.1 != "null");
        let kept = self.0.iter().filter(|(path, kind)| *kind != "null" || !is_typed(path));
        kept.map(
            |(path, kind)| if *kind == "null" { path.clone() } else { format!("{path}: {kind}") },
        )
        .collect()
    }
}

#[test]
fn a_loss_always_fails_and_an_addition_until_it_is_recorded() {
    let seen = |lines: &[&str]| Lines::from_iter(lines.iter().map(|line| line.to_string()));
    for record in [false, true] {
        for now in [&["a: string"][..], &["a: string", "b: integer"]] {
            let message = compare("f", "a: string\nb: string\n", &seen(now), record).unwrap_err();
            assert_has(&message, "breaks compatibility");
        }
        assert_eq!(compare("f", "a\n", &seen(&["a"]), record), Ok(None));
    }
    assert_has(&compare("f", "b\n", &seen(&["a", "b"]), false).unwrap_err(), RECORD);
    assert_eq!(compare("f", "b\n", &seen(&["a", "b"]), true), Ok(Some("a\nb\n".into())));
}

#[test]
fn the_ledgers_tables_and_views() {
    let (scratch, _) = demo();
    let sql = "SELECT s.type || ' ' || s.name || ': column ' || (c.cid + 1) || ' is ' || c.name
               FROM sqlite_schema AS s, pragma_table_info(s.name) AS c WHERE s.type IN ('table', 'view')";
    pin("sql", scratch.column(sql));
}

#[test]
fn the_policies_and_their_keys() {
    let (scratch, mut shapes, mut lines) = (Scratch::new(), Shapes::default(), Vec::new());
    for name in ["default", "claim", "literature", "market", "review"] {
        let args =
            [&run_args(SHORE, HARBOUR, &["budget.rounds=1"])[..], &["--policy", name]].concat();
        lines.push(format!("--policy {}", text(&scratch.inquest(&args).json()["policy"])));
    }
    for policy in scratch.column::<String>("SELECT body -> 'policy' FROM events WHERE kind = 'run'")
    {
        shapes.add("policy", &serde_json::from_str(&policy).unwrap());
    }
    pin("policy", lines.into_iter().chain(shapes.lines()));
}

#[test]
fn the_exit_statuses() {
    let (scratch, mut lines) = (Scratch::new(), Vec::new());
    let mut note = |case: &str, args: &[&str]| {
        lines.push(format!("{case}: {}", scratch.inquest(args).code.unwrap()));
    };
    let run =
        |question, more: &[&'static str]| [&run_args(question, HARBOUR, &[])[..], more].concat();
    note("run, with evidence", &run(SHORE, &[]));
    note("verify, sound", &["verify"]);
    note("verify, with a wrong seal", &["verify", "--seal", &"0".repeat(64)]);
    note("replay, as recorded", &["replay"]);
    note("replay, with other settings", &["replay", "--set", "budget.rounds=1"]);
    note("export, by the alias prisma", &["export", "--format", "prisma"]);
    crate::forge::forge(&scratch, "DELETE FROM events WHERE seq = 5");
    note("verify, damaged", &["verify", "--ledger", crate::forge::COPY]);
    note("replay, damaged", &["replay", "--ledger", crate::forge::COPY]);
    scratch.write("draft", "Quokkas yodel [c1].");
    note("check, with a sentence refused", &["check", "draft", "--mind", "lexical"]);
    note("run, with no direct evidence", &run("Do quokkas yodel?", &[]));
    note("run, paused", &run(SHORE, &["--judge", "human"]));
    note("stop", &["stop", "--reason", "enough"]);
    let down = server::Server::start(|_| server::Answer::new(500, "text/plain", "down"));
    let address = format!("sources.openalex.base_url={}", down.url);
    let source = ["--source", "openalex", "--set", &address, "--set", "net.retry_seconds=[]"];
    note("run, blocked", &[&["run", SHORE, "--mind", "lexical"], &source[..]].concat());
    note("doctor, with a service that fails", &[&["doctor", "--try"], &source[..]].concat());
    note("bad usage", &["run", "--corpse"]);
    note("bad input", &run(" ", &[]));
    pin("exits", lines);
}
