//! Search by meaning, on invented records.

use crate::common::*;
use crate::setup::online;
use serde_json::json;

#[test]
#[ignore = "needs the models"]
fn a_passage_with_none_of_the_question_s_words_is_found_the_same_way_each_time() {
    let scratch = online();
    let mut texts = Vec::from_iter((0..14).map(|at| format!("Berth {at} was dredged in spring.")));
    texts.push("Physicians earn high salaries.".into());
    let record = |(at, text)| format!("{}\n", json!({ "id": format!("r{at}"), "text": text }));
    let write = |from: usize| {
        let lines = String::from_iter(texts.iter().enumerate().skip(from).map(record));
        std::fs::write(scratch.path("notes.jsonl"), lines).unwrap();
    };
    let search = |question| {
        scratch.inquest(&["run", question, "--corpus", "notes.jsonl", "--set=budget.rounds=1"]);
        let sql = "SELECT body FROM events WHERE kind = 'outcome' AND body ->> 'query' = 's1' ORDER BY rowid DESC";
        let outcome: serde_json::Value =
            serde_json::from_str(&scratch.column::<String>(sql)[0]).unwrap();
        (text(&outcome["sent"]).to_string(), outcome["hits"].clone())
    };
    let is_found = || scratch.column::<String>("SELECT text FROM texts").contains(&texts[14]);
    let question = "What are doctors paid?";

    write(0);
    search(question);
    assert!(!is_found(), "a larger collection is not embedded unasked");
    assert_has(&scratch.inquest(&["index", "notes.jsonl", "--embed"]).exits(0).err, "15 passages");
    assert_has(&search(question).0, "by meaning among all 15 passages");
    assert!(is_found());

    write(10);
    let first = search(question);
    assert_has(&first.0, "by meaning among 5 passages");
    assert_eq!(search(question), first);
    assert!(!search("When was berth 12 dredged?").0.contains("by meaning"));
}
