//! Fixed wording that several outputs share.

use inquest_core::record::{Amendment, Review};
pub use inquest_core::stop::because;

/// The verb's form for a subject of this many.
pub fn verb<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Rounded down, since it is promised as a least value.
pub fn at_least(share: f64) -> String {
    format!("{}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}

/// Rounded down, so that no answer seems to reach a threshold that it misses.
pub fn confidence(chance: f64) -> String {
    format!("{:.2}", (chance * 100.0 + 1e-9).floor() / 100.0)
}

/// With a full stop, unless it has an ending.
pub fn sentence(text: &str) -> String {
    format!("{text}{}", if text.ends_with(['.', '?', '!']) { "" } else { "." })
}

pub fn reviewed(Review { round, accepted, note, changes, .. }: &Review) -> String {
    let choice = if *accepted { "accepted the stop" } else { "chose to search on" };
    let note = if note.is_empty() { ".".into() } else { format!(": “{note}”") };
    let change = |it: &Amendment| match it {
        Amendment::Setting { key, was, now } => {
            format!(" They changed “{}” from {was} to {now}.", setting_label(key))
        }
        Amendment::Search { text, question } => {
            format!(" They added the search “{text}”, for “{question}”.")
        }
        Amendment::Subquestion { text } => format!(" They added the subquestion “{text}”."),
    };
    let changes = String::from_iter(changes.iter().map(change));
    format!("After round {round}, a person {choice}{note}{changes}")
}

/// A setting of the stop review, as a reader knows it.
pub fn setting_label(key: &str) -> &str {
    match key {
        "budget.rounds" => "Rounds, at most",
        "budget.queries" => "Searches, at most",
        "budget.sources" => "Sources read, at most",
        "budget.seconds" => "Seconds, at most",
        "budget.tokens" => "Tokens, at most",
        "budget.usd" => "Dollars, at most (-1: any)",
        "stop.answered.confidence" => "Confidence that ends the search",
        "stop.coverage.origins" => "Independent sources a subquestion needs",
        "stop.coverage.fact_origins" => "Independent sources a plain fact needs",
        "stop.duplicates.share" => "Share of results already seen",
        "stop.duplicates.rounds" => "Rounds in a row with that share",
        "stop.recall.target" => "Recall target",
        "stop.recall.confidence" => "Confidence",
        other => other,
    }
}

/// What a budget's key limits, as in "the limit on searches".
pub fn limited(key: &str) -> &str {
    match key.trim_start_matches("budget.") {
        "queries" => "searches",
        "sources" => "sources read",
        "usd" => "dollars",
        other => other,
    }
}
