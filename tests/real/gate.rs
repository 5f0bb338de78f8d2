//! The citation check on SciFact's rationales, true and altered, and on invented prose.

use crate::common::Scratch;
use crate::common::analyst::misjudged_twins;
use crate::common::prose::{FAITHFUL, UNFAITHFUL, misjudged};
use crate::common::twins::{misjudged_about_a_calculation, misjudged_about_quotes};
use crate::rationales::check;
use crate::with_entailment;

/// How many pairs of claim and abstract the model reads by default.
const SAMPLE: usize = 40;

/// Each floor lies a little under what was measured.
fn assert_floors(scratch: &Scratch, mind: &str, sample: usize, floors: &[(&str, f64)]) {
    let outcomes = check(scratch, mind, "test", sample);
    for (start, floor) in floors {
        let own = Vec::from_iter(outcomes.iter().filter(|it| it.kind.starts_with(start)));
        let share = own.iter().filter(|it| it.mistake.is_none()).count() as f64 / own.len() as f64;
        assert!(share >= *floor, "{start} fell to {share:.3} of {}", own.len());
    }
}

#[test]
#[ignore = "needs the collections"]
fn word_rules_keep_true_rationales_and_catch_altered_ones() {
    let floors = [
        ("faithful: verbatim", 0.99),
        ("faithful: brackets", 0.9),
        ("altered", 0.95),
        ("altered: contradicted", 0.95),
    ];
    assert_floors(&Scratch::new(), "lexical", usize::MAX, &floors);
}

#[test]
#[ignore = "needs the collections and the models"]
fn the_model_keeps_paraphrases_too() {
    let floors = [("faithful: verbatim", 0.99), ("faithful: supported", 0.25), ("altered", 0.95)];
    assert_floors(&with_entailment(), "local", SAMPLE, &floors);
}

#[test]
#[ignore = "needs the models"]
fn the_model_tells_invented_prose_apart() {
    let wrong =
        [FAITHFUL, UNFAITHFUL].map(|table| misjudged(&with_entailment(), "local", table)).concat();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the models"]
fn an_analysts_sentences_are_kept_and_their_wrong_twins_refused() {
    let (pairs, refused, admitted) = misjudged_twins(&with_entailment(), "local");
    assert!(admitted.is_empty(), "{admitted:#?}");
    assert!((pairs - refused.len()) * 100 >= pairs * 85, "{refused:#?}");
}

#[test]
#[ignore = "needs the models"]
fn twins_that_are_built_afresh_are_refused() {
    // The model fails to follow a true sentence or two. No twin may pass.
    let wrong = misjudged_about_quotes(&with_entailment(), "local");
    assert!(wrong.len() <= 2 && wrong.iter().all(|it| it.contains("do not entail")), "{wrong:#?}");
    assert_eq!(misjudged_about_a_calculation(&with_entailment(), "local"), [""; 0]);
}
