//! Which results get a row in the table of studies. Every record here is invented.

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

fn trial(id: &str, title: &str, arms: &str, results: &str) -> Value {
    let size = 300 + 37 * id.bytes().map(usize::from).sum::<usize>() % 500;
    let text = format!("METHODS: We randomised {size} {arms}. RESULTS: {results}");
    json!({ "_id": id, "title": format!("{title} (invented)"), "text": text })
}

fn rows(result: &Value) -> &[Value] {
    list(&result["answer"]["synthesis"]["studies"])
}

/// The answer, and the papers that were counted.
fn weighed(papers: &[Value], question: &str) -> (String, Vec<String>) {
    let result = Scratch::with(papers).ask(question, &[]).exits(0).json();
    let mut keys = Vec::from_iter(rows(&result).iter().map(|it| key_of(&result, it).to_string()));
    keys.sort();
    (text(&result["answer"]["text"]).into(), keys)
}

fn assert_only_own(papers: &[Value], question: &str, answer: &str) {
    assert_eq!(weighed(papers, question), (answer.into(), vec!["own".into()]), "{question}");
}

fn of_death() -> Value {
    trial(
        "own",
        "Zorvapril and mortality",
        "adults to zorvapril or placebo",
        "Mortality was lower with zorvapril than with placebo (RR 0.70, 95% CI 0.55 to 0.89).",
    )
}

const OF_DEATH: &str = "Does zorvapril reduce mortality?";

#[test]
fn another_supplement_is_not_credited_to_the_one_that_was_asked_about() {
    let papers = [
        trial(
            "own",
            "Vitamin A and colds",
            "children to vitamin A or placebo",
            "Colds were similar with vitamin A and placebo (RR 1.01, 95% CI 0.90 to 1.13).",
        ),
        trial(
            "other vitamin",
            "Supplements and colds",
            "children to vitamin A, vitamin D or placebo",
            "Vitamin D reduced colds (RR 0.60, 95% CI 0.50 to 0.72). Vitamin A was well liked.",
        ),
        trial(
            "zinc",
            "Zinc and colds",
            "toddlers, who had all had vitamin A, to zinc or placebo",
            "Zinc reduced colds in toddlers who had received vitamin A (p = 0.01).",
        ),
    ];
    assert_only_own(&papers, "Does vitamin A prevent colds?", "no");
}

#[test]
fn a_comparison_with_another_treatment_does_not_say_whether_one_works() {
    let papers = [
        of_death(),
        trial(
            "drug",
            "Kelsartan, zorvapril and mortality",
            "adults to kelsartan or zorvapril",
            "Mortality was similar with kelsartan and zorvapril (RR 1.02, 95% CI 0.92 to 1.13).",
        ),
        trial(
            "rival",
            "Walking versus zorvapril: mortality",
            "adults to walking or zorvapril after a placebo run-in",
            "Mortality did not differ between the groups (p = 0.8).",
        ),
    ];
    assert_only_own(&papers, OF_DEATH, "yes");
}

#[test]
fn a_control_is_found_in_a_list_of_arms() {
    let arms = "adults to zorvapril, kelsartan or placebo";
    let results =
        "Cough was more frequent with zorvapril than with kelsartan or placebo (p < 0.01).";
    let papers = [
        trial("own", "Cough with zorvapril", arms, results),
        trial(
            "remedy",
            "Honey for zorvapril-induced cough",
            "adults with zorvapril-induced cough to honey or placebo",
            "Cough was reduced with honey compared with placebo (p = 0.01).",
        ),
    ];
    assert_only_own(&papers, "Do ACE inhibitors cause cough?", "yes");
}

#[test]
fn a_likeness_to_another_drug_is_no_null_result() {
    let results = "Zorvapril and kelsartan reduced mortality to a similar extent and significantly more than placebo.";
    let both = trial(
        "both",
        "Zorvapril, kelsartan and mortality",
        "adults to zorvapril, kelsartan or placebo",
        results,
    );
    let result = Scratch::with(&[of_death(), both]).ask(OF_DEATH, &[]).exits(0).json();
    assert!(rows(&result).iter().all(|it| it["effect"]["result"] == "lower"), "{result}");
}

