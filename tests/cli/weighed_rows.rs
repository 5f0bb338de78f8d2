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

#[test]
fn the_people_in_an_outcome_may_be_left_to_the_title() {
    let results = "There was a reduction in all cause mortality with zorvapril (RR 0.76, 95% CI 0.69 to 0.83).";
    let small = "Child mortality was similar with zorvapril and placebo.";
    let arms = "of them to zorvapril or placebo";
    let papers = [
        trial("large", "Zorvapril and mortality in children: a meta-analysis", arms, results),
        trial("small", "Zorvapril and child mortality", arms, small),
    ];
    let (answer, counted) = weighed(&papers, "Does zorvapril reduce child mortality?");
    assert_eq!((&answer[..], counted.len()), ("yes", 2));
}

#[test]
fn a_conventional_treatment_that_is_another_drug_is_no_control() {
    let rival = trial(
        "rival",
        "Zorvapril and beta blockers: mortality",
        "adults to zorvapril or beta blockers (conventional treatment)",
        "No difference in mortality was found between groups.",
    );
    assert_only_own(&[of_death(), rival], OF_DEATH, "yes");
}

#[test]
fn that_no_harm_was_seen_is_no_comparison() {
    let arms = "adults to zorvapril or placebo";
    let more = "Drowsiness was more frequent with zorvapril than with placebo (p = 0.01).";
    let unseen = "Parents did not observe any side effects (drowsiness or decreased attention).";
    let papers = [
        trial("own", "Zorvapril and drowsiness", arms, more),
        trial("unseen", "Drowsiness with zorvapril in eczema", arms, unseen),
    ];
    assert_only_own(&papers, "Does zorvapril cause drowsiness?", "yes");
}

#[test]
fn a_result_after_stopping_or_by_blood_level_is_not_the_treatments() {
    let arms = "adults to zorvapril or placebo";
    let stopped =
        "Following withdrawal of zorvapril, mortality did not differ between the groups (p = 0.6).";
    let level = "Adults with the highest zorvapril levels had increased mortality (p = 0.01).";
    let papers = [
        of_death(),
        trial("stopped", "Zorvapril for life? Mortality", arms, stopped),
        trial("level", "Zorvapril therapy and mortality", arms, level),
    ];
    assert_only_own(&papers, "Does zorvapril therapy reduce mortality?", "yes");
}

fn of_blood_flow() -> [Value; 2] {
    ["Ostmere", "Tarnvik"].map(|id| {
        let results = format!("Zorvapril did not increase blood flow in {id} (p = 0.7).");
        let title = format!("Zorvapril, risk and blood flow in {id}");
        trial(id, &title, "adults to zorvapril or placebo", &results)
    })
}

const OF_CLOTS: &str = "Does zorvapril increase the risk of blood clots?";

#[test]
fn a_null_result_that_shares_a_word_with_the_outcome_is_no_answer() {
    let result = Scratch::with(&of_blood_flow()).ask(OF_CLOTS, &[]).exits(1).json();
    assert_has(text(&result["missing"]), "clots");
}

#[test]
fn an_outcome_by_another_name_comes_before_one_that_shares_a_word() {
    let results = "Zorvapril increased venous thromboembolism (RR 2.1, 95% CI 1.3 to 3.4).";
    let own = trial("own", "Harms of zorvapril", "adults to zorvapril or placebo", results);
    assert_only_own(&[&of_blood_flow()[..], &[own]].concat(), OF_CLOTS, "yes");
}

#[test]
fn a_null_result_outweighs_an_effect_only_if_it_could_have_seen_one() {
    let ask = |figures: &str, code| {
        let results = format!("Mortality was similar with zorvapril and placebo ({figures}).");
        let found = "METHODS: We followed a cohort of 300 adults who took zorvapril or nothing. RESULTS: Mortality was lower with zorvapril than in controls (p = 0.01).";
        let papers = [
            trial("null", "Zorvapril and mortality", "adults to zorvapril or placebo", &results),
            json!({ "_id": "found", "title": "Mortality with zorvapril (invented)", "text": found }),
        ];
        Scratch::with(&papers).ask(OF_DEATH, &[]).exits(code).json()
    };
    assert_has(text(&ask("p = 0.4", 1)["missing"]), "may have missed it");
    assert_eq!(ask("RR 1.01, 95% CI 0.92 to 1.11", 0)["answer"]["text"], "no");
}

