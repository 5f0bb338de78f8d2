//! Invented abstracts, read with no model.

use inquest_analysis::studies::effects::{harms, main, read};
use inquest_core::record::Direction::{self, *};
use inquest_core::record::{Document, Exclusion, Pico};
use inquest_core::record::{Effect, EffectMeasure, Meta};

const KELP: &str = "BACKGROUND: Kelp extract reduces headache, as Arden et al. found. \
    OBJECTIVE: To determine whether kelp extract reduces fever. \
    METHODS: We randomly assigned 400 adults to kelp extract (group A) or placebo (group B). \
    The primary outcome was wound infection. \
    RESULTS: Wound infection (WI) occurred in 12% of group A and 19% of group B (RR 0·63, 95% CI 0·41–0·95; p=0·03). \
    Nausea was more frequent with kelp extract than with placebo (p = 0.01), but mortality did not differ (HR 1.02, 95% CI 0.80 to 1.31). \
    Fatigue fell from baseline with kelp extract (p < 0.01). There was no difference in fatigue between the groups (p = 0.6). \
    Upper airway swelling was lower with kelp extract (p = 0.02). \
    CONCLUSIONS: Kelp extract reduced WI.";

fn document(title: &str, text: &str) -> Document {
    let meta = Meta { title: title.into(), ..Meta::default() };
    Document { meta, text: text.into(), ..Document::default() }
}

fn kelp() -> Document {
    document("Kelp extract after surgery: a randomised trial", KELP)
}

fn ask(
    document: &Document,
    [intervention, comparator, outcome]: [&str; 3],
) -> Result<Effect, Exclusion> {
    let [intervention, comparator, outcome] = [intervention, comparator, outcome].map(String::from);
    let asked = Pico { intervention, comparator, outcome, ..Pico::default() };
    read(None, document, &asked).unwrap().map(|it| it.effect)
}

fn direction(document: &Document, asked: [&str; 3]) -> Option<Direction> {
    ask(document, asked).unwrap().direction
}

#[test]
fn each_outcome_keeps_its_own_figures() {
    let infection = ask(&kelp(), ["kelp", "placebo", "wound infections"]).unwrap();
    let size = infection.estimate.unwrap();
    assert_eq!((infection.direction, infection.is_benefit), (Some(Lower), Some(true)));
    assert_eq!((size.measure, size.value), (EffectMeasure::RiskRatio, 0.63));
    assert_eq!(infection.by_arm.unwrap(), ["12%", "19%"]);
    assert_eq!(infection.p.unwrap(), "p = 0.03");

    let nausea = ask(&kelp(), ["kelp", "", "nausea"]).unwrap();
    assert_eq!(
        (nausea.direction, nausea.is_benefit, nausea.estimate),
        (Some(Higher), Some(false), None)
    );
    let death = ask(&kelp(), ["kelp", "", "death"]).unwrap();
    assert_eq!((death.direction, death.estimate.unwrap().value), (Some(NoDifference), 1.02));
}

#[test]
fn swapping_the_arms_flips_the_direction() {
    for outcome in ["wound infection", "nausea", "mortality"] {
        let asked = direction(&kelp(), ["kelp extract", "placebo", outcome]).unwrap();
        assert_eq!(direction(&kelp(), ["placebo", "kelp extract", outcome]), Some(asked.flipped()));
    }
    let swapped = ask(&kelp(), ["placebo", "kelp extract", "wound infection"]).unwrap();
    assert!(swapped.is_reversed);
    assert_eq!(swapped.by_arm.unwrap(), ["19%", "12%"]);
}

#[test]
fn a_change_within_one_arm_yields_to_the_comparison() {
    assert_eq!(direction(&kelp(), ["kelp", "placebo", "fatigue"]), Some(NoDifference));
}

#[test]
fn a_paper_of_something_else_is_left_out() {
    for (asked, reason) in [
        (["zinc", "", "wound infection"], Exclusion::OtherIntervention),
        (["kelp", "honey", "wound infection"], Exclusion::OtherComparator),
        (["kelp", "", "headache"], Exclusion::OtherOutcome),
        (["kelp", "", "fever"], Exclusion::OtherOutcome),
        (["kelp", "", "lower airway swelling"], Exclusion::OtherOutcome),
    ] {
        assert_eq!(ask(&kelp(), asked), Err(reason), "{asked:?}");
    }
    let protocol = document(
        "Kelp for fever",
        "OBJECTIVE: To test whether kelp reduces fever. METHODS: We will enrol 90 adults.",
    );
    assert_eq!(ask(&protocol, ["kelp", "", "fever"]), Err(Exclusion::NoResult));
}

#[test]
fn with_no_outcome_the_primary_result_is_taken() {
    let asked = ask(&kelp(), ["kelp", "", "better results"]).unwrap();
    let main = main(None, &kelp()).unwrap().unwrap().effect;
    for effect in [asked, main] {
        assert_eq!((&*effect.outcome, effect.is_benefit), ("Wound infection", Some(true)));
    }
}

#[test]
fn a_class_stands_for_its_members() {
    let text = "METHODS: We randomised 80 adults with ulcers to omeprazole or ranitidine. RESULTS: \
        Healing rates with ranitidine and omeprazole were 51% and 78%, respectively (P = .004).";
    let paper = document("Omeprazole versus ranitidine for ulcers", text);
    let effect = ask(&paper, ["PPIs", "H2 blockers", "ulcer healing"]).unwrap();
    assert_eq!((effect.direction, &*effect.intervention), (Some(Higher), "omeprazole"));
    assert_eq!(ask(&paper, ["omeprazole", "", "healing"]), Err(Exclusion::OtherComparator));
}

#[test]
fn a_result_outside_medicine_is_read_alike() {
    let read = |result: &str| {
        let text = format!("METHODS We sowed flower strips in 24 orchards. RESULTS {result}");
        ask(&document("Flower strips in orchards", &text), ["flower strips", "", "fruit set"])
            .unwrap()
    };
    let gain = read("Fruit set was 14% higher (95% CI 8 to 20) beside the strips.");
    assert_eq!((gain.direction, gain.estimate.unwrap().value), (Some(Higher), 14.0));
    assert_eq!(read("Fruit set differed by 1% (95% CI -4 to 6).").direction, Some(NoDifference));
}

#[test]
fn a_table_gives_a_result_by_its_columns() {
    let html = "<h1>Kelp extract for sleep (invented)</h1><h2>Methods</h2>\
        <p>We randomised 60 adults to kelp extract or placebo.</p><h2>Results</h2>\
        <table><caption>Outcomes</caption><tr><th>Outcome</th><th>Placebo</th><th>Kelp</th><th>P value</th></tr>\
        <tr><td>Awakenings</td><td>4.1 (1.2)</td><td>2.9 (1.0)</td><td>0.002</td></tr>\
        <tr><td>Snoring</td><td>31%</td><td>28%</td><td>0.71</td></tr></table>";
    let paper = inquest_formats::bytes(html.as_bytes(), "kelp.html").unwrap().documents.remove(0);
    assert_eq!(direction(&paper, ["kelp", "placebo", "awakenings"]), Some(Lower));
    assert_eq!(direction(&paper, ["kelp", "placebo", "snoring"]), Some(NoDifference));
}

#[test]
fn harms_are_taken_from_the_results() {
    let text = "BACKGROUND: Kelp has few side effects. RESULTS: Pain fell. Adverse events occurred in 9% of adults.";
    let span = harms(&document("Kelp", text)).unwrap();
    assert_eq!(span.of(text), "Adverse events occurred in 9% of adults.");
}