#[test]
fn a_composite_or_a_recovery_is_another_outcome() {
    let arms = "adults to zorvapril or placebo";
    let composite = "The composite of death and stroke was higher with zorvapril (p = 0.01).";
    let papers = [of_death(), trial("composite", "Zorvapril, death and stroke", arms, composite)];
    assert_only_own(&papers, OF_DEATH, "yes");

    let recovery = "Recovery from pneumonia was similar with zorvapril and placebo (p = 0.7).";
    let scratch = Scratch::with(&[trial("recovery", "Zorvapril in hospital", arms, recovery)]);
    let result = scratch.ask("Pneumonia with zorvapril vs placebo?", &[]).exits(1).json();
    assert_has(text(&result["missing"]), "no result for");
}

#[test]
fn a_headache_response_is_less_headache_and_its_row_says_so() {
    let results =
        "Headache response was higher with zorvatriptan than with placebo (67% vs 26%, p < 0.001).";
    let papers = [trial("own", "Zorvatriptan", "adults to zorvatriptan or placebo", results)];
    let result = Scratch::with(&papers).ask("Do triptans relieve headache?", &[]).exits(0).json();
    assert_eq!(result["answer"]["text"], "yes");
    let effect = &rows(&result)[0]["effect"];
    assert_eq!((text(&effect["outcome"]), text(&effect["result"])), ("headache", "lower"));
    assert_eq!(effect["by_arm"], Value::Null, "its rates are of response");
}

#[test]
fn a_condition_and_a_treatment_may_have_other_names() {
    let papers = [
        trial(
            "own",
            "Corticosteroid injection for lateral epicondylitis",
            "patients with lateral epicondylitis to a corticosteroid injection or placebo",
            "Pain was lower with corticosteroid injection than with placebo (p = 0.001).",
        ),
        trial("other", "Zorvapril", "adults to zorvapril or placebo", "Mortality fell."),
    ];
    assert_only_own(&papers, "Do steroid shots help tennis elbow?", "yes");
}

#[test]
fn a_claim_with_enough_studies_is_weighed() {
    let arms = "adults to zorvapril or placebo";
    let null = |id: &str, ratio: &str| {
        let results = format!("Zorvapril had no effect on mortality in {id} (RR {ratio}).");
        trial(id, &format!("Zorvapril and mortality in {id}"), arms, &results)
    };
    let scratch = Scratch::with(&[
        null("Ostmere", "1.01, 95% CI 0.91 to 1.12"),
        null("Tarnvik", "0.99, 95% CI 0.85 to 1.15"),
        null("Alder", "1.04, 95% CI 0.88 to 1.23"),
        trial("few", "Zorvapril", arms, "In a subgroup, zorvapril reduced mortality (p = 0.04)."),
    ]);
    let args = [&run_args("Zorvapril reduces mortality.", "corpus", &[])[..], &["--policy=claim"]];
    let result = scratch.inquest(&args.concat()).exits(0).json();
    assert_eq!(result["answer"]["text"], "no");
    assert_eq!(key_of(&result, rows(&result).last().unwrap()), "few");
    scratch.assert_sound();
}

#[test]
fn a_survey_has_the_papers_that_use_another_name() {
    let arms = "adults to a brace or rest";
    let of = |id: &str, name: &str| {
        let results = format!("CONCLUSIONS: A brace reduced the pain of {name} in {id}.");
        trial(id, &format!("A brace for {name}: a randomised trial in {id}"), arms, &results)
    };
    let scratch =
        Scratch::with(&[of("Alder", "tennis elbow"), of("Birch", "lateral epicondylitis")]);
    let args = [&run_args("Braces for tennis elbow", "corpus", &[])[..], &["--policy=literature"]];
    let result = scratch.inquest(&args.concat()).exits(0).json();
    assert_eq!(list(&result["answer"]["survey"]["papers"]).len(), 2, "{result}");
}
