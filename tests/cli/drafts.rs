//! `inquest check` with sources, on invented drafts, trials and filings.

use crate::common::model::Model;
use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::mcp::Client;
use serde_json::{Value, json};

const FILING: &str = include_str!("../../fixtures/documents/ferry-10-k.html");
const DRAFT: &str = "\
# An invented review

This section reviews the trials. Does any of it work?

Kelp tea reduced night cramp by 31% in rowers.[1] Birch syrup lowered blood pressure by 12% in
skiers (Holt et al., 2020). We believe that more should be done.

- Moss extract improves sleep in sailors ([Marn](https://example.org/m)).
- Kelp tea reduced night cramp by 31% in rowers, while birch syrup lowered blood pressure by 9% in skiers.

```
Kelp tea cures all known ills.
```

## References

1. Holt JP, Marn P. Birch syrup in skiers. J Invented Med. 2020;3:1-9.
";

fn trials() -> Scratch {
    let record = |id, text| json!({ "id": id, "title": "An invented trial", "text": text });
    Scratch::with(&[
        record("kelp", "Kelp tea reduced night cramp by 31% in rowers. It was cheap to brew."),
        record("birch", "Birch syrup lowered blood pressure by 9% in skiers."),
        record(
            "moss",
            "BACKGROUND: Moss extract improves sleep in sailors. METHODS: We weighed 40 sailors. \
             RESULTS: Their weight was stable. CONCLUSIONS: Weighing at sea is feasible.",
        ),
    ])
}

fn check(scratch: &Scratch, file: &str, more: &[&str]) -> Ran {
    scratch.inquest(&[&["check", file, "--corpus", "corpus", "--mind", "lexical"], more].concat())
}

fn verdicts(result: &Value) -> Vec<&str> {
    Vec::from_iter(
        list(&result["sentences"]).iter().map(|it| it["verdict"].as_str().unwrap_or("-")),
    )
}

fn keys(result: &Value, at: usize) -> Vec<&str> {
    let claim = |id: &Value| list(&result["claims"]).iter().find(|it| it["id"] == *id).unwrap();
    list(&result["sentences"][at]["claims"]).iter().map(|id| key_of(result, claim(id))).collect()
}

#[test]
fn each_factual_sentence_gets_a_verdict_and_the_draft_is_not_its_own_evidence() {
    let scratch = trials();
    scratch.write("corpus/draft.md", DRAFT);
    scratch.write("corpus/draft-old.md", format!("{DRAFT}\nAn older ending stood here.\n"));
    let result = check(&scratch, "corpus/draft.md", &["--json"]).exits(1).json();
    let report = text(&result["report"]);
    assert_eq!(
        verdicts(&result),
        ["supported", "contradicted", "not found", "supported"],
        "{report}"
    );
    assert_eq!(result["sentences"][0]["text"], "Kelp tea reduced night cramp by 31% in rowers.[1]");
    assert_eq!([keys(&result, 1), keys(&result, 3)], [vec!["birch"], vec!["kelp", "birch"]]);
    assert_has(report, "Of 4 factual sentences: 2 supported, 1 contradicted, 1 not found.");
    assert_has(report, "aim, background or method");
    assert!(report.find("## Contradicted") < report.find("## Supported"));
    scratch.inquest(&["verify"]).exits(0);
    scratch.inquest(&["replay"]).exits(0);
    for name in ["check.docx", "check.html"] {
        scratch.inquest(&["report", "-o", name]).exits(0);
    }
    assert_has(
        &check(&scratch, "corpus/draft.md", &["-o", "corpus/draft.md"]).exits(2).err,
        "it is the draft",
    );
}

#[test]
fn sources_that_disagree_are_both_quoted() {
    let scratch = trials();
    scratch.write("corpus/other.txt", "Kelp tea did not reduce night cramp in rowers.");
    scratch.write("draft.md", "Kelp tea reduced night cramp in rowers.");
    let result = check(&scratch, "draft.md", &["--json"]).exits(1).json();
    assert_eq!(result["sentences"][0]["disputed"], true, "{}", text(&result["report"]));
    assert_eq!(keys(&result, 0), ["other.txt", "kelp"]);
}

#[test]
fn a_figure_is_looked_up_for_the_company_and_year_that_the_draft_names_above() {
    let scratch = Scratch::new();
    scratch.write("corpus/tarnvik.html", FILING);
    scratch.write(
        "draft.md",
        "# Tarnvik Ferries in fiscal 2031\n\nRevenue was $4.2 million. Revenue was $4.2 billion.\n\n\
         | Company | Revenue |\n|---|---|\n| Tarnvik Ferries | $4.3 million |\n",
    );
    let result = check(&scratch, "draft.md", &["--json"]).exits(1).json();
    assert_eq!(
        verdicts(&result),
        ["supported", "contradicted", "contradicted"],
        "{}",
        text(&result["report"])
    );
    assert_has(text(&result["report"]), "4,210");
}

#[test]
fn what_a_budget_cuts_off_is_not_checked_until_the_run_is_resumed() {
    let scratch = trials();
    scratch
        .write("draft.md", "Kelp tea reduced night cramp by 31% in rowers. It was cheap to brew.");
    let result =
        check(&scratch, "draft.md", &["--json", "--set", "budget.queries=1"]).exits(1).json();
    assert_eq!(verdicts(&result), ["supported", "-"]);
    assert_has(text(&result["report"]), "0 not found, 1 not checked");
    std::fs::remove_file(scratch.path("draft.md")).unwrap();
    let result =
        scratch.inquest(&["resume", "--json", "--set", "budget.queries=9"]).exits(0).json();
    assert_eq!(result["sentences"][1]["read_as"], "Kelp tea was cheap to brew.");
}

#[test]
fn a_service_is_announced_and_its_failure_is_not_taken_for_nothing_found() {
    let (scratch, server) = (Scratch::new(), Server::start(|_| Answer::json(500, &json!({}))));
    scratch.write("draft.md", "I think that zebras are best. Kelp tea reduced night cramp.");
    let mut command = scratch.command(&["check", "draft.md", "--mind", "lexical", "--json"]);
    let ran = Ran::from(command.args(source_args(&[("openalex", &server)], &[])).output().unwrap())
        .exits(3);
    assert_has(&ran.err, "will see the words of each factual sentence of draft.md");
    assert_eq!(verdicts(&ran.json()), ["-"]);
    let sent = format!("{:?}", server.requests());
    assert!(sent.contains("cramp") && !sent.contains("zebra"), "{sent}");
}

#[test]
fn a_check_that_cannot_start_writes_nothing() {
    let scratch = trials();
    scratch.write("draft.md", "# Only a heading\n\nAnd what of a question?\n");
    assert_has(&check(&scratch, "draft.md", &[]).exits(2).err, "no factual sentence");
    assert_has(&scratch.inquest(&["check", "draft.md", "-o", "x.md"]).exits(2).err, "--corpus");
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn an_assistant_has_its_text_checked() {
    let scratch = trials();
    let mut client = Client::start(&scratch, &[]);
    let draft = "Birch syrup lowered blood pressure by 9% in skiers.";
    let (refusal, _) = client.result("start_draft_check", json!({ "text": draft }), true);
    assert_has(&refusal, "nothing to check the draft against");
    let run =
        client.call("start_draft_check", json!({ "text": draft, "corpus": ["corpus"] }))["run"]
            .clone();
    client.call("follow_investigation", json!({ "run": run, "wait_seconds": 50 }));
    assert_has(text(&client.call("read_report", json!({ "run": run }))["report"]), "1 supported");
    client.leave();
}

#[test]
fn a_model_that_calls_everything_support_changes_no_verdict() {
    let model = Model::start(|prompt| {
        let verdict = |it: &Value| {
            let quotes = [json!("Moss extract improves sleep in sailors."), it["text"].clone()];
            let quotes = quotes.map(|text| json!({ "text": text, "stance": "support" }));
            json!({ "id": it["id"], "relevant": true, "reason": "surely", "quotes": quotes })
        };
        let verdicts = Vec::from_iter(prompt.part("Passages").iter().map(verdict));
        Some(prompt.reply(&json!({ "verdicts": verdicts })))
    });
    let scratch = trials();
    scratch.write("corpus/draft.md", DRAFT);
    let result = check(&scratch, "corpus/draft.md", &[&model.args()[..], &["--json"]].concat());
    let result = result.exits(1).json();
    assert!(!model.prompts().is_empty());
    assert_eq!(verdicts(&result), ["supported", "contradicted", "not found", "supported"]);
    assert_eq!(keys(&result, 3), ["kelp", "birch"]);
}
