//! Built-in policies, policy files and `--set`.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::Value;

/// The policy as the latest run recorded it.
fn recorded(scratch: &Scratch) -> Value {
    let sql = "SELECT body -> 'policy' FROM events WHERE kind = 'run' ORDER BY rowid DESC";
    serde_json::from_str(&scratch.one::<String>(sql)).unwrap()
}

fn ask_under(scratch: &Scratch, policy: &str, question: &str, settings: &[&str]) -> Value {
    let args = [run_args(question, "corpus", settings), vec!["--policy", policy]].concat();
    scratch.inquest(&args).exits(0).json()
}

#[test]
fn a_file_overrides_what_it_extends_and_set_overrides_the_file() {
    let scratch = Scratch::with(&trials(3));
    scratch.write("team/base.toml", "extends = \"claim\"\n[budget]\nrounds = 6\nqueries = 33\n");
    scratch
        .write("team/quick.toml", "extends = \"base.toml\"\n[budget]\nrounds = 1\nsources = 44\n");
    let result = ask_under(&scratch, "team/quick.toml", MULCH, &["budget.sources=55"]);
    assert_eq!(result["stop"]["round"], 1);
    let policy = recorded(&scratch);
    assert_eq!(policy["name"], "quick");
    assert_eq!(policy["plan"]["as_statement"], true);
    assert_eq!(policy["budget"]["queries"], 33);
    assert_eq!(policy["budget"]["sources"], 55);

    std::fs::remove_dir_all(scratch.path("team")).unwrap();
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn the_claim_policy_tests_a_statement() {
    let scratch = Scratch::with(&trials_and_a_null_result());
    let result = ask_under(&scratch, "claim", "Mulch increases bean yield.", &[]);
    assert_eq!(list(&result["subquestions"]).len(), 1);
    assert_quoted(&result, "contradiction", "null");
}

#[test]
fn the_literature_policy_adds_its_perspectives_to_a_broad_question() {
    let scratch = Scratch::with(&trials(3));
    ask_under(&scratch, "literature", "What is known about mulch and bean yield?", &[]);
    let perspectives = list(&recorded(&scratch)["plan"]["perspectives"]).len();
    assert!(perspectives > 0);
    assert_eq!(scratch.count("subquestions WHERE role = 'perspective'"), perspectives as i64);
}

#[test]
fn a_stored_policy_that_lacks_later_keys_takes_their_defaults() {
    let (scratch, result) = demo();
    let older = "UPDATE events SET body = json_remove(body, '$.policy.fresh', '$.policy.report.brief') WHERE kind = 'run'";
    crate::forge::forge_and_rehash(&scratch, older);
    let report =
        scratch.inquest(&["report", "--fresh", "--ledger", crate::forge::COPY]).exits(0).out;
    assert_eq!(report, result["report"]);
}
