//! Reading a user's files, and keeping the index in step with them.

use crate::common::*;
use crate::corpora::*;
use serde_json::json;

fn supporting_files(scratch: &Scratch) -> Vec<String> {
    let result = scratch.ask(MULCH, &[]).json();
    let mut keys: Vec<_> = quoted(&result, "support").into_iter().map(String::from).collect();
    keys.sort();
    keys
}

#[test]
fn the_index_follows_added_changed_and_deleted_files() {
    let scratch = Scratch::new();
    scratch.write("corpus/a.txt", "Mulch increased bean yield on the invented hill farm.");
    assert_eq!(supporting_files(&scratch), ["a.txt"]);

    scratch.write("corpus/deep/b.md", "In every invented valley plot, bean yield rose with mulch.");
    assert_eq!(supporting_files(&scratch), ["a.txt", "deep/b.md"]);

    scratch.write("corpus/a.txt", "The invented hill farm keeps goats now.");
    assert_eq!(supporting_files(&scratch), ["deep/b.md"]);

    std::fs::remove_file(scratch.path("corpus/deep/b.md")).unwrap();
    assert!(supporting_files(&scratch).is_empty());
}

#[test]
fn unchanged_files_are_not_indexed_again() {
    let scratch = Scratch::with(&trials(3));
    assert_has(&scratch.inquest(&["index", "corpus"]).exits(0).err, "Indexing");
    assert!(!scratch.ask(MULCH, &[]).exits(0).err.contains("Indexing"));
}

#[test]
fn records_that_score_alike_come_in_the_same_order_from_every_build_of_the_index() {
    let first_page = || {
        let scratch = Scratch::with(&trials(400));
        scratch.ask(MULCH, &["budget.rounds=1"]).exits(0);
        scratch
            .column::<String>("SELECT key FROM results JOIN sources ON id = source ORDER BY rank")
    };
    let first = first_page();
    for _ in 0..8 {
        assert_eq!(first_page(), first);
    }
}

#[test]
fn index_counts_records_and_lists_what_it_could_not_read() {
    let scratch = Scratch::new();
    let paper = |id| json!({ "id": id, "title": "An invented paper on mulch", "text": "Mulch increased bean yield.", "doi": "10.0000/invented" });
    let lines =
        format!("{}\n{{not json\n{}\n{}\n", paper("p1"), paper("p2"), record("p3", "Goats."));
    scratch.write("corpus/papers.jsonl", lines);
    scratch.write("corpus/blob.bin", [0, 1, 2, 3]);
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    assert_eq!(index["documents"], 3);
    assert_eq!(index["duplicates"], 1);
    let skipped = list(&index["skipped"]);
    assert_eq!(
        Vec::from_iter(skipped.iter().map(|it| text(&it["path"]))),
        ["blob.bin", "papers.jsonl"]
    );
    assert_has(text(&skipped[1]["reason"]), "line 2");
    assert!(!scratch.path("inquest.db").exists());

    let result = scratch.ask(MULCH, &[]).exits(0).json();
    assert_eq!(result["sources"][0]["keys"], json!(["p1", "p2"]));
}

#[test]
fn a_long_markdown_file_is_read_by_passage_with_its_title_date_and_heading() {
    let scratch = Scratch::new();
    let chapter =
        |number| format!("## Week {number}\n\n{}\n\n", "The goats were fed at dawn. ".repeat(12));
    let diary: String = (1..20).map(chapter).collect();
    let finding = "Mulch increased bean yield by a third.";
    let file =
        format!("# An invented farm diary\n\n3 March 2025\n\n{diary}## Harvest\n\n{finding}\n");
    scratch.write("corpus/diary.md", &file);
    let result = scratch.ask(MULCH, &[]).exits(0).json();
    assert_eq!(result["sources"][0]["title"], "An invented farm diary");
    assert_eq!(result["sources"][0]["published"], "2025-03-03");
    assert_eq!(result["claims"][0]["quote"], finding);
    assert_has(&scratch.one::<String>("SELECT body FROM events WHERE kind = 'claim'"), "Harvest");
    let start: i64 =
        scratch.one("SELECT body ->> '$.passage.start' FROM events WHERE kind = 'judgment'");
    assert!(start as usize >= diary.replace("## ", "").len(), "only the last passage matches");
}

#[test]
fn a_transcript_quote_names_its_speaker_and_a_question_is_no_evidence() {
    let scratch = Scratch::new();
    scratch.write(
        "corpus/call.txt",
        "An invented growers' call\nJuly 9, 2025\n\n\
         INGA MOSS: Welcome, everyone.\n\n\
         TOM REED, Invented Bank: I hear that mulch increased bean yield everywhere. Is that so?\n\n\
         INGA MOSS: Mulch increased bean yield by 12% on our own farms.\n",
    );
    let result = scratch.ask(MULCH, &[]).exits(0).json();
    assert_eq!(result["sources"][0]["published"], "2025-07-09");
    let support = claims(&result, "support");
    assert_eq!(Vec::from_iter(support.iter().map(|it| &it["speaker"])), ["Inga Moss"]);
    assert_has(text(&support[0]["quote"]), "12%");
    assert_has(text(&result["report"]), "Inga Moss");
}

#[test]
fn a_ledger_inside_the_corpus_is_not_read_as_a_document() {
    let mut scratch = Scratch::with(&trials(3));
    scratch.set("INQUEST_LEDGER", "corpus/runs.db");
    scratch.ask(MULCH, &[]).exits(0);
    assert!(scratch.path("corpus/runs.db").exists());
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    assert_eq!((&index["documents"], list(&index["skipped"]).len()), (&json!(3), 1));
    assert_eq!(index["skipped"][0]["path"], "runs.db");
}
