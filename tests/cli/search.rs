//! What the loop searches for, and how it hands work over.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

/// Without further pages or learnt words, only the opposing search can reach past the top ten.
const FIRST_PAGE_ONLY: [&str; 2] = ["search.deeper=false", "search.expansion=false"];

#[test]
fn the_opposing_search_finds_a_contradiction_that_the_first_search_misses() {
    let scratch = Scratch::with(&trials_and_a_null_result());
    let result = scratch.ask(MULCH, &FIRST_PAGE_ONLY).exits(0).json();
    assert_quoted(&result, "contradiction", "null");
    assert_eq!(result["subquestions"][0]["status"], "contested");
    let found_by = "SELECT purpose FROM results JOIN queries ON queries.id = results.query
                    JOIN sources ON sources.id = results.source WHERE key = 'null'";
    assert_eq!(scratch.column::<String>(found_by), ["opposing"]);
}

#[test]
fn without_the_opposing_search_the_contradiction_is_missed_and_nothing_is_covered() {
    let scratch = Scratch::with(&trials_and_a_null_result());
    let settings = [&FIRST_PAGE_ONLY[..], &["search.opposing=false"]].concat();
    let result = scratch.ask(MULCH, &settings).exits(0).json();
    assert!(claims(&result, "contradiction").is_empty());
    assert_eq!(scratch.count("queries WHERE purpose = 'opposing'"), 0);
    assert_eq!(result["subquestions"][0]["status"], "gap");
}

#[test]
fn a_repeated_search_is_recorded_and_not_sent() {
    let scratch = Scratch::with(&trials(2));
    // The rewording for a gap has no other words to offer.
    let result = scratch.ask("Do quokkas yodel?", &[]).exits(1).json();
    let skipped = scratch.count("queries WHERE outcome = 'skipped'");
    assert!(skipped > 0);
    assert_eq!(scratch.count("queries WHERE outcome = 'skipped' AND sent IS NOT NULL"), 0);
    assert_eq!(result["usage"]["queries"], scratch.count("queries") - skipped);
    assert_has(&scratch.inquest(&["log"]).exits(0).out, "skipped");
}

#[test]
fn a_part_that_depends_on_others_is_commanded_only_after_they_report() {
    let scratch = Scratch::new();
    let question = "1. Does shore power reduce air pollution? 2. Where is Alder Cable \
                    headquartered? 3. What are the implications for ferry ports?";
    let result = scratch.inquest(&run_args(question, HARBOUR, &[])).exits(0).json();
    let parts = list(&result["subquestions"]);
    let last = parts.iter().find(|part| text(&part["text"]).contains("implications")).unwrap();
    let first = |kind: &str, party: &str, id: &str| -> i64 {
        scratch.one(&format!(
            "SELECT min(seq) FROM messages WHERE type = '{kind}' AND {party} = '{id}'"
        ))
    };
    let commanded = first("COMMAND", "recipient", text(&last["id"]));
    assert_eq!(list(&last["depends_on"]).len(), 2);
    for earlier in list(&last["depends_on"]) {
        assert!(first("REPORT", "sender", text(earlier)) < commanded, "{earlier}");
    }
    assert!(!list(&last["queries"]).is_empty());
}

#[test]
fn work_is_handed_over_by_four_kinds_of_message() {
    let (scratch, _) = demo();
    let kinds: Vec<String> = scratch.column("SELECT DISTINCT type FROM messages ORDER BY type");
    assert_eq!(kinds, ["COMMAND", "QUESTION", "REPORT", "STATUS"]);
    assert_eq!(scratch.count("messages WHERE type = 'COMMAND' AND sender <> 'coordinator'"), 0);
    let uncommanded = "queries WHERE sent IS NOT NULL AND id NOT IN
                       (SELECT value FROM messages, json_each(body, '$.queries'))";
    assert_eq!(scratch.count(uncommanded), 0);
}

#[test]
fn the_report_is_assembled_once_every_branch_has_reported() {
    let scratch = Scratch::new();
    // The budget stops it while every branch still has work.
    let result = scratch.inquest(&run_args(DEMO, HARBOUR, &["budget.rounds=1"])).exits(0).json();
    let reporters = "SELECT DISTINCT sender FROM messages WHERE type = 'REPORT'
                     AND seq < (SELECT seq FROM messages WHERE recipient = 'synthesizer')";
    assert_eq!(scratch.column::<String>(reporters).len(), list(&result["subquestions"]).len());
}

#[test]
fn an_unanswerable_question_exits_1_and_lists_what_was_tried() {
    let scratch = Scratch::new();
    let args = run_args("Does shore power prevent seasickness?", HARBOUR, &[]);
    let result = scratch.inquest(&args).exits(1).json();
    assert!(claims(&result, "support").is_empty());
    assert_eq!(result["subquestions"][0]["status"], "gap");
    let tried: Vec<String> = scratch.column("SELECT text FROM queries WHERE sent IS NOT NULL");
    assert!(tried.len() > 1);
    let why = scratch.inquest(&["why"]).exits(0).out;
    // A line may break at a space or after a hyphen.
    let unbroken = |text: &str| String::from_iter(text.split_whitespace());
    for query in tried {
        assert_has(&unbroken(&why), &unbroken(&query));
    }
}

#[test]
fn a_part_or_a_share_of_an_amount_does_not_answer_for_the_whole() {
    let scratch = Scratch::with(&[
        record("part", "At Norvik, online revenue was $3 million."),
        record("share", "Norvik revenue was up 12%."),
        record("whole", "Norvik reported revenue of $9 million."),
    ]);
    let result = scratch.ask("What was Norvik's revenue?", &[]).exits(0).json();
    assert_eq!(quoted(&result, "support"), ["whole"]);
}

#[test]
fn a_length_of_time_answers_only_a_question_that_counts_time() {
    let scratch = Scratch::with(&[
        record("leave", "Norvik employees have 10 weeks of leave."),
        record("course", "Norvik employees have a 3-day course."),
        record("staff", "Norvik has 900 employees."),
    ]);
    let answers =
        |question| quoted(&scratch.ask(question, &[]).exits(0).json(), "support").join(" ");
    assert_eq!(answers("How many employees does Norvik have?"), "staff");
    assert_eq!(answers("How many weeks of leave do Norvik employees have?"), "leave");
}

#[test]
fn a_year_s_total_does_not_answer_for_its_last_quarter() {
    let scratch = Scratch::new();
    let filler = "The invented shops stayed open. ".repeat(120);
    scratch.write(
        "corpus/results.md",
        format!(
            "# Norvik FY22 Q4 results\n\n## Fourth quarter\n\nNet sales were $3 million.\n\n{filler}\n\n\
             ## Full year\n\nNet sales were $10 million.\n\n## Outlook\n\nNet sales of $11 million.\n"
        ),
    );
    let result = scratch.ask("What were Norvik's net sales in Q4 FY22?", &[]).exits(0).json();
    let quotes: Vec<_> = claims(&result, "support").iter().map(|it| text(&it["quote"])).collect();
    assert_eq!(quotes, ["Net sales were $3 million."]);
}
