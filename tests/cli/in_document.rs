//! Look-ups inside one paper, sheet or filing, without models. Every document is invented.

use crate::common::*;
use serde_json::{Value, json};

const PAPER: &str = include_str!("../../fixtures/trial/kelp-trial.html");

fn with_paper() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/kelp.html", PAPER);
    scratch
}

#[track_caller]
fn answer(scratch: &Scratch, question: &str) -> Value {
    scratch.ask(question, &[]).exits(0).json()["answer"].clone()
}

#[test]
fn a_cell_is_found_by_its_row_and_its_column_and_gives_the_figure_that_is_asked_for() {
    let scratch = with_paper();
    for (question, value, unit) in [
        ("What was serum magnesium at 12 weeks in the placebo group?", 1.9, json!("mg/dL")),
        ("mean age, kelp arm", 41.2, json!("year")),
        ("What was the SD of age in the control group?", 7.1, json!("year")),
        ("How many smokers were in the placebo group in Table 1?", 17.0, json!(null)),
        ("What percentage of the kelp group were smokers?", 11.7, json!("%")),
        ("What was the p value for age?", 0.14, json!(null)),
    ] {
        let answer = answer(&scratch, question);
        assert_eq!((answer["value"].as_f64(), &answer["unit"]), (Some(value), &unit), "{question}");
    }
    scratch.inquest(&["verify"]).exits(0);
}

#[test]
fn no_cell_is_given_for_a_time_that_the_table_lacks_or_a_column_that_is_not_named() {
    let scratch = with_paper();
    for question in
        ["What was ferritin at 8 weeks in the kelp group?", "What was the mean ferritin?"]
    {
        let result = scratch.ask(question, &[]).json();
        assert!(result["answer"]["value"].is_null(), "{question}: {}", result["answer"]);
    }
}

#[test]
fn among_several_papers_the_question_must_name_one() {
    let scratch = with_paper();
    let other = PAPER.replace("Kelp", "Nettle").replace("kelp", "nettle").replace("39.8", "55.5");
    scratch.write("corpus/nettle.html", other.replace("night cramps", "stiff knees"));
    let result = scratch.ask("What was the mean age in the placebo group?", &[]).exits(1).json();
    assert_has(text(&result["report"]), "could be about several papers");
    for (name, age) in [("nettle", 55.5), ("kelp", 39.8)] {
        let question = format!("What was the mean age in the placebo group of the {name} trial?");
        assert_eq!(answer(&scratch, &question)["value"].as_f64(), Some(age));
    }
}

#[test]
fn a_sheet_answers_with_a_number_or_with_words() {
    let scratch = Scratch::new();
    let sheet = "Invented part,Supplier,Torque (Nm),Stock\nKeel bolt,Norvik,85,12\nDeck bolt,Tarn Works,40,300\n";
    scratch.write("corpus/parts.csv", sheet);
    assert_eq!(
        answer(&scratch, "What is the torque of the deck bolt?")["value"].as_f64(),
        Some(40.0)
    );
    assert_eq!(answer(&scratch, "Who is the supplier of the keel bolt?")["text"], "Norvik");
}

#[test]
fn a_figure_comes_only_from_the_filing_of_the_company_that_is_named() {
    let scratch = Scratch::new();
    for (company, now, before) in [("Norvik Marine", 31, 28), ("Tarn Ferries", 64, 60)] {
        let filing = format!(
            "<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION<p>Washington, D.C.<p>FORM 10-K
            <p>For the fiscal year ended December 31, 2031<p>{company} Inc.
            <p>(Exact name of registrant as specified in its charter)<p>This filing is invented.
            <table><tr><td><td>2031<td>2030<tr><td>Vessels<td>{now}<td>{before}
            <tr><td>Routes<td>7<td>6</table>"
        );
        scratch.write(&format!("corpus/{now}.html"), filing);
    }
    let vessels = |question| answer(&scratch, question)["value"].as_f64();
    assert_eq!(vessels("How many vessels does Tarn Ferries have?"), Some(64.0));
    assert_eq!(vessels("How many vessels did Norvik have in 2030?"), Some(28.0));
    let result = scratch.ask("How many vessels does Alder Lines have?", &[]).exits(1).json();
    assert_has(text(&result["report"]), "names no company");
}
