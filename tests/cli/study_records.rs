//! A grid's built-in columns and its rows, on invented studies.

use crate::common::*;
use serde_json::{Value, json};

fn studies() -> Scratch {
    let record = |id, title: &str, text| json!({ "id": id, "title": format!("{title} (invented)"), "text": text });
    Scratch::with(&[
        record(
            "tea",
            "Effect of kelp tea on cramp in rowers: a randomised trial",
            "A total of 13 388 adults with night cramp were randomly assigned to kelp tea or placebo. \
             The primary outcome was cramp frequency. Cramp frequency was lower with kelp tea than \
             with placebo (RR 0.55, 95% CI 0.31 to 0.98). Kelp tea reduced cramp.",
        ),
        record(
            "arms",
            "Kelp tea for night cramp",
            "Adults with night cramp were randomised to kelp tea (n = 25) or usual care (n = 28). \
             Kelp tea did not change cramp frequency (p = 0.6).",
        ),
        record(
            "splint",
            "Splints for night cramp: a randomised trial",
            "Kelp tea is often drunk for night cramp. Three hundred and two adults with night cramp \
             were randomised to splints or no treatment. Splints reduced cramp (p = 0.01).",
        ),
        record(
            "gout",
            "Kelp tea in gout: a randomised trial",
            "We randomised 60 men with gout to kelp tea or placebo. Kelp tea did not ease pain.",
        ),
        record(
            "plan",
            "Kelp tea in night cramp: protocol for a randomised trial",
            "Ninety adults with night cramp will be randomised to kelp tea or placebo.",
        ),
        record(
            "view",
            "Kelp tea in night cramp",
            "Several randomised trials have tested kelp tea in 900 adults with night cramp. \
             This review discusses them.",
        ),
        record(
            "pool",
            "Kelp tea in night cramp: a meta-analysis",
            "We identified 212 papers. We included 14 trials with 3,120 participants.",
        ),
    ])
}

/// Each row's cells by its source's key, with `null` for an empty cell.
fn cells(result: &Value, field: &str) -> Value {
    let row = |row: &Value| {
        let source = list(&result["sources"]).iter().find(|it| it["id"] == row["source"]).unwrap();
        let cells = Value::from_iter(list(&row["cells"]).iter().map(|it| it[field].clone()));
        (text(&source["keys"][0]).to_string(), cells)
    };
    Value::Object(list(&result["grid"]["rows"]).iter().map(row).collect())
}

fn table(scratch: &Scratch, corpus: &str, columns: &[&str]) -> Value {
    let mut args = vec!["table", "--corpus", corpus, "--mind", "lexical", "--json"];
    args.extend(columns.iter().flat_map(|it| ["--ask", it]));
    scratch.inquest(&args).exits(0).json()
}

#[test]
fn built_in_columns_are_read_from_the_record() {
    let scratch = studies();
    let columns = ["Study design", "N", "population", "treatment", "comparators", "outcomes"];
    let result = table(&scratch, "corpus", &columns);
    let (texts, values) = (cells(&result, "text"), cells(&result, "value"));
    let tea = [
        "randomised trial",
        "13,388 adults",
        "adults with night cramp",
        "kelp tea",
        "placebo",
        "cramp frequency",
    ];
    assert_eq!(texts["tea"], json!(tea));
    assert_eq!((&values["tea"][1], &values["splint"][1]), (&json!(13388.0), &json!(302.0)));
    assert_eq!(texts["plan"][0], "protocol");
    assert_eq!(texts["view"], json!(["opinion", null, null, null, null, null]));
    assert_eq!(texts["pool"][0], "meta-analysis, 14 studies");
    assert_eq!((&values["pool"][1], &values["arms"][1]), (&json!(3120.0), &json!(53.0)));
    assert_has(text(&result["report"]), "25 + 28 = 53");
    let cited = &cells(&result, "claims")["splint"][1][0];
    let claim = list(&result["claims"]).iter().find(|it| it["id"] == *cited).unwrap();
    assert_has(text(&claim["quote"]), "Three hundred and two adults");
    scratch.assert_sound();
}

#[test]
fn catalogue_data_comes_before_the_text() {
    let scratch = Scratch::new();
    let record = |id, tags| {
        format!(
            "PMID- {id}\nTI  - Invented study {id}.\nAB  - Group {id} was randomised to feed or none.\n{tags}\n\n"
        )
    };
    let records = [
        record(1, "PT  - Randomized Controlled Trial\nMH  - Animals"),
        record(2, "PT  - Randomized Controlled Trial\nMH  - Animals\nMH  - Humans"),
        record(3, "PT  - Comment\nMH  - Randomized Controlled Trials as Topic"),
    ];
    scratch.write("export.nbib", records.concat());
    let result = table(&scratch, "export.nbib", &["design"]);
    let designs = list(&result["grid"]["rows"]).iter().map(|it| text(&it["cells"][0]["text"]));
    assert_eq!(Vec::from_iter(designs), ["animal or laboratory", "randomised trial", "opinion"]);
    assert_has(text(&result["report"]), "catalogued as “Comment”");
}

#[test]
fn a_request_in_words_becomes_a_table_of_the_studies_that_match() {
    let scratch = studies();
    let run = |question| {
        scratch
            .inquest(&["run", question, "--corpus", "corpus", "--mind", "lexical", "--json"])
            .json()
    };
    for request in [
        "for each trial of kelp tea in night cramp, give the design, participants and effect",
        "Make a table of kelp tea trials in adults with night cramp with design, participants and effect.",
        "List the randomised trials of kelp tea in night cramp with their design, participants and effect",
        "What are the design, participants and effect of each trial of kelp tea in night cramp?",
    ] {
        let result = run(request);
        assert_eq!(
            result["grid"]["columns"],
            json!(["design", "participants", "effect"]),
            "{request}"
        );
        let rows = cells(&result, "text");
        let mut keys = Vec::from_iter(rows.as_object().unwrap().keys());
        keys.sort();
        assert_eq!(keys, ["arms", "tea"], "{request}");
        assert_has(text(&rows["tea"][2]), "lower: RR 0.55 (0.31 to 0.98)");
    }
    scratch.assert_sound();
    for question in [
        "List the trials of kelp tea in adults with cramp",
        "What were the design and size of the trial?",
    ] {
        assert_eq!(run(question)["grid"], Value::Null, "{question}");
    }
}
