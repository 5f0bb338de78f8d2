//! No output replaces an input.

use crate::common::*;
use crate::harness::{files_under, run_args};

const MULCH: &str = "Does mulch raise bean yields?";
const RECORDS: &str = "id,title,abstract\na,Invented trial,Mulch raised bean yields by 12%.\n";

#[cfg(unix)]
#[test]
fn no_command_writes_over_an_input_by_any_name() {
    let scratch = Scratch::new();
    scratch.write("in/corpus/deep/mine.csv", RECORDS);
    scratch.write("in/linked.txt", "An invented note on beans.");
    scratch.write("in/labels.tsv", "query-id\tcorpus-id\tscore\nq\ta\t1\n");
    scratch.write("in/base.toml", "budget.rounds = 1");
    scratch.write("in/mine.toml", "extends = 'base.toml'\nteam.prompts = '.'");
    scratch.write("in/rules.md", "Invented rules.");
    let link = |to, at| std::os::unix::fs::symlink(scratch.path(to), scratch.path(at)).unwrap();
    link("in/corpus/deep/mine.csv", "soft.md");
    link("in/linked.txt", "in/corpus/link.txt");
    link("inquest.db", "ledger.md");
    std::fs::hard_link(scratch.path("in/corpus/deep/mine.csv"), scratch.path("hard.md")).unwrap();
    let more = ["--policy", "in/mine.toml", "--judge", "labels:in/labels.tsv"];
    let run = [&run_args(MULCH, "in/corpus", &[])[..], &more].concat();
    scratch.inquest(&[&run[..], &["-o", "ledger.md"]].concat()).exits(2);
    scratch.inquest(&run).exits(0);
    let before = (files_under(&scratch.path("in")), scratch.count("events"));
    for command in [&run[..], &["resume"], &["update"], &["report"], &["export", "--format", "csv"]]
    {
        for output in [
            "in/corpus/deep/mine.csv",
            "in/corpus/../corpus/deep/mine.csv",
            "soft.md",
            "hard.md",
            "in/linked.txt",
            "in/labels.tsv",
            "in/mine.toml",
            "in/base.toml",
            "in/rules.md",
            "ledger.md",
            "inquest.db-wal",
        ] {
            let ran = scratch.inquest(&[command, &["-o", output]].concat()).exits(2);
            assert_has(&ran.err, &format!("cannot write to {output}"));
        }
    }
    assert_eq!((files_under(&scratch.path("in")), scratch.count("events")), before);
}

#[test]
fn earlier_output_is_replaced_unless_it_is_named_as_the_corpus() {
    let scratch = Scratch::new();
    scratch.write("corpus/mine.csv", RECORDS);
    let run = |corpus, output| {
        scratch.inquest(&["run", MULCH, "--mind", "lexical", "--corpus", corpus, "-o", output])
    };
    for _ in 0..2 {
        run("corpus", "corpus/report.md").exits(0);
        scratch.inquest(&["report", "--format", "html", "-o", "corpus/report.html"]).exits(0);
        scratch.inquest(&["export", "--format", "ris", "-o", "list.ris"]).exits(0);
    }
    assert_has(&run("list.ris", "list.ris").exits(2).err, "it is the corpus");
    run("corpus/mine.csv", "corpus/mine.csv").exits(2);
    assert_eq!(std::fs::read_to_string(scratch.path("corpus/mine.csv")).unwrap(), RECORDS);
}
