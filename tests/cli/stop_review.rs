//! A trial of other settings is what a real run gives, and a choice names its stop.

use crate::common::app::App;
use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Each setting, with the values that are drawn for it.
const VALUES: [(&str, &[&str]); 9] = [
    ("budget.rounds", &["1", "1", "2", "2", "3", "9"]),
    ("budget.queries", &["2", "3", "5", "8", "20", "200"]),
    ("budget.sources", &["5", "10", "30", "60", "500"]),
    ("budget.seconds", &["0", "600", "700", "5000", "9000"]),
    ("stop.coverage.origins", &["1", "3", "20"]),
    ("stop.coverage.fact_origins", &["1", "2"]),
    ("stop.answered.confidence", &["0.5", "0.7", "0.99"]),
    ("stop.duplicates.share", &["0.1", "0.5", "1"]),
    ("stop.duplicates.rounds", &["1", "3"]),
];
const TRIALS: usize = 8;

/// A linear congruential generator.
struct Seeded(u64);

impl Seeded {
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        &items[(self.0 >> 33) as usize % items.len()]
    }

    fn settings(&mut self) -> Vec<String> {
        let drawn = (0..2).map(|_| {
            let (key, values) = self.pick(&VALUES);
            (key, self.pick(values))
        });
        BTreeMap::from_iter(drawn).into_iter().map(|(key, it)| format!("{key}={it}")).collect()
    }
}

fn quotes(claims: &Value) -> BTreeSet<String> {
    list(claims).iter().map(|it| format!("{} {}", it["source"], it["quote"])).collect()
}

