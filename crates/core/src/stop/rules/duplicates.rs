//! Round after round, new searches mostly return what was already seen.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::DUPLICATES,
    name: "duplicates/1",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[
        ("seen", "results already seen"),
        ("streak", "such rounds in a row"),
        ("due", "promising searches waiting"),
    ],
};

fn check(state: &State, policy: &Policy) -> Finding {
    let settings = &policy.stop.duplicates;
    let share = |round: u32| {
        let overlap = state.overlap.get(&round).filter(|overlap| overlap.results > 0)?;
        Some(overlap.seen as f64 / overlap.results as f64)
    };
    let is_repetitive = |round: &u32| share(*round).is_some_and(|share| share >= settings.share);
    let is_due = |query: &&Query| {
        let owes = |sub| state.searches_owed(sub, policy) > 0;
        query.proposal.purpose.is_promising()
            || state.graph.get(query.subquestion).is_some_and(owes)
    };
    let queued = state.searched().flat_map(|(_, branch)| state.queued(branch));
    all(vec![
        Measure {
            name: "seen".into(),
            value: share(state.round),
            threshold: settings.share,
            met: is_repetitive(&state.round),
        },
        count("streak", (1..=state.round).rev().take_while(is_repetitive).count(), settings.rounds),
        none_left("due", queued.filter(is_due).count()),
    ])
}

fn because(_: &State, check: &Check) -> String {
    let rounds = check.measure("streak").map_or(0, |it| it.threshold as usize);
    let noun = if rounds == 1 { "round" } else { "rounds" };
    format!("{rounds} {noun} in a row mostly returned results already seen")
}
