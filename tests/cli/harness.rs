//! Short ways to set up a lexical run and look at what it left.

use crate::common::*;
use rusqlite::types::FromSql;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The arguments of a lexical run that prints JSON.
pub fn run_args<'a>(question: &'a str, corpus: &'a str, settings: &[&'a str]) -> Vec<&'a str> {
    let mut args = vec!["run", question, "--corpus", corpus, "--mind", "lexical", "--json"];
    args.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    args
}

/// A finished run over the harbour collection, and its JSON.
pub fn demo() -> (Scratch, Value) {
    let scratch = Scratch::new();
    let result = scratch.inquest(&run_args(DEMO, HARBOUR, &[])).exits(0).json();
    (scratch, result)
}

impl Scratch {
    /// A scratch folder whose `corpus` holds these records.
    pub fn with(records: &[Value]) -> Self {
        let scratch = Self::new();
        let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
        scratch.write("corpus/records.jsonl", lines);
        scratch
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// Investigates the folder `corpus`.
    pub fn ask(&self, question: &str, settings: &[&str]) -> Ran {
        self.inquest(&run_args(question, "corpus", settings))
    }

    #[track_caller]
    pub fn one<T: FromSql>(&self, sql: &str) -> T {
        self.column(sql).into_iter().next().unwrap_or_else(|| panic!("no row for: {sql}"))
    }

    /// `rows` is what follows FROM.
    pub fn count(&self, rows: &str) -> i64 {
        self.one(&format!("SELECT count(*) FROM {rows}"))
    }
}

/// Every file under a folder, with its content.
pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let paths = entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// What two runs of one question must agree on, however either was interrupted.
pub fn findings(result: &Value) -> Value {
    serde_json::json!({
        "claims": result["claims"],
        "stop": result["stop"],
        "subquestions": result["subquestions"],
        "sources": result["sources"],
        "queries": result["usage"]["queries"],
    })
}

pub const SHORE: &str = "Does shore power reduce air pollution?";

impl Scratch {
    /// A run with a scripted model, and word rules to narrow its reading.
    pub fn with_model(
        &self,
        model: &model::Model,
        question: &str,
        corpus: &str,
        more: &[&str],
    ) -> Ran {
        self.inquest(&[&run_args(question, corpus, &[])[..], &model.args(), more].concat())
    }

    #[track_caller]
    pub fn assert_sound(&self) {
        self.inquest(&["verify"]).exits(0);
        self.inquest(&["replay"]).exits(0);
    }
}