fn with_set<'a>(command: &[&'a str], settings: &[&'a str]) -> Vec<&'a str> {
    command.iter().copied().chain(settings.iter().flat_map(|it| ["--set", it])).collect()
}

/// False if the record cannot tell.
fn agrees(trial: &Value, record: &Value, real: &Value, case: &str) -> bool {
    let ids =
        |claims: &Value| BTreeSet::from_iter(list(claims).iter().map(|it| it["id"].to_string()));
    let [lost, uncertain] = ["missing_claims", "uncertain_claims"].map(|it| quotes(&trial[it]));
    let lacking = &quotes(&record["claims"]) - &quotes(&real["claims"]);
    assert!(lacking.is_subset(&(&lost | &uncertain)), "{case}: a loss was not named");
    if trial["stop"].is_null() {
        assert!(lost.is_subset(&lacking), "{case}: a quote was not lost");
        let goes_on = real["stop"]["round"].as_u64() > record["stop"]["round"].as_u64();
        assert!(goes_on || !trial["departs_in_round"].is_null(), "{case}: it does not go on");
        return false;
    }
    for field in ["rule", "round"] {
        assert_eq!(trial["stop"][field], real["stop"][field], "{case}");
    }
    assert_eq!(trial["answer"], real["answer"], "{case}");
    let missing = &ids(&record["claims"]) - &ids(&real["claims"]);
    assert_eq!(ids(&trial["missing_claims"]), missing, "{case}");
    true
}

#[test]
fn a_trial_equals_a_real_run_or_says_that_the_record_cannot_tell() {
    let (mut seeded, mut told) = (Seeded(1), Vec::new());
    let scratch = Scratch::with(&[trials_and_a_null_result(), trials(28).split_off(12)].concat());
    let fact = "Where is the supplier of Tarnvik Terminal headquartered?";
    for (question, corpus) in [(DEMO, HARBOUR), (fact, HARBOUR), (MULCH, "corpus")] {
        let run = |settings: &[&str]| scratch.inquest(&run_args(question, corpus, settings)).json();
        // The second record had another limit in its first round.
        for latest in [&[][..], &["budget.rounds=5"]] {
            let mut record = run(if latest.is_empty() { &[] } else { &["budget.rounds=1"] });
            let id = text(&record["run"]).to_string();
            if !latest.is_empty() {
                record = scratch.inquest(&with_set(&["resume", &id, "--json"], latest)).json();
            }
            for _ in 0..TRIALS {
                let drawn = seeded.settings();
                let drawn = Vec::from_iter(drawn.iter().map(String::as_str));
                let trial = scratch.inquest(&with_set(&["replay", &id, "--json"], &drawn));
                let (trial, real) = (trial.exits(0).json(), run(&[latest, &drawn].concat()));
                let case = format!("{question} {latest:?} {drawn:?}");
                told.push(agrees(&trial, &record, &real, &case));
            }
        }
    }
    let (all, exact) = (told.len(), told.iter().filter(|it| **it).count());
    println!("the record could tell in {exact} of {all} trials");
    assert!(exact * 2 > all && exact < all, "{exact} of {all}");
}

#[test]
fn a_limit_inside_a_round_names_what_would_and_might_be_lost() {
    let scratch = Scratch::with(&trials(28));
    let record = scratch.ask(MULCH, &["search.results=28"]).exits(0).json();
    let replay = ["replay", "--set", "budget.sources=5"];
    let words = scratch.inquest(&replay).exits(0).out;
    for phrase in ["falls inside round 1", "whether the answer would have differed", "might lack"] {
        assert_has(&words, phrase);
    }
    assert!(!words.contains("No claim would be missing"));
    let trial = scratch.inquest(&[&replay[..], &["--json"]].concat()).json();
    assert_eq!(list(&trial["uncertain_claims"]).len(), 5);
    let real = scratch.ask(MULCH, &["search.results=28", "budget.sources=5"]).json();
    assert!(!agrees(&trial, &record, &real, "five sources"));
}

#[test]
fn a_choice_works_once_on_the_stop_that_was_shown_and_records_what_changed() {
    let scratch = Scratch::new();
    let result = scratch.inquest(&run_args(DEMO, HARBOUR, &["budget.rounds=1"])).json();
    let app = App::serve(&scratch);
    let run = format!("/runs/{}/", text(&result["run"]));
    let page = |query: &str| app.get(&format!("{run}stop?{query}")).body;
    let act = |action: &str, stop: &str, fields: &[(&str, &str)]| {
        app.post(&format!("{run}{action}"), &[&[("stop", stop)], fields].concat())
    };
    let first = app.shown_stop(&run);
    let (more, search) = (("budget.rounds", "5"), ("query", "supplier headquartered"));
    for (fields, reason) in [
        (&[search, ("for", "q4")][..], "rounds\">To search on, raise the limit on rounds above 1."),
        (&[("budget.rounds", "1.5")], "rounds\">Enter a whole number, 1 or more."),
        (&[("stop.duplicates.share", "")], "share\">Enter a number from 0 to 1."),
        (&[more, search], "for\">Choose the question"),
        (&[more, ("query", "Cables cost"), ("for", "q4")], "query\">That search was made already"),
    ] {
        assert_has(&act("search-on", &first, fields).body, reason);
    }
    assert_eq!(scratch.count("events WHERE kind = 'review'"), 0);

    let fields = [more, search, ("for", "q4")];
    act("search-on", &first, &fields).leads_to();
    assert_has(&act("search-on", &first, &fields).body, "Reload the page");
    app.settled(&run);
    assert_has(&act("accept", &first, &[("reason", "old tab")]).body, "shows an earlier stop");
    let asker: String =
        scratch.one("SELECT subquestion FROM queries WHERE text = 'supplier headquartered'");
    assert_eq!(asker, "q4");
    assert_has(
        &scratch.inquest(&["why"]).out,
        "They changed “Rounds, at most” from 1 to 5. \
         They added the search “supplier headquartered”, for “How much did the cables cost?”.",
    );
    assert_has(&page("budget.queries=200"), "No quote would be lost");
    assert_has(&page("budget.rounds=1"), "You would lose 2 quotes");
    assert_has(&page(""), "The answer last changed in round 2.");

    let second = app.shown_stop(&run);
    assert_has(&act("search-on", &second, &[]).body, "query\">It would stop again at once");
    act("accept", &second, &[("reason", "enough")]).leads_to();
    assert_has(&act("accept", &second, &[("reason", "enough")]).body, "accepted already");
    assert_eq!(scratch.count("events WHERE kind = 'review'"), 2);
    scratch.assert_sound();
}
