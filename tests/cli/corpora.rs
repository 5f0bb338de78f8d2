//! Invented collections about an invented farming question.

use serde_json::{Value, json};

pub const MULCH: &str = "Does mulch increase bean yield?";

pub fn record(id: &str, text: &str) -> Value {
    json!({ "_id": id, "title": format!("Invented record {id}"), "text": text })
}

/// A made-up word that no other number gives.
fn word(number: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "ko", "mi", "ru", "te", "vo", "lu", "da", "fi", "go"];
    format!("{number:04}").bytes().map(|digit| SYLLABLES[usize::from(digit - b'0')]).collect()
}

/// Trials that all support `MULCH`, worded so that none is taken for a copy of another.
pub fn trials(count: usize) -> Vec<Value> {
    let trial = |number: usize| {
        let [a, b, c, d, e, f, g, h] = std::array::from_fn(|at| word(number * 8 + at));
        let text = format!(
            "Mulch increased bean yield on {a} {b} and {c} {d} soil. It was {e} {f} by {g} {h}."
        );
        record(&format!("trial-{number}"), &text)
    };
    (0..count).map(trial).collect()
}

/// Many trials, and one null result that ranks below them all for the question's own words.
pub fn trials_and_a_null_result() -> Vec<Value> {
    let mut records = trials(12);
    records.push(record(
        "null",
        "Growers on the northern terraces kept careful notes through six wet summers and two \
         dry ones, weighing every basket at the village scales. Mulch failed to increase bean \
         yield, which was unchanged. The notes now rest in the parish library beside the maps.",
    ));
    records
}
