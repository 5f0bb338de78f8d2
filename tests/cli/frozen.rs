//! What must hold for good of the ledgers and the policy file that a release wrote.
//! Never regenerate them: a later format gets a folder of its own.

use crate::common::*;
use serde_json::Value;
use std::collections::BTreeSet;

/// A folder of `fixtures`. Beside each ledger is what its runs' reports said, as JSON.
pub struct Frozen {
    pub folder: &'static str,
    pub ledgers: &'static [&'static str],
}

fn runs(scratch: &Scratch) -> Vec<String> {
    scratch.column("SELECT run FROM runs ORDER BY started")
}

/// Later releases may add fields, and no more.
#[track_caller]
fn assert_within(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .for_each(|(key, old)| assert_within(old, &new[key], &format!("{path}.{key}"))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, path))
        }
        (Value::Number(_), Value::Number(_)) => assert_eq!(old.as_f64(), new.as_f64(), "{path}"),
        _ => assert_eq!(old, new, "{path}"),
    }
}

impl Frozen {
    fn path(&self, file: &str) -> String {
        format!("{}/fixtures/{}/{file}", env!("CARGO_MANIFEST_DIR"), self.folder)
    }

    /// A scratch folder whose ledger is a copy of one of them.
    pub fn copy_of(&self, ledger: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch.write("inquest.db", std::fs::read(self.path(&format!("{ledger}.db"))).unwrap());
        scratch
    }

    pub fn kinds(&self) -> BTreeSet<String> {
        let sql = "SELECT DISTINCT kind FROM events";
        self.ledgers.iter().flat_map(|ledger| self.copy_of(ledger).column(sql)).collect()
    }

    pub fn assert_each_verifies_replays_and_reports_the_same(&self) {
        for ledger in self.ledgers {
            let scratch = self.copy_of(ledger);
            let before = std::fs::read(scratch.path("inquest.db")).unwrap();
            let expected = std::fs::read(self.path(&format!("{ledger}.json"))).unwrap();
            let expected: Value = serde_json::from_slice(&expected).unwrap();
            assert_eq!(list(&expected).len(), runs(&scratch).len());
            for old in list(&expected) {
                let output =
                    |args: &[&str]| scratch.inquest(&[args, &[text(&old["run"])]].concat());
                assert_eq!(output(&["replay", "--json"]).exits(0).json()["matches"], true);
                // A run that was killed has no report, and so no seal.
                let Some(seal) = old["seal"].as_str() else {
                    output(&["verify"]).exits(0);
                    continue;
                };
                output(&["verify", "--seal", seal]).exits(0);
                assert_within(
                    old,
                    &output(&["report", "--format", "json"]).exits(0).json(),
                    ledger,
                );
                for args in
                    [&["why"][..], &["log"], &["report", "--fresh"], &["report", "--format=html"]]
                {
                    assert_has(&output(args).exits(0).out, &text(&old["question"])[..17]);
                }
            }
            let is_unchanged = std::fs::read(scratch.path("inquest.db")).unwrap() == before;
            assert!(is_unchanged, "reading changed {ledger}.db");
        }
    }

    pub fn assert_every_event_is_read_whole(&self) {
        for ledger in self.ledgers {
            let scratch = self.copy_of(ledger);
            for run in runs(&scratch) {
                let sql = format!("SELECT body FROM events WHERE run = '{run}' ORDER BY seq");
                let stored: Vec<String> = scratch.column(&sql);
                // `log --json` writes each event anew from what was read of it.
                let read = scratch.inquest(&["log", &run, "--json"]).exits(0).out;
                assert_eq!(read.lines().count(), stored.len());
                for (stored, read) in stored.iter().zip(read.lines()) {
                    let [stored, read]: [Value; 2] = [stored, read].map(|it| it.parse().unwrap());
                    assert_within(&stored, &read["body"], text(&read["kind"]));
                }
            }
        }
    }

    /// Resumes the latest run, which must search on and leave every earlier event as it was.
    #[track_caller]
    pub fn resumed(&self, ledger: &str, args: &[&str]) -> Value {
        let scratch = self.copy_of(ledger);
        let events = || scratch.column::<String>("SELECT body || hash FROM events ORDER BY rowid");
        let (before, searches) = (events(), scratch.count("events WHERE kind = 'outcome'"));
        let usual = ["resume", "--trust", "--json", "--set", "budget.rounds=50"];
        let result = scratch.inquest(&[&usual, args].concat()).exits(0).json();
        assert!(events().starts_with(&before), "an old event changed");
        assert!(scratch.count("events WHERE kind = 'outcome'") > searches, "nothing was searched");
        assert_eq!(result["usage"]["failed"], 0);
        scratch.inquest(&["verify", "--all"]).exits(0);
        scratch.inquest(&["replay"]).exits(0);
        result
    }

    pub fn assert_the_policy_means_the_same(&self) {
        let (scratch, file) = (Scratch::new(), self.path("policy.toml"));
        let args = ["run", DEMO, "--corpus", HARBOUR, "--mind", "lexical", "--policy", &file];
        scratch.inquest(&args).exits(0);
        let mut written: Value = toml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        written.as_object_mut().unwrap().remove("extends");
        let stored: String =
            scratch.one("SELECT body -> '$.policy' FROM events WHERE kind = 'run'");
        assert_within(&written, &stored.parse().unwrap(), "policy");
    }
}
