//! What a report puts first, and how it words it. Every record here is invented.

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

fn study(id: &str, title: &str, conclusion: &str) -> Value {
    let text = format!("METHODS: We enrolled adults at site {id}1. CONCLUSIONS: {conclusion}");
    json!({ "id": id, "title": title, "text": text })
}

fn patches() -> Scratch {
    Scratch::with(&[
        study(
            "a",
            "Can a zorvatin patch help?",
            "With the zorvatin patch, wrist bone was denser after a year, and its density held in most of the women who wore one daily.",
        ),
        study("b", "Zorvatin tablets", "The effect of zorvatin on bone density was large."),
        study(
            "c",
            "A second trial of zorvatin for bone",
            "The patch did not raise density in men, at either of the two doses that they were given.",
        ),
    ])
}

fn report(scratch: &Scratch, question: &str, more: &[&str]) -> String {
    let args = [&run_args(question, "corpus", &[])[..], more].concat();
    text(&scratch.inquest(&args).exits(0).json()["report"]).into()
}

const OPEN: &str = "What are the effects of the zorvatin patch on bone density?";
const TOPIC: &str = "The zorvatin patch and bone density";

#[test]
fn an_open_question_has_findings_and_no_sides() {
    let report = report(
        &patches(),
        TOPIC,
        &["--policy=literature", "--set=stop.coverage.origins=4", "--set=report.survey=false"],
    );
    assert_has(&report, "Whether the sources agree is checked only for a yes-or-no question.");
    assert_has(&report, "The answer, in the sources' own words:");
    assert!(!report.contains("Support"), "{report}");
    // A perspective with nothing to quote is a gap, and no section as well.
    assert!(!report.contains("## Where do studies disagree?"), "{report}");
    assert_has(&report, "Only findings with a word such as “inconsistent” count here.");
}

#[test]
fn a_source_that_lacks_a_word_of_an_open_question_comes_last() {
    let report = report(&patches(), OPEN, &[]);
    assert_has(&report, "“The effect of zorvatin on bone density was large.” (Conclusions) [3]");
}

#[test]
fn a_collection_without_dates_says_so_once() {
    let report = report(&patches(), OPEN, &[]);
    assert_has(&report, "## Sources\n\nNone gives a date.");
    assert_has(&report, "*Can a zorvatin patch help?* Record `a`.");
}

#[test]
fn a_further_hop_is_not_counted_as_a_question() {
    assert_has(text(&demo().1["report"]), "1 of 3 subquestions is open");
}

#[test]
fn the_command_for_the_other_quotes_still_works_after_a_later_run() {
    let scratch = Scratch::new();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/orchards/export.ris");
    let args =
        run_args("Flower strips in orchards", corpus, &["report.quotes=1", "report.survey=false"]);
    let first = scratch.inquest(&[&args[..], &["--policy", "literature"]].concat()).exits(0).json();
    scratch.inquest(&run_args("Where is Alder Cable headquartered?", HARBOUR, &[])).exits(0);
    let (_, rest) = text(&first["report"]).split_once(" more: `inquest ").unwrap();
    let command = Vec::from_iter(rest.split('`').next().unwrap().split(' '));
    assert_has(&scratch.inquest(&command).exits(0).out, "What remains unknown?");
}

#[test]
fn a_figure_for_a_quarter_does_not_answer_for_its_year() {
    let said = "Norvik's net sales were $3.2 billion in the fourth quarter of fiscal 2022, which closed a strong fiscal 2022. \
        Norvik's net sales were $10.2 billion in fiscal 2022.";
    let scratch = Scratch::with(&[json!({ "id": "a", "title": "Norvik's results", "text": said })]);
    let args = run_args("What were Norvik's net sales in fiscal 2022?", "corpus", &[]);
    let result = scratch.inquest(&[&args[..], &["--policy", "market"]].concat()).exits(0).json();
    let support = claims(&result, "support");
    assert_eq!(support.len(), 1, "{support:?}");
    assert_has(text(&support[0]["quote"]), "$10.2 billion");
}

#[test]
fn the_size_of_a_collection_is_not_passed_off_as_an_estimate() {
    let trial = |at: usize| {
        let finding = format!("The zorvatin patch raised bone density by {at}% in group {at}.");
        study(&format!("t{at}"), &format!("Trial {at}"), &finding)
    };
    let scratch = Scratch::with(&Vec::from_iter((0..40).map(trial)));
    let with = |results| {
        report(&scratch, OPEN, &["--set=budget.rounds=1", results]);
        scratch.inquest(&["why"]).exits(0).out
    };
    assert_has(&with("--set=search.results=30"), "it cannot tell; 10 records were not read");
    assert_has(&with("--set=search.results=40"), "it cannot tell; a passage of every");
}
