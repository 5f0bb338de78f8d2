//! Fixed wording that several outputs share.

use inquest_common::text::{count, grouped};
use inquest_core::record::{Decision, Review, name_of};
use inquest_core::state::{Search, State};
pub use inquest_core::stop::because;

/// The verb's form for a subject of this many.
pub fn verb<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What can be said of the relevant sources that were not found.
pub fn unseen(state: &State, decision: &Decision) -> String {
    if state.policy.review.screen {
        let (headline, detail) = super::review::statement(state, decision);
        return format!("{headline} {detail}");
    }
    let unread = match unread(state) {
        Some(0) => {
            return "it cannot tell; a passage of every record was read, but one that was judged irrelevant may still bear on the question".into();
        }
        Some(unread) => {
            format!("; {} {} not read", count(unread, "record"), verb(unread, "was", "were"))
        }
        None => String::new(),
    };
    let steady =
        if is_still_finding(state) { "; relevant sources were still turning up" } else { "" };
    format!("it cannot tell{unread}{steady}")
}

/// The records left to read, if only a finite collection was searched.
fn unread(state: &State) -> Option<usize> {
    state.setup.works().map(|_| state.unscreened())
}

/// Whether many sources were relevant, some of them in the last quarter read, with more to read.
pub fn is_still_finding(state: &State) -> bool {
    let found = state.discoveries();
    found.len() >= state.policy.stop.recall.min_relevant
        && found.last().is_some_and(|&at| 4 * at >= 3 * state.read.len())
        && unread(state) != Some(0)
}

/// One line of progress for a round that has just been decided.
pub fn round_line(state: &State, decision: &Decision) -> String {
    let next =
        decision.stop.map_or("going on".into(), |rule| format!("stopping ({})", name_of(rule)));
    if state.is_first_look() {
        let (read, picked) = (grouped(decision.read), grouped(decision.relevant));
        let left = grouped(state.unscreened());
        return format!(
            "Round {}: {read} read, {picked} picked for a first look, {left} left; {next}",
            decision.round
        );
    }
    if state.policy.review.screen {
        let recall = inquest_core::stop::recall(state, decision)
            .map(|it| format!(", recall at least {}", super::review::at_least(it.low)));
        return format!(
            "Round {}: {} screened, {} included, {} left{}; {next}",
            decision.round,
            grouped(decision.read),
            grouped(decision.relevant),
            grouped(state.unscreened()),
            recall.unwrap_or_default()
        );
    }
    let is_made =
        |search: &&Search| search.outcome.as_ref().is_some_and(|it| it.round <= decision.round);
    let made = Vec::from_iter(state.searches.values().filter(is_made));
    let failed = match made.iter().filter(|search| search.failure().is_some()).count() {
        0 => String::new(),
        some => format!(" ({some} failed)"),
    };
    let (searches, read) = (count(made.len(), "search"), count(decision.read, "source"));
    format!(
        "Round {}: {searches}{failed} so far, {read} read, {} relevant; {next}",
        decision.round, decision.relevant
    )
}

pub fn reviewed(Review { round, accepted, note }: &Review) -> String {
    let choice = if *accepted { "accepted the stop" } else { "chose to search on" };
    let note = if note.is_empty() { ".".into() } else { format!(": “{note}”") };
    format!("After round {round}, a person {choice}{note}")
}
