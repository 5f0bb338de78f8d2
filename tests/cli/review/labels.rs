//! Every line of a labels file is used, or the file is refused.

use super::*;

/// A set of 20 records, with these labels.
fn set(labels: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus.jsonl", String::from_iter((0..20).map(|it| format!("{}\n", record(it)))));
    scratch.write("queries.jsonl", json!({ "_id": "q", "text": QUESTION }).to_string());
    scratch.write("qrels/dev.tsv", labels);
    scratch
}

fn review(scratch: &Scratch) -> Ran {
    let more = ["--policy", "review", "--judge", "labels:qrels/dev.tsv"];
    let run = run_args(QUESTION, "corpus.jsonl", &["stop.recall.target=1"]);
    scratch.inquest(&[&run[..], &more].concat())
}

fn eval(scratch: &Scratch) -> Ran {
    scratch.inquest(&["eval", ".", "--policy=review", "--mind=lexical", "--json"])
}

fn included(result: &Value) -> Vec<&str> {
    let relevant = list(&result["sources"]).iter().filter(|it| it["relevant"] == true);
    let mut keys = Vec::from_iter(relevant.flat_map(|it| list(&it["keys"])).map(text));
    keys.sort_unstable();
    keys
}

#[test]
fn a_line_that_would_be_lost_is_named_by_run_and_by_eval() {
    for (labels, phrase) in [
        ("q\tr1\tn/a\nq\tr5\t1\n", "line 1: the score `n/a` is not a number"),
        ("query-id\tcorpus-id\tscore\r\n\r\nq\tr1\tNaN\r\nq\tr5\t1\r\n", "line 3: the score `NaN`"),
        ("query-id,corpus-id,score\nq,r5,1\nq,r1,\n", "line 3: it has no score"),
        ("q\tr5\t1\nq\tr1\n", "line 2: 3 or 4 columns are needed"),
        ("q\tr5\t1\nq\tr55\t1\nq\tR1\t0\n", "line 2: no record has the id `r55`\n  line 3: "),
        ("q\tr5\t1\nq\tr5\t0\n", "line 2: `r5` has the opposite label on line 1"),
        ("q\tr1\t1\nquery-id\tcorpus-id\tscore\nq\tr5\t1\n", "line 1: a label stands above"),
        ("id,label,note\nr1,0,\"unsure\nr5,1,good\n", "line 2: a quotation mark is not closed"),
        ("id,score,included\nr5,0.2,0\n", "both `score` and `included`"),
        ("note,id,label\nsee 1,r1,0,1\n", "line 2: it has 4 columns"),
    ] {
        let scratch = set(labels);
        assert_has(&review(&scratch).exits(2).err, phrase);
        assert_has(&eval(&scratch).exits(2).err, phrase);
        assert!(!scratch.path("inquest.db").exists());
    }
    let many = set(String::from_iter((0..25).map(|it| format!("q\tx{it}\t1\n"))));
    let refusal = review(&many).exits(2).err;
    for phrase in ["25 lines of", "and 15 more", "Correct or remove those lines", "such as `r0`"] {
        assert_has(&refusal, phrase);
    }
    let mistyped = eval(&set("q\tr5\t1\nQ\tr1\t1\n")).exits(2);
    assert_has(&mistyped.err, "line 2: no question has the id `Q`");
}

#[test]
fn a_header_may_add_and_reorder_columns() {
    for labels in [
        "score\tcorpus-id\tquery-id\n1\tr5\tq\n0\tr1\tq\n2\tr7\tq\n",
        "query-id\tcorpus-id\tscore\tyear\nq\tr5\t1\t0\nq\tr1\t0\t2020\nq\tr7\t1\t\n",
        "\u{feff}Screened in May\n\nNote;Record ID;Included\n\"a; b\nc\";r5;1,0\n;r1;0\n;r7;1\n;;\n",
        "doi,label\nhttps://doi.org/10.5555/R5,1\n10.5555/r7,1\n",
        "q 0 r5 1\nq  0 r1 0\nq 0 r7 1",
    ] {
        let scratch = set(labels);
        assert_eq!(included(&review(&scratch).exits(0).json()), ["r5", "r7"], "{labels}");
        assert_eq!(eval(&scratch).exits(0).json()["summary"]["judge_recall"], 0.5, "{labels}");
    }
}

#[test]
fn the_label_of_a_merged_duplicate_is_its_works() {
    let mut copy = record(5);
    copy["_id"] = "copy".into();
    for labels in ["q\tcopy\t1\n", "q\tr5\t1\n", "q\tr5\t0\nq\tcopy\t1\n"] {
        let scratch = set(labels);
        scratch.write("corpus.jsonl", format!("{}\n{}\n{copy}\n", record(1), record(5)));
        let result = review(&scratch).exits(0).json();
        assert_eq!(
            (included(&result), &result["flow"]["duplicates"]),
            (vec!["copy", "r5"], &json!(1))
        );
        assert_eq!(eval(&scratch).exits(0).json()["summary"]["recall_read"], 1.0);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let scratch = set("");
    let file = std::fs::File::create(scratch.path("qrels/dev.tsv")).unwrap();
    file.set_len(300 << 20).unwrap();
    assert_has(&review(&scratch).exits(2).err, "limit of 32 MB for a labels file");
    assert_has(&eval(&scratch).exits(2).err, "limit of 32 MB for a labels file");
}
