//! Yes, no and mixed, by the word rules. Every record here is invented.

use crate::common::*;
use crate::corpora::*;
use serde_json::Value;

const MORE: &str = "Mulch increased bean yield on the clay terraces.";
const NO_MORE: &str = "Mulch did not increase bean yield in our sandy plots.";

fn ask(question: &str, texts: &[&str]) -> Value {
    let records = texts.iter().enumerate().map(|(at, text)| record(&format!("r{at}"), text));
    Scratch::with(&Vec::from_iter(records)).ask(question, &[]).json()
}

#[test]
fn one_plain_finding_gives_a_verdict_however_it_is_asked() {
    for question in [MULCH, "does mulch increase bean yield", "Bean yield: does mulch increase it?"]
    {
        for (finding, verdict, stance) in
            [(MORE, "yes", "support"), (NO_MORE, "no", "contradiction")]
        {
            let result = ask(question, &[finding]);
            assert_eq!(result["answer"]["text"], verdict, "{question} {finding}");
            assert_eq!(result["answer"]["claims"][0], claims(&result, stance)[0]["id"]);
        }
    }
}

#[test]
fn what_a_study_will_test_is_no_finding() {
    for plan in [
        "We will test whether mulch can increase bean yield.",
        "This trial will show that mulch increases bean yield.",
        "The harvests will reveal whether mulch increases bean yield.",
    ] {
        assert_eq!(ask(MULCH, &[plan])["answer"], Value::Null, "{plan}");
        assert_eq!(ask(MULCH, &[plan, NO_MORE])["answer"]["text"], "no", "{plan}");
    }
}

#[test]
fn an_even_conflict_is_mixed_and_one_dissenter_among_many_is_not() {
    let even = ask(MULCH, &[MORE, NO_MORE]);
    assert_eq!(even["answer"]["text"], "mixed");
    assert_eq!(list(&even["answer"]["claims"]).len(), 2);

    let many = Scratch::with(&trials_and_a_null_result()).ask(MULCH, &[]).exits(0).json();
    assert_eq!(many["answer"]["text"], "yes");
    assert_quoted(&many, "contradiction", "null");
}

#[test]
fn no_difference_or_the_opposite_difference_is_a_no() {
    let question = "Is straw better than bark for beans?";
    for (finding, verdict) in [
        ("Straw was better than bark for beans.", "yes"),
        ("Bark was better than straw for beans.", "no"),
        ("Straw and bark were equally good for beans.", "no"),
    ] {
        assert_eq!(ask(question, &[finding])["answer"]["text"], verdict, "{finding}");
    }
}

fn test_claim(claim: &str, text: &str) -> Value {
    Scratch::with(&[record("paper", text)]).ask(claim, &["plan.as_statement=true"]).json()
}

#[test]
fn background_is_no_support_with_or_without_labels() {
    let parts = [
        ("BACKGROUND", "Mulch increases bean yield, and is widely used in dry regions."),
        ("METHODS", "Forty plots were randomly assigned to straw or bare soil."),
        ("RESULTS", "The harvest was 2.1 t in both groups (p = 0.8)."),
        ("CONCLUSIONS", "Mulch did not increase bean yield."),
    ];
    let as_ovid_has_it = parts.map(|(label, text)| format!("{label}: {text}")).join(", ");
    for paper in [parts.map(|it| it.1).join(" "), as_ovid_has_it] {
        let result = test_claim(MULCH, &paper);
        assert!(claims(&result, "support").is_empty(), "{paper}");
        assert_eq!(claims(&result, "contradiction")[0]["quote"], parts[3].1);
    }
}

#[test]
fn a_denial_in_the_description_of_a_case_does_not_turn_the_answer() {
    let question = "In adults who do not smoke, does zorvatin improve sleep?";
    for (verb, verdict) in [("did not significantly improve", "no"), ("improved", "yes")] {
        let finding = format!("Zorvatin {verb} sleep in adults who smoke nothing.");
        assert_eq!(test_claim(question, &finding)["answer"]["text"], verdict, "{finding}");
    }
}

#[test]
fn an_aim_is_no_answer_and_the_report_says_what_is_missing() {
    let aim = "To compare the increase in bean yield with mulch, bark, and bare soil. Slugs ate the crop.";
    assert_eq!(ask(MULCH, &[aim])["answer"], Value::Null);

    let result = ask("Does mulch increase bean yield in Tasmania?", &[MORE]);
    assert_eq!(result["answer"], Value::Null);
    assert_has(text(&result["missing"]), "Tasmania");
    assert_eq!(list(&result["closest"]).len(), 1);
}
