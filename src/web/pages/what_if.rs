//! The part of the stop review that tries other settings.

use crate::web::layout::{View, field, muted};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::{Decision, name_of};
use inquest_core::state::State;
use inquest_core::stop::Replay;
use inquest_report::WhatIf;
use inquest_report::html::{Element, el};

const CLAIMS_SHOWN: usize = 25;

/// Each control's setting and label, and whether it is for a review, another run, or both.
const CONTROLS: [(&str, &str, Option<bool>); 10] = [
    ("stop.recall.target", "Recall target", Some(true)),
    ("stop.recall.confidence", "Confidence", Some(true)),
    ("budget.rounds", "Rounds, at most", Some(false)),
    ("budget.queries", "Searches, at most", Some(false)),
    ("budget.sources", "Sources read, at most", None),
    ("budget.seconds", "Seconds, at most", Some(false)),
    ("stop.coverage.origins", "Origins a subquestion needs", Some(false)),
    ("stop.coverage.fact_origins", "Origins a plain fact needs", Some(false)),
    ("stop.duplicates.share", "Share of results already seen", Some(false)),
    ("stop.duplicates.rounds", "…this many rounds running", Some(false)),
];
const MODEL_CONTROLS: [(&str, &str); 2] =
    [("budget.tokens", "Tokens, at most"), ("budget.usd", "Dollars, at most (-1: any)")];

/// Each with its present value.
fn controls(state: &State) -> Vec<(&'static str, &'static str, f64)> {
    let (policy, is_review) = (state.policy.to_value(), state.policy.review.screen);
    let own = CONTROLS
        .into_iter()
        .filter(|it| it.2.is_none_or(|only| only == is_review))
        .filter(|it| !(state.is_first_look() && it.0.starts_with("stop.recall.")))
        .map(|it| (it.0, it.1));
    let all = own.chain(MODEL_CONTROLS.into_iter().filter(|_| state.policy.has_model()));
    all.filter_map(|(key, label)| {
        Some((key, label, policy.pointer(&format!("/{}", key.replace('.', "/")))?.as_f64()?))
    })
    .collect()
}

/// The settings that the request changes.
pub fn overrides(view: &View) -> Vec<String> {
    let changed = |(key, _, now): (&str, &str, f64)| {
        view.ask
            .get(key)
            .filter(|given| given.parse() != Ok(now))
            .map(|given| format!("{key}={given}"))
    };
    controls(view.state).into_iter().filter_map(changed).collect()
}

pub fn fields(view: &View) -> Element {
    let input = |(key, label, now): (&str, &str, f64)| {
        let is_fraction = key.contains("recall") || key.ends_with("share") || key.ends_with("usd");
        let input = el("input")
            .attr("type", "number")
            .attr("name", key)
            .attr("step", if is_fraction { "0.01" } else { "1" })
            .attr("value", view.ask.get(key).map_or(now.to_string(), String::from))
            .attr("form", "search-on")
            .attr("data-tries", "");
        field(label, input)
    };
    el("div").class("fields").all(controls(view.state).into_iter().map(input))
}

/// The round at which the request's settings would have stopped the run, and what that costs.
pub fn outcome(view: &View) -> Result<(Option<u32>, Element)> {
    let (state, overrides) = (view.state, overrides(view));
    if overrides.is_empty() {
        let hint = "Change a setting to see where the run would have stopped, and which quotes would be lost. Nothing is searched.";
        return Ok((None, el("div").with(muted(hint))));
    }
    let mut replay = Replay::new(&overrides);
    replay.check_overrides(state)?;
    inquest_engine::replay(view.ledger, &state.run, &mut replay)?;
    let earlier = inquest_engine::would_stop(view.ledger, &state.run, replay)?;
    let what_if = WhatIf { state, earlier, overrides: &overrides };
    let opening = |text: String| el("p").with(el("strong").with(text));
    let Some((_, Decision { round, read, stop, .. })) = &what_if.earlier else {
        let text =
            format!("It would have gone on past round {}, where the record ends.", state.round);
        let next = " To find out what lies beyond, search on with these settings.";
        return Ok((None, el("div").with(opening(text).with(next))));
    };
    let (rule, read, lost) = (name_of(stop), count(*read, "source"), what_if.missing());
    let differs = what_if
        .answers()
        .map(|(then, now)| format!(" The answer would have been “{then}”, not “{now}”."));
    let summary =
        opening(format!("It would have stopped after round {round} ({rule}), with {read} read."))
            .all(differs)
            .with(match lost.len() {
                0 => " No quote would be lost.".into(),
                some => format!(" You would lose {}:", count(some, "quote")),
            });
    let more = (lost.len() > CLAIMS_SHOWN)
        .then(|| muted(format!("And {} more.", lost.len() - CLAIMS_SHOWN)));
    let quotes = view.quotes(lost.into_iter().take(CLAIMS_SHOWN));
    Ok((Some(*round), el("div").with(summary).with(quotes).all(more)))
}
