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

pub fn reviewed(Review { round, accepted, note }: &Review) -> String {
    let choice = if *accepted { "accepted the stop" } else { "chose to search on" };
    let note = if note.is_empty() { ".".into() } else { format!(": “{note}”") };
    format!("After round {round}, a person {choice}{note}")
}
