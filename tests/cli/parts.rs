//! Every part that a question asks is counted, and searched or named.

use crate::common::*;
use crate::corpora::*;
use serde_json::Value;

fn questions(count: usize, label: fn(usize) -> String, between: &str) -> String {
    let part = |at| format!("{}Does mulch increase bean yield in plot{at}?", label(at));
    Vec::from_iter((1..=count).map(part)).join(between)
}

fn headline(result: &Value) -> &str {
    text(&result["report"]).lines().next().unwrap()
}

#[test]
fn thirty_parts_are_all_searched() {
    let question = questions(30, |at| format!("{at}. "), "\n");
    let result = Scratch::with(&trials(2)).ask(&question, &[]).json();
    assert_has(headline(&result), "of 30 parts");
    let searched =
        list(&result["subquestions"]).iter().filter(|it| !list(&it["queries"]).is_empty());
    assert_eq!(searched.count(), 30);
}

#[test]
fn no_way_of_listing_parts_loses_one() {
    let scratch = Scratch::with(&trials(1));
    for (question, parts) in [
        (questions(105, |at| format!("{at}) "), " "), 105),
        (questions(4, |at| format!("{}. ", at * 2 + 3), "\n"), 4),
        (questions(3, |_| "1. ".into(), "\n"), 3),
        (questions(3, |at| format!("Q{at}: "), " "), 3),
        (questions(3, |at| format!("({}) ", "i".repeat(at)), " "), 3),
        (questions(3, |at| format!("{}) ", char::from(b'@' + at as u8)), "\n"), 3),
        ("Who sells mulch? Who sells mulch? Who sells mulch?".into(), 3),
        ("Who sells mulch? In which year did it start? For beans, what does it cost?".into(), 3),
        ("who sells mulch? could it rot? whose farm is it? And in 2020?".into(), 4),
        ("Who sells mulch? Does it rot? List the bean farms. Explain your answer.".into(), 3),
        ("Who sells mulch\nWhat does mulch cost\nDoes mulch rot".into(), 3),
        ("Who sells mulch; what does it cost; where is it made?".into(), 3),
        ("Who sells bean mulch, where is it made, and why does it rot?".into(), 3),
        ("1. Does mulch rot?\n2. Why?\n3. Who sells mulch?\n\nWhere do beans grow?".into(), 4),
    ] {
        let result = scratch.ask(&question, &["budget.rounds=1", "budget.queries=2"]).json();
        assert!(
            headline(&result).contains(&format!("of {parts} parts")),
            "{question}\n{}",
            headline(&result)
        );
    }
}

#[test]
fn parts_that_the_budget_left_are_named_with_a_command_that_searches_them() {
    let scratch = Scratch::with(&trials(2));
    let question = questions(6, |at| format!("{at}. "), "\n");
    let result = scratch.ask(&question, &["budget.queries=4"]).json();
    assert_has(headline(&result), "of 6 parts; 2 were not searched");
    let next = format!("inquest resume {} --set budget.queries=12", &text(&result["run"])[..8]);
    let left = list(&result["parts"]["not_searched"]);
    assert_eq!((&result["parts"]["asked"], left.len()), (&6.into(), 2));
    assert_has(text(&left[0]["text"]), "plot5?");
    assert_eq!(left[0]["next"], next);
    for format in ["md", "html"] {
        let report = scratch.inquest(&["report", "--format", format]).exits(0).out;
        let (_, rest) = report.split_once("2 parts were not searched:").unwrap();
        for phrase in ["budget.queries = 4", &next, "plot5?", "plot6?"] {
            assert_has(&rest[..500], phrase);
        }
    }
    let mut resume = Vec::from_iter(next.split(' ').skip(1));
    resume.push("--json");
    let resumed = scratch.inquest(&resume).json();
    assert!(headline(&resumed).ends_with("of 6 parts"), "{}", headline(&resumed));
}
