//! Drives the real binary in a scratch folder.

pub mod analyst;
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod app;
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod catalogues;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod changes;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod faults;
pub mod hub;
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod model;
pub mod prose;
mod quotes;
pub mod searching;
#[allow(dead_code, reason = "each tier of tests uses a part of it")]
pub mod server;
pub mod shelf;
pub mod twins;

use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

pub const HARBOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/harbour");
pub const DEMO: &str = "Does shore power reduce air pollution? \
    Where is the supplier of Tarnvik Terminal headquartered? How much did the cables cost?";

pub struct Scratch {
    folder: tempfile::TempDir,
    /// The whole environment of each command. Of two values for a name, the later counts.
    env: Vec<(OsString, OsString)>,
}

impl Scratch {
    pub fn new() -> Self {
        let mut scratch = Self { folder: tempfile::tempdir().unwrap(), env: Vec::new() };
        scratch.set("HOME", scratch.path("home"));
        scratch.set("XDG_DATA_HOME", scratch.path("data"));
        scratch.set("INQUEST_CACHE", scratch.path("cache"));
        // Nothing can listen on port 0.
        scratch.set("HF_ENDPOINT", "http://127.0.0.1:0");
        // A service whose address a test forgot to set must still not be reached.
        scratch.set("HTTPS_PROXY", "http://127.0.0.1:0");
        scratch
    }

    pub fn set(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        self.env.push((name.into(), value.into()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inquest"));
        command.args(args).current_dir(&self.folder).env_clear().envs(self.env.clone());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn inquest(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    pub fn db(&self) -> Connection {
        assert!(self.path("inquest.db").exists(), "there is no ledger");
        Connection::open(self.path("inquest.db")).unwrap()
    }

    /// The first column of a query over the ledger.
    pub fn column<T: FromSql>(&self, sql: &str) -> Vec<T> {
        let db = self.db();
        let mut statement = db.prepare(sql).unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}

/// A command that has ended.
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), out: text(stdout), err: text(stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let parsed = serde_json::from_str(&self.out);
        parsed.unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }
}

/// An event's hash from the one before it and its other columns, by the recipe in `schema.sql`.
pub fn chained(before: &str, columns: &[String]) -> String {
    let mut hasher = Sha256::new();
    for part in [before].into_iter().chain(columns.iter().map(String::as_str)) {
        hasher.update((part.len() as u64).to_be_bytes());
        hasher.update(part);
    }
    hex::encode(hasher.finalize())
}

#[track_caller]
pub fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

/// The claims of one stance, best first.
pub fn claims<'a>(result: &'a Value, stance: &str) -> Vec<&'a Value> {
    list(&result["claims"]).iter().filter(|claim| claim["stance"] == stance).collect()
}

/// The key of the record that a claim quotes.
pub fn key_of<'a>(result: &'a Value, claim: &Value) -> &'a str {
    let source = list(&result["sources"]).iter().find(|source| source["id"] == claim["source"]);
    text(&source.expect("a claim's source is listed")["keys"][0])
}

/// The keys of the records quoted with a stance.
pub fn quoted<'a>(result: &'a Value, stance: &str) -> Vec<&'a str> {
    claims(result, stance).into_iter().map(|claim| key_of(result, claim)).collect()
}

#[track_caller]
pub fn assert_quoted(result: &Value, stance: &str, key: &str) {
    let is_quoted = quoted(result, stance).contains(&key);
    assert!(is_quoted, "no {stance} from {key}:\n{}", text(&result["report"]));
}
