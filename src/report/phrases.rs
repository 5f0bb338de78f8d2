//! Fixed wording that several outputs share.

use crate::record::{Decision, Recall, Review, name_of};
use crate::state::{Search, State};
pub use crate::stop::because;

/// "1 search", "5,183 records".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The verb's form for a subject of this many.
pub fn verb<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What the estimate says of the relevant sources that were not found.
pub fn unseen(state: &State, decision: &Decision) -> String {
    if state.policy.review.screen {
        let (headline, detail) = super::review::statement(state, decision);
        return format!("{headline} {detail}");
    }
    let found = decision.relevant;
    let unread = state.setup.works().map(|works| works.saturating_sub(decision.read));
    if unread == Some(0) {
        return "none, since a passage of every record was read".into();
    }
    let Some(Recall { estimate, low, high, confidence, assumes, .. }) = &decision.recall else {
        let needs = state.policy.stop.recall.min_relevant;
        return format!(
            "too little data to tell ({}; needs {needs})",
            count(found, "relevant source")
        );
    };
    // Below this, the curve has not begun to flatten and any number would mislead.
    const FLAT: f64 = 0.1;
    let number = |recall: f64| (found as f64 * (1.0 - recall) / recall).round() as usize;
    let missing = |recall| grouped(number(recall));
    let range = match () {
        // The curve ran into the size of the collection, so its limits are no measurement.
        () if let Some(unread) = unread.filter(|&unread| number(*high) >= unread) => {
            return format!(
                "up to the {} unread: relevant sources were still turning up steadily",
                count(unread, "record")
            );
        }
        () if *estimate < FLAT => {
            return "probably many: relevant sources were still turning up steadily".into();
        }
        () if *low < FLAT => format!(
            "about {} (at least {}, with no useful upper limit)",
            missing(*estimate),
            missing(*high)
        ),
        () => {
            format!("about {} (from {} to {})", missing(*estimate), missing(*high), missing(*low))
        }
    };
    format!(
        "{range}. Each limit holds with {} confidence if {assumes}. This counts what these sources hold and this judge would accept",
        percent(*confidence)
    )
}

/// One line of progress for a round that has just been decided.
pub fn round_line(state: &State, decision: &Decision) -> String {
    let next =
        decision.stop.map_or("going on".into(), |rule| format!("stopping ({})", name_of(rule)));
    if state.policy.review.screen {
        let recall = decision
            .recall
            .as_ref()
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
