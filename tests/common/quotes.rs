//! Appends chosen claims to a run, so that the gate can be tried on known quotes.

use super::{HARBOUR, Ran, Scratch, chained};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

impl Scratch {
    /// Starts a run on the question, and adds a claim for each `{quote, meta, …}`. Claims with
    /// one `meta` share a source. Returns their ids.
    pub fn run_with_claims(&self, question: &str, claims: &[Value]) -> Vec<String> {
        let ran = self.inquest(&["run", question, "--corpus", HARBOUR, "--mind", "lexical"]);
        assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.err);
        let earlier: i64 = self.column("SELECT count(*) FROM events WHERE kind = 'claim'")[0];
        let mut db = self.db();
        let tx = db.transaction().unwrap();
        let append = |kind: &str, body: &Value| {
            let last = "SELECT hash, run, CAST(seq + 1 AS TEXT), at FROM events ORDER BY seq DESC";
            let (hash, run, seq, at): (String, _, _, _) =
                tx.query_row(last, [], |row| row.try_into()).unwrap();
            let columns = [run, seq, at, kind.into(), body.to_string()];
            let row = columns.iter().cloned().chain([chained(&hash, &columns)]);
            let sql = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)";
            tx.execute(sql, rusqlite::params_from_iter(row)).unwrap();
        };
        let mut ids = Vec::new();
        for (number, given) in (earlier + 1..).zip(claims) {
            let quote = given["quote"].as_str().unwrap();
            let text = hex::encode(Sha256::digest(quote));
            let sql = "INSERT INTO texts SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT sha256 FROM texts)";
            tx.execute(sql, [&text, quote]).unwrap();
            let source =
                format!("d{}", &hex::encode(Sha256::digest(given["meta"].to_string()))[..12]);
            append(
                "source",
                &json!({ "id": source, "provider": "corpus", "text": text, "meta": given["meta"] }),
            );
            let id = format!("c{number}");
            let mut claim = json!({
                "id": id, "round": 1, "subquestion": "q1", "source": source, "query": "s1", "text": text,
                "start": 0, "end": quote.len(), "stance": "support", "score": 1.0,
            });
            claim.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
            append("claim", &claim);
            ids.push(id);
        }
        tx.commit().unwrap();
        ids
    }

    /// Puts the lines through `inquest check --json`.
    pub fn check(&self, mind: &str, lines: &[Value]) -> Ran {
        let lines: String = lines.iter().map(|line| format!("{line}\n")).collect();
        std::fs::write(self.path("draft.jsonl"), lines).unwrap();
        self.inquest(&["check", "draft.jsonl", "--mind", mind, "--json"])
    }
}
