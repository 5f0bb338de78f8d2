//! Fixed wording that several outputs share.

use inquest_core::record::Review;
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

pub fn reviewed(Review { round, accepted, note }: &Review) -> String {
    let choice = if *accepted { "accepted the stop" } else { "chose to search on" };
    let note = if note.is_empty() { ".".into() } else { format!(": “{note}”") };
    format!("After round {round}, a person {choice}{note}")
}
