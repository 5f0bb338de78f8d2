//! The views give people the run as plain SQL.

use crate::common::*;
use crate::harness::*;

/// Each view that a lexical run fills, and what holds for every one of its rows.
const SANE: [(&str, &str); 12] = [
    (
        "answers",
        "subquestion IN (SELECT id FROM subquestions) AND (text IS NULL) = (claims IS NULL)
         AND (given = 0 OR confidence BETWEEN 0.5 AND 1)",
    ),
    (
        "runs",
        "policy = 'default' AND mind = 'lexical' AND date(today) = today AND date(started) NOT NULL",
    ),
    ("subquestions", "text <> '' AND status IN ('covered', 'contested', 'gap')"),
    (
        "queries",
        "subquestion IN (SELECT id FROM subquestions) AND why <> '' AND provider = 'corpus'
         AND (outcome = 'found') = (coalesce(results, 0) > 0)",
    ),
    (
        "results",
        "rank >= 1 AND query IN (SELECT id FROM queries) AND source IN (SELECT id FROM sources)",
    ),
    ("sources", "title LIKE '%(invented)' AND key <> '' AND sha256 IN (SELECT sha256 FROM texts)"),
    (
        "judgments",
        "score BETWEEN 0 AND 1 AND reason <> '' AND relevant IN (0, 1) AND overruled IS NULL
         AND (query, source) IN (SELECT query, source FROM results)",
    ),
    (
        "claims",
        "NOT withdrawn AND source IN (SELECT source FROM judgments) AND quote = (
           SELECT CAST(substr(CAST(text AS BLOB), start + 1, \"end\" - start) AS TEXT)
           FROM texts WHERE texts.sha256 = claims.sha256)",
    ),
    ("gaps", "json_array_length(tried) > 0 AND subquestion IN (SELECT id FROM subquestions)"),
    ("messages", "sender <> recipient AND 'coordinator' IN (sender, recipient) AND round >= 1"),
    ("decisions", "relevant <= read AND json_array_length(checks) = 6"),
    ("reports", "seal IN (SELECT hash FROM events) AND instr(markdown, seal) > 0"),
];

#[test]
fn every_view_has_sane_rows() {
    let (scratch, _) = demo();
    for (view, condition) in SANE {
        assert!(scratch.count(view) > 0, "{view} is empty");
        assert_eq!(
            scratch.count(&format!("{view} WHERE {condition}")),
            scratch.count(view),
            "{view}"
        );
    }
    assert_eq!(scratch.count("model_calls"), 0, "no language model took part");
}

#[test]
fn a_second_run_adds_its_own_rows_and_shares_the_texts() {
    let (scratch, _) = demo();
    let before = SANE.map(|(view, _)| (view, scratch.count(view)));
    let texts = scratch.count("texts");
    scratch.inquest(&run_args(DEMO, HARBOUR, &[])).exits(0);
    for (view, rows) in before {
        assert_eq!(scratch.count(view), 2 * rows, "{view}");
    }
    assert_eq!(scratch.count("texts"), texts + 1, "only the report is new");
}
