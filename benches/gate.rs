//! Measures the citation check on SciFact's rationales and on an analyst's sentences.
//!
//! Run: `cargo bench --bench gate [-- fit] [lexical | local]`. It measures both minds on the
//! `test` half unless told otherwise. Only the `fit` half, which is for tuning, prints its
//! mistakes. `INQUEST_DATA` names the folder that holds `scifact`.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/real/rationales.rs"]
mod rationales;
#[path = "../tests/real/setup.rs"]
mod setup;

use common::Scratch;
use common::analyst::misjudged_twins;
use std::collections::BTreeMap;

fn main() {
    let is_given = |word: &str| std::env::args().any(|arg| arg == word);
    let half = if is_given("fit") { "fit" } else { "test" };
    if !is_given("local") {
        measure("lexical", half, Scratch::new);
    }
    if !is_given("lexical") {
        measure("local", half, setup::with_entailment);
    }
}

fn measure(mind: &str, half: &str, scratch: fn() -> Scratch) {
    let mut table = BTreeMap::<_, (usize, usize)>::new();
    for outcome in rationales::check(&scratch(), mind, half, usize::MAX) {
        let (right, all) = table.entry(outcome.kind).or_default();
        *right += usize::from(outcome.mistake.is_none());
        *all += 1;
        if let Some(mistake) = outcome.mistake.filter(|_| half == "fit") {
            println!("{mind} | {} | {mistake}", outcome.kind);
        }
    }
    let (pairs, refused, admitted) = misjudged_twins(&scratch(), mind);
    table.insert("analyst: faithful", (pairs - refused.len(), pairs));
    table.insert("analyst: wrong twin", (pairs - admitted.len(), pairs));
    for (kind, (right, all)) in table {
        let percent = 100.0 * right as f64 / all as f64;
        println!("{mind:8}{kind:30}{right:4} of {all:4}  {percent:5.1}%");
    }
}
