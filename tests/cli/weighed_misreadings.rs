//! Wordings that look like a result, or like its reverse. Every record here is invented.

use crate::common::*;
use serde_json::{Value, json};

fn paper(title: &str, methods: &str, results: &str) -> Value {
    let text = format!("METHODS: {methods} RESULTS: {results}");
    json!({ "_id": title, "title": format!("{title} (invented)"), "text": text })
}

fn trial(results: &str) -> Scratch {
    let methods = "We randomised 640 adults to zorvapril or placebo.";
    Scratch::with(&[paper("Zorvapril in adults: a randomised trial", methods, results)])
}

fn first_row(result: &Value) -> &Value {
    &result["answer"]["synthesis"]["studies"][0]
}

#[track_caller]
fn assert_not_weighed(scratch: &Scratch, question: &str) {
    let result = scratch.ask(question, &[]).json();
    assert!(first_row(&result).is_null(), "{}", text(&result["report"]));
}

#[test]
fn a_drug_that_both_arms_took_is_not_the_treatment() {
    let scratch = Scratch::with(&[paper(
        "Velmidone for fractures: a randomised trial",
        "We randomised 900 women to velmidone (5 mg) or placebo. All patients received vitamin D.",
        "Fractures were lower in the velmidone group than with placebo (RR 0.60, 95% CI 0.45 to \
         0.80). Vitamin D use and nausea were similar with velmidone and placebo.",
    )]);
    scratch.ask("Does vitamin D reduce fractures?", &[]).exits(1);
    assert_not_weighed(&scratch, "Does vitamin D cause nausea?");
    let result = scratch.ask("Does velmidone reduce fractures?", &[]).json();
    assert_eq!(result["answer"]["text"], "yes");
}

#[test]
fn a_likeness_to_the_treatment_or_a_mixture_with_it_is_no_null_result() {
    let scratch = Scratch::with(&[paper(
        "Velmidone, zorvalol and their combination in volunteers",
        "We gave velmidone and zorvalol to 24 volunteers in a crossover study.",
        "Velmidone caused bradycardia similar to zorvalol. The combination of velmidone and \
         zorvalol was not associated with excessive bradycardia.",
    )]);
    assert_not_weighed(&scratch, "Does zorvalol cause bradycardia?");
}

#[test]
fn a_definition_or_a_remission_does_not_reverse_a_direction() {
    for results in [
        "In all, 6% of zorvapril-treated adults and 19% of placebo-treated adults progressed to \
         proteinuria, defined as a rate persistently greater than 200 and a 30% increase (risk \
         reduction = 68%, p = 0.01).",
        "Remission of established proteinuria occurred in the adults on zorvapril (17%) and in \
         those on placebo (2%; p = 0.005, comparing zorvapril vs placebo).",
    ] {
        let result = trial(results).ask("Does zorvapril increase proteinuria?", &[]).json();
        assert_eq!(first_row(&result)["effect"]["result"], "lower", "{results}");
        assert_eq!(result["answer"]["text"], "no");
    }
}

#[test]
fn no_reduction_leaves_an_increase_open() {
    let scratch = trial("Zorvapril did not reduce the risk of stroke compared with placebo.");
    assert_not_weighed(&scratch, "Does zorvapril increase the risk of stroke?");
    let result = scratch.ask("Does zorvapril reduce the risk of stroke?", &[]).json();
    assert_eq!(result["answer"]["text"], "no");
}

#[test]
fn that_nobody_has_looked_is_no_null_result() {
    let scratch = trial("No trial has evaluated the effect of zorvapril on stroke.");
    assert_not_weighed(&scratch, "Does zorvapril reduce stroke?");
}

#[test]
fn the_illness_of_the_participants_is_not_the_outcome() {
    let scratch = Scratch::with(&[paper(
        "Zorvatin for children of HIV-infected women: a randomised trial",
        "We randomised 118 infants to zorvatin or placebo.",
        "Where HIV status was known, diarrhoea was reduced with zorvatin compared with placebo \
         (OR 0.51, 95% CI 0.27 to 0.99).",
    )]);
    scratch.ask("Does zorvatin reduce HIV transmission?", &[]).exits(1);
    assert_eq!(scratch.ask("Does zorvatin reduce diarrhoea?", &[]).json()["answer"]["text"], "yes");
}

#[test]
fn one_paper_with_no_figures_is_never_sure() {
    let confidence = |figures: &str| {
        let said =
            format!("Mortality was significantly lower with zorvapril than with placebo{figures}.");
        let result = trial(&said).ask("Does zorvapril reduce mortality?", &[]).exits(0).json();
        result["answer"]["confidence"].as_f64().unwrap()
    };
    assert!(confidence("") < 0.8);
    assert!(confidence(" (RR 0.70, 95% CI 0.55 to 0.89)") >= 0.8);
}

#[test]
fn a_second_analysis_of_trials_is_no_cohort() {
    let scratch = Scratch::with(&[paper(
        "Zorvatriptan and nausea",
        "Data from five randomized, placebo-controlled trials were retrospectively analyzed.",
        "Nausea was lower with zorvatriptan than with placebo (OR 0.60, 95% CI 0.50 to 0.72).",
    )]);
    let result = scratch.ask("Does zorvatriptan reduce nausea?", &[]).json();
    assert_eq!(first_row(&result)["design"], "randomised_trial");
}
