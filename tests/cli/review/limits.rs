//! Only a limit that holds is put on what is unseen.

use super::*;
use crate::corpora::{MULCH, trials};

#[test]
fn a_search_says_that_it_cannot_tell_however_much_it_found() {
    let scratch = Scratch::with(&trials(60));
    let result = scratch.ask(MULCH, &["budget.rounds=1", "search.results=30"]).exits(0).json();
    assert!(scratch.count("decisions WHERE relevant >= 10") > 0);
    assert_eq!(result["stop"]["recall"], Value::Null);
    let unread = 60 - result["usage"]["read"].as_u64().unwrap();
    let phrase = format!("it cannot tell; {unread} records were not read");
    assert_has(&scratch.inquest(&["why"]).exits(0).out, &phrase);
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn a_reviews_limit_covers_what_was_missed_and_never_exceeds_what_is_left() {
    for (size, budget) in [(40, 4), (RECORDS, 10), (RECORDS, 60)] {
        let budget = format!("budget.sources={budget}");
        let result = by_labels(&collection(size), &["--set", &budget]).exits(0).json();
        let (_, rest) = text(&result["report"]).split_once("unscreened, at most ").unwrap();
        let limit: u64 = rest.split(' ').next().unwrap().parse().unwrap();
        let flow = |name| result["flow"][name].as_u64().unwrap();
        let missed = (0..size).filter(|&it| belongs(it)).count() as u64 - flow("included");
        assert!(
            [missed, limit, flow("unscreened")].is_sorted(),
            "{missed}, {limit}, {}",
            result["flow"]
        );
    }
}

#[test]
fn the_ranking_gets_no_credit_short_of_the_target_or_for_the_last_few_records() {
    let assumes = |setting| {
        let result = by_labels(&collection(RECORDS), &["--set", setting]).exits(0).json();
        text(&result["stop"]["recall"]["assumes"]).to_string()
    };
    assert_has(&assumes("budget.sources=4"), "no worse than reading at random");
    assert_has(&assumes("budget.sources=40"), "no worse than reading at random");
    assert_has(&assumes("stop.recall.target=0.9"), "5 times as likely");
    assert_has(&assumes("stop.recall.target=0.99"), "no worse than reading at random");
}

#[test]
fn high_odds_cannot_stop_a_review_whose_scores_tell_nothing() {
    // One record in ten belongs, and no word says which.
    let scratch = collection(200);
    let label = |it: usize| format!("q\tr{it}\t{}\n", u8::from(it * it % 101 < 10));
    scratch.write("labels.tsv", String::from_iter((0..200).map(label)));
    let result = by_labels(&scratch, &["--set", "stop.recall.odds=100"]).exits(0).json();
    assert!(result["flow"]["screened"].as_u64().unwrap() > 150, "{}", result["flow"]);
    assert_eq!(result["stop"]["recall"]["method"], "hypergeometric/3");
    scratch.inquest(&["replay"]).exits(0);
}
