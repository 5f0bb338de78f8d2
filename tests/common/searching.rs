//! Runs that search services on loopback.

use super::server::Server;
use super::{Ran, Scratch};
use serde_json::Value;

/// The arguments that make these servers a run's only sources, and follow no link.
pub fn source_args(sources: &[(&str, &Server)], settings: &[&str]) -> Vec<String> {
    let mut args = Vec::new();
    for (name, server) in sources {
        args.push(format!("--source={name}"));
        args.push(format!("--set=sources.{name}.base_url={}", server.url));
    }
    let usual = ["net.retry_seconds=[0.01]", "read.full_text=false"];
    args.extend(usual.iter().chain(settings).map(|setting| format!("--set={setting}")));
    args
}

impl Scratch {
    /// A lexical run that prints JSON.
    pub fn search(&self, question: &str, sources: &[(&str, &Server)], settings: &[&str]) -> Ran {
        let mut command = self.command(&["run", question, "--mind", "lexical", "--json"]);
        command.args(source_args(sources, settings)).output().unwrap().into()
    }

    /// Why each search that failed did so.
    pub fn failures(&self) -> Vec<String> {
        self.column("SELECT failure FROM queries WHERE outcome = 'failed' ORDER BY seq")
    }

    /// The description of each result, with its `text`, in the order that they were returned.
    pub fn results(&self) -> Vec<Value> {
        let sql = "SELECT json_set(json_extract(body, '$.meta'), '$.text', texts.text)
            FROM results JOIN events ON kind = 'source' AND json_extract(body, '$.id') = source
            JOIN texts ON sha256 = json_extract(body, '$.text') ORDER BY results.seq, rank";
        self.column::<String>(sql).iter().map(|it| serde_json::from_str(it).unwrap()).collect()
    }
}