#[test]
fn a_null_result_that_allows_a_large_effect_weighs_less() {
    let weight = |figures: &str| {
        let results = format!("Mortality was similar with zorvapril and placebo (RR {figures}).");
        let null =
            trial("nul", "Mortality with zorvapril", "men to zorvapril or placebo", &results);
        let result = Scratch::with(&[of_death(), null]).ask(OF_DEATH, &[]).exits(0).json();
        let row = rows(&result).iter().find(|it| key_of(&result, it) == "nul");
        row.unwrap()["weight"].as_f64().unwrap()
    };
    assert!(weight("0.80, 95% CI 0.58 to 1.10") < weight("1.00, 95% CI 0.90 to 1.11") - 0.08);
}

#[test]
fn a_benefit_for_a_broader_outcome_is_no_answer() {
    let results = "Zorvapril reduced all cause mortality (RR 0.76, 95% CI 0.69 to 0.83).";
    let arms = "adults to zorvapril or placebo";
    let papers = [of_death(), trial("all", "Mortality with zorvapril", arms, results)];
    Scratch::with(&papers).ask("Does zorvapril reduce pneumonia deaths?", &[]).exits(1);
}

#[test]
fn ties_with_other_drugs_are_no_verdict_when_nothing_else_was_found() {
    let papers = ["kelsartan", "tarnolol", "aldipine"].map(|drug| {
        let results = format!("Zorvapril did not reduce mortality more than {drug}.");
        let arms = format!("adults to zorvapril or {drug}, after a placebo run-in");
        trial(drug, &format!("Zorvapril, {drug} and mortality"), &arms, &results)
    });
    Scratch::with(&papers).ask(OF_DEATH, &[]).exits(1);
}

#[test]
fn a_no_from_a_null_and_an_opposite_result_says_only_what_both_show() {
    let arms = "adults to zorvapril or placebo";
    let higher =
        "Mortality was higher with zorvapril than with placebo (RR 1.30, 95% CI 1.05 to 1.61).";
    let same =
        "Mortality did not differ between zorvapril and placebo (RR 1.01, 95% CI 0.90 to 1.13).";
    let papers = [
        trial("one", "Zorvapril and mortality in town", arms, higher),
        trial("two", "Zorvapril and mortality at sea", arms, same),
    ];
    let result = Scratch::with(&papers).ask(OF_DEATH, &[]).exits(0).json();
    assert_has(text(&result["report"]), "the strongest studies found no reduction in mortality");
}

#[test]
fn a_trial_of_other_arms_does_not_compare_two_treatments() {
    let papers = [
        trial(
            "own",
            "Zorvasone injections or splints for sore elbows",
            "adults to zorvasone injections or splints",
            "Pain was lower with zorvasone injections than with splints (p = 0.01).",
        ),
        json!({
            "_id": "after splints",
            "title": "Zorvasone injections versus kelp for sore elbows (invented)",
            "text": "METHODS: We enrolled 400 adults in whom splints had failed. They were \
                randomised to kelp or zorvasone injections. RESULTS: Pain was lower in the kelp \
                group than in the zorvasone group (p < 0.001).",
        }),
        trial(
            "factorial",
            "Zorvasone injections, splints or both for sore elbows",
            "adults to zorvasone injections or placebo injections, with or without splints",
            "Pain did not differ between the splints and no splints groups (p = 0.6).",
        ),
    ];
    assert_only_own(&papers, "Do zorvasone injections reduce pain more than splints?", "yes");
}

#[test]
fn a_control_that_had_another_treatment_is_no_sham() {
    let papers = [
        trial(
            "own",
            "Kelp wraps for sore elbows",
            "adults to kelp wraps or sham wraps",
            "Pain improved significantly in the wrapped elbows (p < 0.001), but not in the sham \
             group. Pain was lower with kelp than with sham (p = 0.01).",
        ),
        trial(
            "drugs",
            "Kelp wraps in elbow pain",
            "adults to kelp wraps or a control group that had massage and tablets",
            "Pain was higher with kelp than in the control group (p = 0.01).",
        ),
        trial(
            "third arm",
            "Kelp, ultrasound and elbow pain",
            "adults to kelp, ultrasound or sham",
            "Pain was higher with kelp than with ultrasound (p = 0.01).",
        ),
    ];
    assert_only_own(&papers, "Does kelp reduce pain compared with sham?", "yes");
}
